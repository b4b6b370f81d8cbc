"""YAML, built from the parser's events: no tag is acted on, and aliases cannot multiply without bound."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext, gettext_noop, number
from editor.core.jsondoc.codec import compact, number_problem, repeated_key_problem
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json, as_list, copied
from editor.core.parsing.documents import Document, ParsedNode, Repairs

# YAML 1.2's core schema. Under 1.1, `no` would turn into false and `2027-01-04` into a date.
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]*)(\.[0-9]*)?([eE][-+]?[0-9]+)?|[-+]?(\.[0-9]+)")
# What stands on a line before its value: the indentation, a list's dash and a key.
_LINE_LEAD = re.compile(r"""^(?:[ \xa0]|-(?=[ \xa0]))*+(?:(?:[^\s:]++|"[^"\n]*+"|'[^'\n]*+'):[ \xa0]++)?""", re.M)
_MAX_ALIASED_CHARACTERS = 10_000_000


def yaml_events(text: str) -> Iterator[Any]:
    events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return events


def repaired_yaml_documents(text: str, repairs: Repairs) -> list[Document]:
    """Text that is copied from a web page often has no-break spaces, which YAML takes for letters."""
    try:
        return yaml_documents(text)
    except InputError:
        leads = [lead for lead in _LINE_LEAD.finditer(text) if "\xa0" in lead[0]] if "\xa0" in text else []
        if not leads:
            raise
    for lead in leads:
        repairs.note(gettext_noop("Read no-break spaces as spaces"), lead.start())
    return yaml_documents(_LINE_LEAD.sub(lambda lead: lead[0].replace("\xa0", " "), text))


def yaml_documents(text: str) -> list[Document]:
    builder = _Builder(text)
    try:
        return [
            builder.value(next(builder.events), 0)
            for event in builder.events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else None
        raise InputError(
            gettext("This is not valid YAML: {problem}.").format(problem=error.problem), text, offset
        ) from None
    except yaml.reader.ReaderError as error:
        raise InputError(
            gettext("YAML cannot hold this control character."), text, text.find(chr(error.character))
        ) from None


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.events = yaml_events(text)
        self.anchors: dict[str, Json] = {}
        self.aliased_characters = 0
        self.values_read = 0

    def value(self, event: Any, depth: int) -> Document:
        if depth > limits.MAX_DOCUMENT_DEPTH:
            raise self._error(limits.too_deep(), event)
        self.values_read += 1
        if self.values_read > limits.MAX_VALUES_WITH_PLACES:
            raise InputError(limits.too_many_values_with_places())
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and event.tag.rpartition(":")[2] not in ("!", "str", "int", "float", "bool", "null", "map", "seq"):
            raise self._error(gettext("The tag {tag} has no meaning in JSON.").format(tag=event.tag), event)
        if isinstance(event, yaml.ScalarEvent):
            document = self._scalar(event)
        elif isinstance(event, yaml.MappingStartEvent):
            document = self._mapping(event, depth)
        else:
            document = self._sequence(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = document.value
        return document

    def _alias(self, event: Any) -> Document:
        if event.anchor not in self.anchors:
            raise self._error(
                gettext("The alias *{anchor} refers to nothing that is complete above it.").format(anchor=event.anchor),
                event,
            )
        value = self.anchors[event.anchor]
        self.aliased_characters += len(compact(value))
        if self.aliased_characters > _MAX_ALIASED_CHARACTERS:
            raise self._error(
                gettext("Aliases expand past the limit of {most} characters.").format(
                    most=number(_MAX_ALIASED_CHARACTERS)
                ),
                event,
            )
        return Document(copied(value), ParsedNode(self.text, event.start_mark.index, event.end_mark.index))

    def _scalar(self, event: Any) -> Document:
        text, start, end = event.value, event.start_mark.index, event.end_mark.index
        node = ParsedNode(self.text, start, end, body=self.text.find(text, start, end))
        if event.style or (event.tag or "").endswith(("str", "!")):
            return Document(text, node)
        if text.lower() in _WORDS:
            return Document(_WORDS[text.lower()], node)
        if not (number := _NUMBER.fullmatch(text)):
            return Document(text, node)
        if problem := number_problem(text.removeprefix("+")):
            raise self._error(problem, event)
        return Document(float(text) if number.lastindex else int(text), node)

    def _inside(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _sequence(self, opening: Any, depth: int) -> Document:
        items = [self.value(event, depth + 1) for event in self._inside()]
        return self._collection(
            opening, [item.value for item in items], {str(i): item.root for i, item in enumerate(items)}
        )

    def _mapping(self, opening: Any, depth: int) -> Document:
        values: dict[str, Json] = {}
        nodes: dict[str, Node] = {}
        for key in self._inside():
            if not isinstance(key, yaml.ScalarEvent):
                raise self._error(gettext("A key must be plain text."), key)
            if not key.style and key.value.startswith(("\xa0", "-\xa0")):
                raise self._error(gettext("This line is indented with a no-break space."), key)
            if key.value in nodes:
                raise self._error(repeated_key_problem(key.value), key)
            value, node = self.value(next(self.events), depth + 1)
            sources = as_list(value)
            if key.value == "<<" and not key.style and all(isinstance(source, dict) for source in sources):
                for source in sources:
                    values |= {name: member for name, member in source.items() if name not in values}
            else:
                values[key.value], nodes[key.value] = value, node
                node.key_span = (key.start_mark.index, key.end_mark.index)  # type: ignore[union-attr]
        return self._collection(opening, values, nodes)

    def _collection(self, opening: Any, value: Json, nodes: dict[str, Node]) -> Document:
        return Document(value, ParsedNode(self.text, opening.start_mark.index, opening.end_mark.index, nodes))

    def _error(self, cause: str, event: Any) -> InputError:
        return InputError(cause, self.text, event.start_mark.index)
