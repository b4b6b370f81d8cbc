"""Schemas that are written one level too deep or too shallow, and what they were meant to be."""

from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.schema.walk import COMBINATORS, DEFINITIONS

# The keywords that an object's schema commonly has.
OBJECT_KEYWORDS = frozenset(
    {"type", "properties", "required", "additionalProperties", "title", "description", "$schema", "$id", *DEFINITIONS}
)
# Keys under which SDKs and providers keep a schema.
_ENVELOPES = ("inputSchema", "input_schema", "outputSchema", "parameters", "schema", "jsonSchema", "json")
_HOLDS_A_SCHEMA = frozenset({"additionalProperties", "unevaluatedProperties", "propertyNames", "items", "not"})
_CONDITIONS = frozenset({"if", "then", "else", "$ref", *COMBINATORS})


def is_whole_schema(properties: Json) -> bool:
    """Whether the value of `properties` is an object's schema, where the properties themselves should be."""
    if not isinstance(properties, dict) or not OBJECT_KEYWORDS.issuperset(properties):
        return False
    inner = properties.get("properties", {})
    if not isinstance(inner, dict):
        return False
    if properties.get("type") == "object":
        return True
    has_properties = bool(inner) and all(isinstance(member, dict) for member in inner.values())
    return has_properties and isinstance(properties.get("required"), list)


def unwrapped(node: JsonObject, key: str) -> JsonObject:
    """The schema that stands under a key, merged into the node around it."""
    outer = {name: value for name, value in node.items() if name != key}
    merged: JsonObject = {"type": "object"} | outer | node[key]
    if isinstance(outer.get("required"), list) and isinstance(node[key].get("required"), list):
        merged["required"] = outer["required"] + [name for name in merged["required"] if name not in outer["required"]]
    return merged


def envelope_key(schema: JsonObject) -> str | None:
    """The key, such as `parameters`, under which a root without properties keeps the real schema."""
    if schema.get("properties"):
        return None
    for key in _ENVELOPES:
        inner = schema.get(key)
        if isinstance(inner, dict) and isinstance(inner.get("properties"), dict):
            return key
    return None


def is_stray_keyword(name: str, value: Json) -> bool:
    """Whether a member of `properties` is a keyword of the schema around it."""
    if name == "required":
        return isinstance(value, list)
    if name == "additionalProperties":
        return isinstance(value, bool)
    return name == "$schema" and isinstance(value, str)


def stray_parameters(node: JsonObject) -> list[str]:
    """The names of parameters that are defined beside `properties`, and not inside it."""
    return [
        name
        for name, value in node.items()
        if isinstance(value, dict)
        and isinstance(value.get("type"), str)
        and name not in _HOLDS_A_SCHEMA | _CONDITIONS | {"properties", *DEFINITIONS}
        and not name.startswith("x-")
    ]


def with_parameters_inside(node: JsonObject, names: list[str]) -> JsonObject:
    """The node, with these stray parameters moved into its `properties`."""
    properties = object_or_empty(node.get("properties"))
    rest = {key: value for key, value in node.items() if key not in names}
    return {"type": "object"} | rest | {"properties": {name: node[name] for name in names} | properties}
