"""What a view leaves out of a tool, for showing beside it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from editor.core import pointer
from editor.core.findings import Fix
from editor.core.jsontext import Json, JsonObject, inline
from editor.core.phrasing import appended
from editor.core.refusals import readable_place
from editor.core.schema.parameters import INPUT, Parameter
from editor.core.schema.walk import COMBINATORS, DEFINITIONS, subschemas
from editor.core.text.prose import prose_of
from editor.core.tool import Tool
from editor.core.translation import tr
from editor.core.wording import Wording, listed

# The loss of these tells a model nothing less.
_IDLE = frozenset({"$schema", "$id", "$comment", "title", "additionalProperties", *DEFINITIONS})
_SAYINGS = {
    "enum": Wording("one of {value}", "одно из: {value}"),
    "const": Wording("always {value}", "всегда {value}"),
    "minimum": Wording("at least {value}", "не меньше {value}"),
    "maximum": Wording("at most {value}", "не больше {value}"),
    "exclusiveMinimum": Wording("more than {value}", "больше {value}"),
    "exclusiveMaximum": Wording("less than {value}", "меньше {value}"),
    "multipleOf": Wording("a multiple of {value}", "кратно {value}"),
    "minLength": Wording("at least {value} characters", "не короче {value} символов"),
    "maxLength": Wording("at most {value} characters", "не длиннее {value} символов"),
    "minItems": Wording("at least {value} items", "не меньше {value} элементов"),
    "maxItems": Wording("at most {value} items", "не больше {value} элементов"),
    "format": Wording("format: {value}", "формат: {value}"),
    "pattern": Wording("pattern: {value}", "шаблон: {value}"),
    "default": Wording("default: {value}", "по умолчанию: {value}"),
}
_SAY_IT = Wording("Say it in the description", "Написать в описании")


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
        return Loss(at, tr("{names} not sent", names=listed(lost)) + ".")
    is_opaque = not {"$ref", *COMBINATORS}.isdisjoint(lost)
    facts = {
        key: parameter.keywords[key]
        for key in _SAYINGS
        if key in parameter.keywords and (key in lost or (is_opaque and key != "default"))
    }
    unsaid = {key: value for key, value in facts.items() if not _is_said(value, parameter.description)}
    told = tr("{names} not sent", names=listed(lost))
    told = tr("{loss}, so its type is unknown to the model", loss=told) if is_opaque else told
    if not unsaid or not parameter.owns("description"):
        return Loss(at, tr("{loss}; its description says it.", loss=told) if facts and not unsaid else f"{told}.")
    language = prose_of(parameter.description).language
    sentence = ", ".join(_SAYINGS[key](value=_spelt(value, key)).text(language) for key, value in unsaid.items())
    edit = appended(parameter.pointer_of("description"), parameter.description, f"{sentence[0].upper()}{sentence[1:]}.")
    return Loss(at, tr("{loss}; say that in its description.", loss=told), Fix(_SAY_IT(), (edit,)))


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
