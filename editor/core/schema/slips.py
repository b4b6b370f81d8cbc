"""Slips in a schema that have one plain meaning, such as `"type": "str"`.

Mending one changes nothing that the schema means. So its fix is safe, and a diff compares schemas with them mended.
"""

from editor.core.jsondoc import pointer
from editor.core.jsondoc.edits import Edit, Remove, SetValue, edited
from editor.core.jsondoc.values import Json, JsonObject, is_number, object_or_empty
from editor.core.schema.nesting import OBJECT_KEYWORDS
from editor.core.schema.walk import subschemas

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
# For the first two, null is a value. For `type`, it may be a slip for "null".
_KEEPS_NULL = ("default", "const", "type")
_INCLUSIVE_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}


def type_meant(value: Json) -> str | None:
    """The JSON type that a word such as `str` or `Boolean` names."""
    return _TYPE_BY_SPELLING.get(value.lower()) if isinstance(value, str) else None


def keyword_mend(node: JsonObject, at: str, keyword: str) -> tuple[Edit, ...]:
    """The edits that mend a slip in one keyword of the schema at a pointer. Empty if it has none."""
    value, place = node[keyword], pointer.child(at, keyword)
    if value is None and keyword not in _KEEPS_NULL:
        return (Remove(place),)
    if keyword == "type" and (kind := type_meant(value)) and kind != value:
        return (SetValue(place, kind),)
    if keyword in _INCLUSIVE_BOUNDS and isinstance(value, bool):  # as draft 4 wrote it
        bound = _INCLUSIVE_BOUNDS[keyword]
        if value and is_number(node.get(bound)):
            return SetValue(place, node[bound]), Remove(f"{at}/{bound}")
        if not value:
            return (Remove(place),)
    return ()


def property_meant(name: str, value: Json) -> JsonObject | None:
    """The schema for a property that is written as a bare type, unless it may be a misplaced keyword."""
    kind = type_meant(value)
    return {"type": kind} if kind and name not in OBJECT_KEYWORDS else None


def is_meant_as_object(root: JsonObject) -> bool:
    """Whether the root's `type` is absent, or is some spelling of "object"."""
    declared = root.get("type")
    return declared is None or declared == ["object"] or type_meant(declared) == "object"


def as_meant(schema: JsonObject) -> JsonObject:
    """An input schema with its slips mended. It is the same object if it has none."""
    edits: list[Edit] = []
    for at, node in subschemas(schema):
        for keyword in node:
            edits += keyword_mend(node, at, keyword)
        for name, value in object_or_empty(node.get("properties")).items():
            if meant := property_meant(name, value):
                edits.append(SetValue(pointer.child(f"{at}/properties", name), meant))
    # Arguments are an object in any case.
    if schema.get("type") != "object" and is_meant_as_object(schema):
        edits.append(SetValue("/type", "object"))
    return edited(schema, edits) if edits else schema
