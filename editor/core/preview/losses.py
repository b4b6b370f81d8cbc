"""What a view leaves out of a tool, for showing beside it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from editor.core.hints.findings import Fix
from editor.core.hints.text_edits import append_sentence
from editor.core.i18n import Message, gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.schema.parameters import INPUT, Parameter, readable_place
from editor.core.schema.walk import COMBINATORS, DEFINITIONS, subschemas
from editor.core.text.prose import prose_of
from editor.core.text.quoting import listed
from editor.core.tool import Tool

# A model loses nothing when these keywords are left out.
_UNIMPORTANT = frozenset({"$schema", "$id", "$comment", "title", "additionalProperties", *DEFINITIONS})
_PHRASES = {
    "enum": Message("one of {value}"),
    "const": Message("always {value}"),
    "minimum": Message("at least {value}"),
    "maximum": Message("at most {value}"),
    "exclusiveMinimum": Message("more than {value}"),
    "exclusiveMaximum": Message("less than {value}"),
    "multipleOf": Message("a multiple of {value}"),
    "minLength": Message("at least {value} characters"),
    "maxLength": Message("at most {value} characters"),
    "minItems": Message("at least {value} items"),
    "maxItems": Message("at most {value} items"),
    "format": Message("format: {value}"),
    "pattern": Message("pattern: {value}"),
    "default": Message("default: {value}"),
}
_SAY_IT = Message("Say it in the description")


class Loss(NamedTuple):
    pointer: str
    text: str
    fix: Fix | None = None

    @property
    def subject(self) -> str:
        return readable_place(self.pointer)


def lost_keywords(tool: Tool, kept: JsonObject, explained: frozenset[str] = frozenset()) -> Iterator[Loss]:
    """The keywords of the tool's schema that `kept` lacks, apart from those that are explained otherwise."""
    owners = {at: parameter for parameter in reversed(tool.parameters) for at, _ in parameter.layers}
    for at, node in subschemas(tool.schema):
        sent = pointer.resolve(kept, at)
        if not isinstance(sent, dict):
            continue  # The loss of its parent has already been reported.
        lost = [
            key for key in node if key not in sent and key not in _UNIMPORTANT | explained and node[key] is not None
        ]
        lost = [key for key in lost if not key.startswith("x-") and not (key == "const" and "enum" in sent)]
        if lost:
            yield _loss(INPUT + at, lost, owners.get(INPUT + at))


def _loss(at: str, lost: list[str], parameter: Parameter | None) -> Loss:
    if parameter is None or "description" in lost or parameter.kind != "property":
        return Loss(at, gettext("{names} not sent").format(names=listed(lost)) + ".")
    is_opaque = not {"$ref", *COMBINATORS}.isdisjoint(lost)
    facts = {
        key: parameter.keywords[key]
        for key in _PHRASES
        if key in parameter.keywords and (key in lost or (is_opaque and key != "default"))
    }
    unstated = {key: value for key, value in facts.items() if not _is_stated(value, parameter.description)}
    loss = gettext("{names} not sent").format(names=listed(lost))
    if is_opaque:
        loss = gettext("{loss}, so its type is unknown to the model").format(loss=loss)
    if facts and not unstated:
        return Loss(at, gettext("{loss}; its description says it.").format(loss=loss))
    if not unstated or not parameter.owns("description"):
        return Loss(at, f"{loss}.")
    language = prose_of(parameter.description).language
    phrases = [_PHRASES[key].format(value=_value_text(value, key)) for key, value in unstated.items()]
    sentence = ", ".join(phrase.text(language) for phrase in phrases)
    edit = append_sentence(
        parameter.pointer_of("description"), parameter.description, f"{sentence[0].upper()}{sentence[1:]}."
    )
    return Loss(at, gettext("{loss}; say that in its description.").format(loss=loss), Fix(_SAY_IT, (edit,)))


def _value_text(value: Json, keyword: str) -> str:
    if keyword == "enum" and isinstance(value, list):
        return ", ".join(map(inline, value))
    return value if keyword in ("format", "pattern") and isinstance(value, str) else inline(value)


def _is_stated(value: Json, description: str) -> bool:
    if isinstance(value, list) and value:
        return all(_is_stated(member, description) for member in value)
    if isinstance(value, int | float):
        return bool(re.search(rf"(?<![\d.]){re.escape(inline(value).removesuffix('.0'))}(?!\d)", description, re.I))
    return (value if isinstance(value, str) else inline(value)).lower() in description.lower()
