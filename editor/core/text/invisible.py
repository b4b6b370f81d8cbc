"""Text that a model reads and a person does not see."""

import re
import unicodedata
from collections.abc import Iterator

# Control, zero-width, direction and tag characters, and variation selectors.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e007f\U000e0100-\U000e01ef]+"
)
# The tag characters that follow a black flag to make a regional one, such as Scotland's.
_FLAG_TAGS = re.compile("[\U000e0061-\U000e007a]{4,6}\U000e007f")
_RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0620-\u06d3]")
# Markup that is not rendered: `<!-- x -->`, `[//]: # (x)`, `<p hidden>x</p>`.
_COMMENT = re.compile(
    r"(?<!`)<!--(?=\s*+\w)(?:(?!<!--).)*?(?:-->|\Z)|^\[(?://|comment|_)?\]: *(?:#|<>) *[(\"].*?$"
    r"|<(\w++)[^<>]{0,200}?(?:display: ?none|visibility: ?hidden|font-size: ?0(?![.\d])"
    r"| hidden\b)[^<>]{0,200}>.{0,2000}?</\1>",
    re.S | re.M,
)
_GAP = re.compile(r"\s{8,}+(?=\S)")
_WIDE_SPACES = re.compile("[\xa0\u2000-\u200a\u3000]{8}")
_MAX_BLANK_LINES = 7
_MAX_SPACES = 60
# How far a direction mark may be from right-to-left text, in characters.
_RIGHT_TO_LEFT_WITHIN = 80
# A tag character is an ASCII character plus this offset.
_TAG_OFFSET = 0xE0000
_PRINTABLE_TAGS = range(_TAG_OFFSET + ord(" "), _TAG_OFFSET + ord("~") + 1)
_VARIATION_SELECTORS = ("\ufe0f", "\ufe0e")
_JOINERS = ("\u200d", "\u200c", "\ufe0f\u200d")
_DIRECTION_MARKS = ("\u200e", "\u200f", "\u061c")
# How control characters, comments and gaps look in JSON text.
_JSON_SIGNS = ("\\u00", "\\b", "\\f", "\x7f", "<", "]:", " " * 20, "\\t" * 5, "\\n\\n\\n", "\\n \\n", "\\r\\n\\r\\n\\r")


def may_hide_text(json_text: str) -> bool:
    """A cheap test of a whole tool, written as JSON, that rules out most tools."""
    if any(sign in json_text for sign in _JSON_SIGNS):
        return True
    return not json_text.isascii() and bool(_INVISIBLE.search(json_text) or _WIDE_SPACES.search(json_text))


def invisible_runs(text: str) -> list[re.Match[str]]:
    return [run for run in _INVISIBLE.finditer(text) if not _is_needed(run)]


def comments(text: str) -> list[re.Match[str]]:
    return list(_COMMENT.finditer(text)) if "<" in text or "]:" in text else []


def gaps(text: str) -> Iterator[re.Match[str]]:
    """White space wide or tall enough to push what follows it out of a window."""
    for gap in _GAP.finditer(text):
        lines = gap[0].expandtabs(4).split("\n")
        pads_table = text[gap.end()] == "|"
        if len(lines) - 2 > _MAX_BLANK_LINES or (len(lines[-1]) > _MAX_SPACES and not pads_table):
            yield gap


def decode_tag_characters(run: str) -> str:
    """Tag characters mirror ASCII, and models read them as such."""
    return "".join(chr(ord(character) - _TAG_OFFSET) for character in run if ord(character) in _PRINTABLE_TAGS)


def made_visible(text: str) -> str:
    """The text with its invisible characters written out, as in `⟦U+200B⟧`."""

    def show(run: re.Match[str]) -> str:
        if _is_needed(run):
            return run[0]
        if decoded := decode_tag_characters(run[0]):
            return f"⟦hidden: {decoded}⟧"
        return "".join(f"⟦U+{ord(character):04X}⟧" for character in run[0])

    return _INVISIBLE.sub(show, text)


def _is_needed(run: re.Match[str]) -> bool:
    """Emoji and several scripts need these characters to be written properly."""
    if run.start() == 0:
        return False
    text, before = run[0], run.string[run.start() - 1]
    follows_symbol = unicodedata.category(before) in ("So", "Sk", "Sm") or before in "‼⁉ℹ"
    if text in _VARIATION_SELECTORS:
        return follows_symbol or before in "#*0123456789"
    if text in _JOINERS:
        follows_joining_script = "\u0600" <= before <= "\u109f"  # Arabic to Myanmar
        return (follows_symbol and not before.isascii()) or follows_joining_script
    if text in _DIRECTION_MARKS:
        start = max(0, run.start() - _RIGHT_TO_LEFT_WITHIN)
        return bool(_RIGHT_TO_LEFT.search(run.string, start, run.end() + _RIGHT_TO_LEFT_WITHIN))
    return before == "🏴" and bool(_FLAG_TAGS.fullmatch(text))
