"""Edits to a description that several rules offer."""

import re
from collections.abc import Iterable
from itertools import islice

from editor.core.hints.findings import Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import Edit, ReplaceText, SetValue, edited
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.placeholders import Topic, placeholders
from editor.core.text.prose import WORD, Prose, Sentence
from editor.core.text.quoting import shortened
from editor.core.tool import DESCRIPTION, Tool

_MAX_SPANS = 50
_FIGURE = re.compile(r"\b\d")
_CLAUSE = re.compile(r"[^,;()—]+")
_LIST_NUMBER = re.compile(r"\n[ \t]*\d+[.)] +$")

INSERT_LINE = Message("Insert a line")
_REMOVE_SENTENCE = Message("Remove the sentence")
_UNFINISHED = Message(
    "{blank} is still a placeholder, and the model will read it as it stands. Replace it with your own words."
)


def append_sentence(at: str, text: str, sentence: str) -> Edit:
    """Add a sentence at the end of the text at a pointer."""
    body = text.rstrip()
    if not body:
        return SetValue(at, sentence)
    if "\n" in body.lstrip():
        separator = "\r\n\r\n" if "\r\n" in body else "\n\n"
    elif body.endswith((":", ";", ",")):
        # Nothing follows the mark, so it stood for a full stop.
        return ReplaceText(at, len(body) - 1, len(body), f". {sentence}")
    else:
        separator = " " if body.rstrip('"”»)').endswith((".", "!", "?", "。")) else ". "
    return ReplaceText(at, len(body), len(body), separator + sentence)


def with_sentence(text: str, sentence: str) -> str:
    result: str = edited({"text": text}, [append_sentence("/text", text, sentence)])["text"]
    return result


def insert_line(tool: Tool, line: Message) -> Fix:
    """Add a line to the tool's description, in the description's language."""
    return Fix(INSERT_LINE, (append_sentence(DESCRIPTION, tool.description, line.text(tool.language)),))


def cut_text(at: str, text: str, start: int, end: int) -> ReplaceText:
    """Cut text together with the space that set it apart."""
    if before := text[:start].rstrip():
        keeps_line = "\n" in text[len(before) : start] and re.match(r"[ \t]+\S", text[end:])
        if not keeps_line:
            return ReplaceText(at, len(before), end, "")
    return ReplaceText(at, start, len(text) - len(text[end:].lstrip()), "")


def remove_sentence(at: str, prose: Prose, offset: int) -> tuple[Fix, ...]:
    """A fix that removes the sentence at an offset, unless a caller may need something else that it says.

    The opening sentence gets none, since it says what the thing is.
    """
    sentence = prose.sentence_at(offset)
    if sentence == prose.opening or _holds_a_fact(prose, sentence, offset):
        return ()
    # Removing these would leave a list without its lead, or a number without its item.
    if prose.text[: sentence.end].endswith(":") or _LIST_NUMBER.search(prose.text[: sentence.start][-10:]):
        return ()
    return (Fix(_REMOVE_SENTENCE, (cut_text(at, prose.text, *sentence),)),)


def _holds_a_fact(prose: Prose, sentence: Sentence, offset: int) -> bool:
    """Whether the sentence says more than the fault at the offset."""
    cautions = phrases("discouraging").all_in(prose, *sentence)
    if any(caution.start() <= offset < caution.end() for caution in cautions):
        # Whatever stands beside a caution tells what to beware of.
        return _has_content(prose, sentence, cautions)
    notes = phrases("developer_note").all_in(prose, *sentence)
    if _FIGURE.search(prose.text, *sentence) or words("limit_or_condition").any_in(
        _words_outside(prose, sentence, notes)
    ):
        return True
    for clause in _CLAUSE.finditer(prose.text, *sentence):
        is_the_fault = clause.start() <= offset <= clause.end()
        is_a_note = any(clause.start() <= note.start() < clause.end() for note in notes)
        if not is_the_fault and not is_a_note and _has_content(prose, Sentence(*clause.span()), cautions):
            return True
    return False


def _has_content(prose: Prose, stretch: Sentence, matches: list[re.Match[str]]) -> bool:
    rest = _words_outside(prose, stretch, matches)
    return any(word not in words("around_a_caution") for word in rest)


def _words_outside(prose: Prose, stretch: Sentence, matches: list[re.Match[str]]) -> list[str]:
    covered = {offset for match in matches for offset in range(*match.span())}
    return [word[0] for word in WORD.finditer(prose.lower, *stretch) if word.start() not in covered]


def spans_of(at: str, matches: Iterable[re.Match[str]]) -> tuple[Span, ...]:
    return tuple(Span(at, *match.span()) for match in islice(matches, _MAX_SPANS))


def matched_text(prose: Prose, match: re.Match[str]) -> str:
    """The matched words as the author wrote them."""
    return shortened(prose.text[match.start() : match.end()])


def opening_span(tool: Tool) -> Span:
    return Span(DESCRIPTION, *tool.prose.opening)


def is_about_a_placeholder(hint: Hint) -> bool:
    return hint.message.id == _UNFINISHED.id


def placeholder_hints(at: str, prose: Prose, topic: Topic) -> list[Hint]:
    """A hint for each placeholder on this topic that the author has not filled in."""
    return [
        Hint(at, _UNFINISHED.format(blank=shortened(blank[0])), (Span(at, *blank.span()),))
        for blank in placeholders(prose, topic)
    ]
