"""Fixes for the mistakes that people and generators commonly make in a schema."""

from editor.core.hints.findings import REMOVE, WRITE, Fix
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import Remove, SetValue
from editor.core.jsondoc.values import Json, list_or_empty
from editor.core.schema.parameters import Parameter
from editor.core.schema.slips import keyword_mend, property_meant, type_meant
from editor.core.schema.walk import subschemas
from editor.core.tool import Tool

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
    if _holds_properties(tool, holder_at):
        kind = type_meant(value)
        return _write_value(at, {"type": kind}, safe=bool(property_meant(keyword, value))) if kind else ()
    if not _is_schema(tool, holder_at):
        return ()
    if edits := keyword_mend(holder, holder_at, keyword):
        if isinstance(edits[0], SetValue):
            return (Fix(WRITE.format(value=inline(edits[0].value)), edits, safe=True),)
        return (Fix(_REMOVE_NULL if value is None else REMOVE, edits, safe=True),)
    if keyword in _NUMERIC_KEYWORDS and isinstance(value, str) and value.isdecimal() and len(value) <= _MAX_DIGITS:
        # Nothing enforced the bound while it was text, so calls beyond it may have worked.
        return _write_value(at, int(value), safe=False)
    if keyword in ("required", "enum") and isinstance(value, list):
        unique = list({inline(member): member for member in value}.values())
        return _write_value(at, unique, safe=True) if len(unique) < len(value) else ()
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
    return at.endswith("/properties") and _is_schema(tool, at.removesuffix("/properties"))


def _is_schema(tool: Tool, at: str) -> bool:
    root = pointer.child("", pointer.split(at)[0])
    return any(place == at for place, _ in subschemas(tool.at(root), root))


def _write_value(at: str, value: Json, *, safe: bool) -> tuple[Fix, ...]:
    return (Fix(WRITE.format(value=inline(value)), (SetValue(at, value),), safe=safe),)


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
