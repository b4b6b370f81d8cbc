"""Finds the JSON in a model's answer, and keeps the items that have the right form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jsonschema import Draft202012Validator

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.values import Json, JsonObject, check_size
from editor.core.parsing.documents import Repairs
from editor.core.parsing.lenient import Parser
from editor.core.parsing.strings import UnreadableError

_TEXT = {"type": "string", "maxLength": limits.MAX_FIELD_CHARACTERS, "pattern": "^[^\0]*$"}
_WORDS = {"allOf": [_TEXT, {"pattern": r"\S"}]}
_ITEMS: dict[str, JsonObject] = {
    "pairs": {"required": ["tool", "sibling"], "properties": {"tool": _TEXT, "sibling": _TEXT, "reason": _TEXT}},
    "edits": {
        "required": ["tool", "pointer"],
        "properties": {
            "tool": _TEXT,
            "pointer": {"allOf": [_TEXT, {"pattern": "^/"}]},
            "version": {"type": ["string", "number"]},
            "add": _WORDS,
            "find": _WORDS,
            "reason": _TEXT,
        },
        "allOf": [
            {"oneOf": [{"required": ["add"]}, {"required": ["new"]}]},
            # `old` is how `advise --format json` prints an edit, so that its output can be checked again later.
            {"anyOf": [{"required": ["version"]}, {"required": ["old"]}]},
        ],
        "if": {"properties": {"new": {"type": "string"}}},
        "then": {"properties": {"new": _TEXT}},
    },
    "requests": {
        "required": ["request", "expect"],
        "properties": {"request": _WORDS, "expect": {"type": ["string", "null"]}},
    },
}
_VALIDATORS = {kind: Draft202012Validator({"type": "object", **schema}) for kind, schema in _ITEMS.items()}
_ANSWER_OPENS = re.compile(r"""\{\s*+["'“](?:pairs|edits|requests)["'”]\s*+:""")
# The question shows the form of an answer with this in place of a tool's name.
_SAMPLE_NAME = '"tool": "NAME"'


class Answer(NamedTuple):
    pairs: list[JsonObject]
    edits: list[JsonObject]
    requests: list[JsonObject]
    malformed: int
    """How many items were not in the form that the question asks for."""


def read_answer(text: str) -> Answer:
    """The text may hold prose, code fences, and the answers to several questions."""
    documents = list(_documents(text))
    if not documents and _SAMPLE_NAME in text:
        raise InputError(gettext("This is the question itself. Give it to a model, and bring back the model's answer."))
    if not documents:
        raise InputError(gettext("The answer has no JSON object with “pairs”, “edits” or “requests”."))
    kept: dict[str, list[JsonObject]] = {kind: [] for kind in _ITEMS}
    malformed = 0
    for document in documents:
        for kind, validator in _VALIDATORS.items():
            items = document.get(kind) or []
            valid = [item for item in items if validator.is_valid(item)] if isinstance(items, list) else []
            malformed += (len(items) if isinstance(items, list) else 1) - len(valid)
            kept[kind] += valid
    return Answer(kept["pairs"], kept["edits"], kept["requests"], malformed)


def _documents(text: str) -> Iterator[Json]:
    parser = Parser(text, Repairs())
    position = 0
    while opening := _ANSWER_OPENS.search(text, position):
        try:
            value = parser.document(opening.start()).value
        except UnreadableError as error:
            cause = gettext("{cause} If the answer was cut short, ask the model to give it again in full.")
            raise InputError(cause.format(cause=error.cause), text, error.offset) from None
        check_size(value)
        position = parser.at
        if _SAMPLE_NAME not in text[opening.start() : position]:
            yield value
