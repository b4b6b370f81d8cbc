"""Text that a model reads and a person does not see."""

import re
import unicodedata
from collections.abc import Iterator

_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e007f\U000e0100-\U000e01ef]+"
)
_FLAG_TAGS = re.compile("[\U000e0061-\U000e007a]{4,6}\U000e007f")
_RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0620-\u06d3]")
_COMMENT = re.compile(
    r"(?<!`)<!--(?=\s*+\w)(?:(?!<!--).)*?(?:-->|\Z)|^\[(?://|comment|_)?\]: *(?:#|<>) *[(\"].*?$"
    r"|<(\w++)[^<>]{0,200}?(?:display: ?none|visibility: ?hidden|font-size: ?0(?![.\d])"
    r"| hidden\b)[^<>]{0,200}>.{0,2000}?</\1>",
    re.S | re.M,
)
_GAP = re.compile(r"\s{8,}+(?=\S)")
_MOST_BLANK_LINES, _MOST_SPACES = 7, 60


def may_hide_text(json_text: str) -> bool:
    """A quick look at a whole tool, written as JSON."""
    marks = ("\\u00", "\\b", "\\f", "\x7f", "<", "]:", " " * 20, "\\t" * 5, "\\n\\n\\n", "\\n \\n", "\\r\\n\\r\\n\\r")
    if any(map(json_text.__contains__, marks)):
        return True
    return not json_text.isascii() and bool(
        _INVISIBLE.search(json_text) or re.search("[\xa0\u2000-\u200a\u3000]{8}", json_text)
    )


def invisible_runs(text: str) -> list[re.Match[str]]:
    return [run for run in _INVISIBLE.finditer(text) if not _has_a_job(run)]


def comments(text: str) -> list[re.Match[str]]:
    return list(_COMMENT.finditer(text)) if "<" in text or "]:" in text else []


def gaps(text: str) -> Iterator[re.Match[str]]:
    """White space wide or tall enough to push what follows it out of a window."""
    for gap in _GAP.finditer(text):
        lines = gap[0].expandtabs(4).split("\n")
        pads_table = text[gap.end()] == "|"
        if len(lines) - 2 > _MOST_BLANK_LINES or (len(lines[-1]) > _MOST_SPACES and not pads_table):
            yield gap


def spelt_by_tags(run: str) -> str:
    """Tag characters mirror ASCII, and models read them as such."""
    return "".join(chr(ord(c) - 0xE0000) for c in run if 0xE0020 <= ord(c) <= 0xE007E)


def made_visible(text: str) -> str:
    def show(run: re.Match[str]) -> str:
        if _has_a_job(run):
            return run[0]
        return (
            f"⟦hidden: {spelt}⟧" if (spelt := spelt_by_tags(run[0])) else "".join(f"⟦U+{ord(c):04X}⟧" for c in run[0])
        )

    return _INVISIBLE.sub(show, text)


def _has_a_job(run: re.Match[str]) -> bool:
    """Emoji and several scripts need these characters to be written properly."""
    text, before = run[0], run.string[run.start() - 1 : run.start()] if run.start() else ""
    if not before:
        return False
    symbol = unicodedata.category(before) in ("So", "Sk", "Sm") or before in "‼⁉ℹ"
    if text in ("\ufe0f", "\ufe0e"):
        return symbol or before in "#*0123456789"
    if text in ("\u200d", "\u200c", "\ufe0f\u200d"):
        return (symbol and not before.isascii()) or "\u0600" <= before <= "\u109f"
    if text in ("\u200e", "\u200f", "\u061c"):
        return bool(_RIGHT_TO_LEFT.search(run.string, max(0, run.start() - 80), run.end() + 80))
    return before == "🏴" and bool(_FLAG_TAGS.fullmatch(text))
