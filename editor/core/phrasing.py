"""Edits to a description that several rules offer."""

import re
from collections.abc import Iterable
from itertools import islice

from editor.core.edits import Edit, ReplaceText, SetValue, edited
from editor.core.findings import Fix, Hint, Span
from editor.core.jsontext import Json, inline
from editor.core.text.examples import json_examples
from editor.core.text.placeholders import Topic, placeholders
from editor.core.text.prose import Prose
from editor.core.tool import DESCRIPTION, Tool
from editor.core.wording import Message, Wording, shortened

_MOST_SPANS = 50

INSERT_LINE = Wording("Insert a line", "Вставить строку")
SIBLING_LINE = Wording(
    "If ⟨the case that it fits better⟩, use {sibling} instead.",
    "Если ⟨случай, когда он подходит лучше⟩, вызывайте {sibling}.",
)
_EXAMPLE_LINE = Wording("Example: {arguments}", "Пример: {arguments}")
_ADD_EXAMPLE = Wording("Use as the example", "Сделать примером")
_REMOVE_SENTENCE = Wording("Remove the sentence", "Удалить предложение")
_UNFINISHED = Wording(
    "{blank} is still a placeholder, and the model will read it as it stands. Replace it with your own words.",
    "{blank} — всё ещё заготовка, и модель прочитает её как есть. Замените её своими словами.",
)


def appended(at: str, text: str, sentence: str) -> Edit:
    """Add a sentence at the end of the text at a pointer."""
    body = text.rstrip()
    if not body:
        return SetValue(at, sentence)
    if "\n" in body.lstrip():
        joint = "\r\n\r\n" if "\r\n" in body else "\n\n"
    else:
        joint = " " if body.endswith((".", "!", "?", "。")) else ". "
    return ReplaceText(at, len(body), len(body), joint + sentence)


def with_sentence(text: str, sentence: str) -> str:
    result: str = edited({"text": text}, [appended("/text", text, sentence)])["text"]
    return result


def insert_line(tool: Tool, line: Message) -> Fix:
    """Add a line to the tool's description, in the description's language."""
    return Fix(INSERT_LINE(), (appended(DESCRIPTION, tool.description, line.text(tool.language)),))


def example_line(tool: Tool, arguments: Json) -> Fix:
    """Takes the place of an example line that is there already."""
    for example in json_examples(tool.prose):
        if tool.prose.lower[: example.start].endswith(("example: ", "пример: ")):
            return Fix(_ADD_EXAMPLE(), (ReplaceText(DESCRIPTION, example.start, example.end, inline(arguments)),))
    return insert_line(tool, _EXAMPLE_LINE(arguments=inline(arguments)))._replace(label=_ADD_EXAMPLE())


def removed(at: str, text: str, start: int, end: int) -> ReplaceText:
    """Cut text together with the space that set it apart."""
    if before := text[:start].rstrip():
        keeps_line = "\n" in text[len(before) : start] and re.match(r"[ \t]+\S", text[end:])
        if not keeps_line:
            return ReplaceText(at, len(before), end, "")
    return ReplaceText(at, start, len(text) - len(text[end:].lstrip()), "")


def remove_sentence(at: str, prose: Prose, offset: int) -> tuple[Fix, ...]:
    """Not offered for the opening sentence, which also says what the thing is."""
    sentence = prose.sentence_at(offset)
    return () if sentence == prose.opening else (Fix(_REMOVE_SENTENCE(), (removed(at, prose.text, *sentence),)),)


def spans_of(at: str, matches: Iterable[re.Match[str]]) -> tuple[Span, ...]:
    return tuple(Span(at, *match.span()) for match in islice(matches, _MOST_SPANS))


def quoted(prose: Prose, match: re.Match[str]) -> str:
    """The matched words as the author wrote them."""
    return shortened(prose.text[match.start() : match.end()])


def opening_span(tool: Tool) -> Span:
    return Span(DESCRIPTION, *tool.prose.opening)


def is_about_a_placeholder(hint: Hint) -> bool:
    return hint.message.wording is _UNFINISHED


def unfinished_hints(at: str, prose: Prose, topic: Topic) -> list[Hint]:
    return [
        Hint(at, _UNFINISHED(blank=shortened(blank[0])), (Span(at, *blank.span()),))
        for blank in placeholders(prose, topic)
    ]
