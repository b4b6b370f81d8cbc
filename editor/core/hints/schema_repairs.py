"""Fixes for the mistakes that people and generators commonly make in a schema."""

from editor.core.hints.findings import WRITE, Fix
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import Edit, Remove, SetValue
from editor.core.jsondoc.values import Json, list_or_empty
from editor.core.schema.parameters import Parameter
from editor.core.schema.walk import subschemas
from editor.core.tool import Tool

_TYPE_SPELLINGS = {
    "string": "str text",
    "integer": "int long",
    "number": "float double decimal",
    "boolean": "bool",
    "array": "list tuple",
    "object": "dict map",
    "null": "none",
}
_TYPE_BY_SPELLING = {word: name for name, others in _TYPE_SPELLINGS.items() for word in (name, *others.split())}
_NUMERIC_KEYWORDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
_MAX_DIGITS = 19
_REMOVE_NULL = Message("Remove the null")
_MAKE_REQUIRED = Message("Make it required")
_MAKE_OPTIONAL = Message("Make it optional")
_MOVE_REQUIRED = Message("Move it to the required list")


def repair_for(tool: Tool, at: str, value: Json) -> tuple[Fix, ...]:
    """A fix for a value that the meta-schema refused, where its meaning is plain."""
    holder_at, keyword = pointer.parent_and_key(at)
    holder = tool.at(holder_at)
    if not isinstance(holder, dict):
        return ()
    kind = _TYPE_BY_SPELLING.get(value.lower()) if isinstance(value, str) else None
    if _holds_properties(tool, holder_at):
        return _write_value(at, {"type": kind}) if kind else ()
    if value is None and keyword != "type":
        return (Fix(_REMOVE_NULL, (Remove(at),), safe=True),)
    if keyword == "type" and kind:
        return _write_value(at, kind)
    if keyword in _NUMERIC_KEYWORDS and isinstance(value, str) and value.isdecimal() and len(value) <= _MAX_DIGITS:
        return _write_value(at, int(value))
    if keyword in ("exclusiveMinimum", "exclusiveMaximum") and isinstance(value, bool):
        bound = keyword.removeprefix("exclusive").lower()
        if value and type(holder.get(bound)) in (int, float):
            return _write_value(at, holder[bound], Remove(f"{holder_at}/{bound}"))
    if keyword in ("required", "enum") and isinstance(value, list):
        unique = list({inline(member): member for member in value}.values())
        return _write_value(at, unique) if len(unique) < len(value) else ()
    if keyword == "required" and isinstance(value, bool):
        return _move_required(tool, at, holder_at, value)
    return ()


def required_fix(tool: Tool, parameter: Parameter, required: bool) -> Fix:
    """Adds the parameter to its `required` list, or takes it off."""
    at = f"{parameter.holder}/required"
    others = [name for name in list_or_empty(tool.at(at)) if name != parameter.name]
    if required:
        return Fix(_MAKE_REQUIRED, (SetValue(at, [*others, parameter.name]),))
    return Fix(_MAKE_OPTIONAL, (SetValue(at, others) if others else Remove(at),))


def _holds_properties(tool: Tool, at: str) -> bool:
    """Whether the pointer names a `properties` keyword, and not a parameter that is itself called `properties`."""
    if not at.endswith("/properties"):
        return False
    root = pointer.child("", pointer.split(at)[0])
    return all(place != at for place, _ in subschemas(tool.at(root), root))


def _write_value(at: str, value: Json, *more: Edit) -> tuple[Fix, ...]:
    return (Fix(WRITE.format(value=inline(value)), (SetValue(at, value), *more), safe=True),)


def _move_required(tool: Tool, at: str, property_at: str, required: bool) -> tuple[Fix, ...]:
    """Replaces `required: true` on a property with its name in the parent's `required` list."""
    properties_at, name = pointer.parent_and_key(property_at)
    if not _holds_properties(tool, properties_at):
        return ()
    list_at = properties_at.removesuffix("properties") + "required"
    listed = tool.at(list_at) or []
    if not isinstance(listed, list):
        return ()
    addition = (SetValue(list_at, [*listed, name]),) if required and name not in listed else ()
    return (Fix(_MOVE_REQUIRED, (Remove(at), *addition), safe=not addition),)
