"""Following a renamed tool or parameter through the text that mentions it."""

import re
from collections.abc import Iterator

from editor.core.jsondoc.edits import ReplaceText
from editor.core.text.lexicon import words
from editor.core.tool import Tool

_SETS_APART_BEFORE = (
    r"(?:[`'\"«]|\b(?:[Pp]aram(?:eter)?|[Aa]rgument|(?<!his )[Tt]ool|[Пп]араметр\w*|[Ии]нструмент\w*) )\Z"
)
_SETS_APART_AFTER = r"\(|=| (?:parameter|argument|tool|instead)\b"
# It stands in a list with a name that is plainly code: `uid or cloud_uid`.
_LISTED_AFTER_CODE = r"\w_\w+(?:,| or| and) \Z"
_LISTED_BEFORE_CODE = r"(?:,| or| and) [a-z]+_\w"


def mentions(text: str, name: str) -> Iterator[re.Match[str]]:
    """A name that is an ordinary word, such as `search`, counts only where it is set apart as code."""
    if not name or name not in text:
        return
    is_a_word = name.isalpha() and (name.islower() or name.istitle())
    for match in re.finditer(rf"(?<![\w./-]){re.escape(name)}(?![\w-]|\.\w)", text):
        before, after = text[max(0, match.start() - 24) : match.start()], text[match.end() : match.end() + 24]
        opens_entry = re.search(r"\n[ \t*-]*\Z", before) and re.match(r":| \(", after)
        in_russian = name.isascii() and re.search(r"[а-я]:? \Z", before)
        is_listed = re.search(_LISTED_AFTER_CODE, before) or re.match(_LISTED_BEFORE_CODE, after)
        if name in words("function") and not before.endswith(("`", "'", '"', "«")) and not opens_entry:
            continue
        if (
            not is_a_word
            or is_listed
            or opens_entry
            or in_russian
            or re.search(_SETS_APART_BEFORE, before)
            or re.match(_SETS_APART_AFTER, after)
        ):
            yield match


def texts_of(tool: Tool) -> dict[str, str]:
    """The texts that can mention a name, by pointer."""
    return {at: prose.text for at, prose in tool.texts.items()} | tool.error_messages


def mention_edits(tool: Tool, old: str, new: str) -> list[ReplaceText]:
    if old == new or old not in tool.json:
        return []
    return [ReplaceText(at, *match.span(), new) for at, text in texts_of(tool).items() for match in mentions(text, old)]


def tool_mention_edits(tool: Tool, old: str, new: str) -> list[ReplaceText]:
    """A tool that has a parameter of that name means its own parameter, so its text is left alone."""
    return [] if old not in tool.json or old in tool.arguments else mention_edits(tool, old, new)
