"""What a view leaves out of a tool, for showing beside it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from editor.core.hints.findings import Fix
from editor.core.hints.mcp_refusals import readable_place
from editor.core.hints.text_edits import append_sentence
from editor.core.i18n import Message, gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.schema.parameters import INPUT, Parameter
from editor.core.schema.walk import COMBINATORS, DEFINITIONS, subschemas
from editor.core.text.prose import prose_of
from editor.core.text.quoting import listed
from editor.core.tool import Tool

# The loss of these tells a model nothing less.
_IDLE = frozenset({"$schema", "$id", "$comment", "title", "additionalProperties", *DEFINITIONS})
_SAYINGS = {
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
            continue  # The loss of its parent has been told.
        lost = [key for key in node if key not in sent and key not in _IDLE | explained and node[key] is not None]
        lost = [key for key in lost if not key.startswith("x-") and not (key == "const" and "enum" in sent)]
        if lost:
            yield _loss(INPUT + at, lost, owners.get(INPUT + at))


def _loss(at: str, lost: list[str], parameter: Parameter | None) -> Loss:
    if parameter is None or "description" in lost or parameter.kind != "property":
        return Loss(at, gettext("{names} not sent").format(names=listed(lost)) + ".")
    is_opaque = not {"$ref", *COMBINATORS}.isdisjoint(lost)
    facts = {
        key: parameter.keywords[key]
        for key in _SAYINGS
        if key in parameter.keywords and (key in lost or (is_opaque and key != "default"))
    }
    unsaid = {key: value for key, value in facts.items() if not _is_said(value, parameter.description)}
    told = gettext("{names} not sent").format(names=listed(lost))
    told = gettext("{loss}, so its type is unknown to the model").format(loss=told) if is_opaque else told
    if not unsaid or not parameter.owns("description"):
        return Loss(
            at, gettext("{loss}; its description says it.").format(loss=told) if facts and not unsaid else f"{told}."
        )
    language = prose_of(parameter.description).language
    sentence = ", ".join(_SAYINGS[key].format(value=_spelt(value, key)).text(language) for key, value in unsaid.items())
    edit = append_sentence(
        parameter.pointer_of("description"), parameter.description, f"{sentence[0].upper()}{sentence[1:]}."
    )
    return Loss(at, gettext("{loss}; say that in its description.").format(loss=told), Fix(_SAY_IT, (edit,)))


def _spelt(value: Json, keyword: str) -> str:
    if keyword == "enum" and isinstance(value, list):
        return ", ".join(map(inline, value))
    return value if keyword in ("format", "pattern") and isinstance(value, str) else inline(value)


def _is_said(value: Json, description: str) -> bool:
    if isinstance(value, list) and value:
        return all(_is_said(member, description) for member in value)
    if isinstance(value, int | float):
        return bool(re.search(rf"(?<![\d.]){re.escape(inline(value).removesuffix('.0'))}(?!\d)", description, re.I))
    return (value if isinstance(value, str) else inline(value)).lower() in description.lower()
