"""What a text keeps from an API's web pages, where a person could follow a link or choose a header."""

import re

from editor.core.hints.findings import Fix, Hint, Span
from editor.core.hints.text_edits import cut_text
from editor.core.i18n import Message
from editor.core.jsondoc.edits import ReplaceText
from editor.core.text.prose import Prose
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool

_LINKS = Message(
    "The text links to web pages. The model can seldom open them, and pays for each address on every turn."
)
_MEDIA_TYPES = Message(
    "The text lists media types, which the model cannot choose, since no parameter takes one. "
    "Say what comes back instead."
)
_REMOVE_LINKS = Message("Remove the links")
_REMOVE_LIST = Message("Remove the list")

# An address may hold a pair of brackets, as Wikipedia's do.
_ADDRESS = r"\((?:https?://|[#/])(?:[^\s()]|\([^\s()]{0,80}\)){1,400}+\)"
_LINK = rf"(?<![!\w\]])\[(?P<words>[^\[\]\n]{{1,200}}+)\]{_ADDRESS}"
_QUOTED_LINK = rf"[\"“«]?\[[^\[\]\n]{{1,200}}+\]{_ADDRESS}[\"”»]?"
# A whole sentence that only sends the reader elsewhere: `For more information, see "[Paging](https://…)."`
_REFERRAL = (
    r"(?:(?:For (?:more|further) (?:information|details)|To learn more)(?: (?:about|on) [\w -]{1,80})?,? see"
    r"|See(?: also)?|(?:Learn|Read) more (?:at|in)|Подробнее(?: см\.| в| —|:)?|См\.) (?:the )?"
    rf"{_QUOTED_LINK}(?:,? (?:and |or |и )?{_QUOTED_LINK}){{0,5}}"
    r"(?: in the [\w ]{0,40}documentation)?(?: for (?:more )?(?:information|details))?(?:\.[\"”]?(?!\S)|\Z)"
)
_REFERRALS = rf"(?:^|(?<=[.!?]\s)|(?<=\n\n)){_REFERRAL}(?:\s++{_REFERRAL})*+"
_CODE = r"```[^`]*+```|`[^`\n]*+`"
_LINK_OR_REFERRAL = re.compile(rf"(?P<code>{_CODE})|{_REFERRALS}|{_LINK}")
# A line that speaks of media types, and below it a list in which each item begins with one.
_MEDIA_TYPE_LIST = re.compile(
    r"(?<=\n\n)(?=[^\n]{0,80}(?:media|content|MIME) types)[^\n]++\n"
    r"(?:\n?[-*] [*`]*+(?:application|text)/[\w.+-]++[*`]*+:[^\n]*+)++(?=\n\n|\s*\Z)"
)
_REFERS = re.compile(r"\b(?:refer to|consult|visit|обратитесь к)\b")
_REFERS_WITHIN = 100
_TAKES_A_MEDIA_TYPE = frozenset({"accept", "media", "mime", "mimetype", "format", "headers"})


def link_hints(tool: Tool) -> list[Hint]:
    """One hint for all of a tool's links. Its fix keeps their words, and cuts a sentence that is only a referral."""
    spans, edits = [], []
    for at, prose in tool.texts.items():
        if "](" not in prose.text:
            continue
        for match in _LINK_OR_REFERRAL.finditer(prose.text):
            # A text that is only a referral has to be written anew.
            if match["code"] or (not match["words"] and match[0] == prose.text.strip()):
                continue
            if match["words"] and _sends_the_reader_there(prose, match):
                continue
            if match["words"]:
                edits.append(ReplaceText(at, *match.span(), match["words"]))
            else:
                edits.append(cut_text(at, prose.text, *match.span()))
            spans.append(Span(at, *match.span()))
    if not edits:
        return []
    fix = Fix(_REMOVE_LINKS, tuple(edits), is_tidying=True)
    return [Hint(spans[0].pointer, _LINKS, tuple(spans), (fix,), severity="info")]


def _sends_the_reader_there(prose: Prose, link: re.Match[str]) -> bool:
    """Without its address, "refer to the manual" would be an order that cannot be followed."""
    start = max(prose.sentence_at(link.start()).start, link.start() - _REFERS_WITHIN)
    return _REFERS.search(prose.lower, start, link.start()) is not None


def media_type_hints(tool: Tool) -> list[Hint]:
    found = _MEDIA_TYPE_LIST.search(tool.description) if " types" in tool.description else None
    if not found:
        return []
    for parameter in tool.properties:
        name = name_words(parameter.name)
        if name[-2:] == ("content", "type") or not _TAKES_A_MEDIA_TYPE.isdisjoint(name):
            return []
    fix = Fix(_REMOVE_LIST, (cut_text(DESCRIPTION, tool.description, *found.span()),), is_tidying=True)
    return [Hint(DESCRIPTION, _MEDIA_TYPES, (Span(DESCRIPTION, *found.span()),), (fix,))]
