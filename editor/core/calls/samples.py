"""A plausible value for a schema. It usually passes; check it where that matters."""

import math

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import (
    Json,
    JsonObject,
    as_list,
    is_number,
    list_or_empty,
    object_or_empty,
    text_or_empty,
)
from editor.core.schema.walk import local_target
from editor.core.text.examples import quoted_example
from editor.core.text.prose import prose_of

_FORMATS = {
    "date": "2027-01-04",
    "date-time": "2027-01-04T09:30:00Z",
    "time": "09:30:00Z",
    "duration": "PT1H",
    "email": "name@example.com",
    "hostname": "example.com",
    "uri": "https://example.com/",
    "uuid": "00000000-0000-4000-8000-000000000000",
}
_MAX_VALUES = 500
_MAX_DEPTH = 12
# Below these depths, optional properties are left out and arrays are as short as they may be.
_OPTIONAL_DEPTH = 3
_ARRAY_DEPTH = 6
_MAX_ITEMS = 20
_MAX_LENGTH = 1000


def sample_of(schema: JsonObject, *, optional_too: bool = False) -> Json:
    return _Sampler(schema, optional_too).value(schema, 0)


class _Sampler:
    def __init__(self, root: JsonObject, optional_too: bool) -> None:
        self.root, self.optional_too, self.values_left = root, optional_too, _MAX_VALUES

    def value(self, schema: Json, depth: int) -> Json:
        node = object_or_empty(schema)
        self.values_left -= 1
        if self.values_left < 0 or depth > _MAX_DEPTH:
            return None
        if "const" in node:
            return node["const"]
        for given in (node.get("examples"), [node.get("default")], node.get("enum")):
            if isinstance(given, list) and given and given[0] is not None:
                return given[0]
        if inner := self._unwrapped(node):
            return self.value(inner, depth + 1)
        kind = _type_of(node)
        if kind == "object":
            return self._object(node, depth)
        if kind == "array":
            return self._array(node, depth)
        if kind in ("integer", "number"):
            return _number(node, kind)
        if kind == "string":
            return _text(node)
        return False if kind == "boolean" else None

    def _object(self, node: JsonObject, depth: int) -> JsonObject:
        required = list_or_empty(node.get("required"))
        with_optional = self.optional_too and depth < _OPTIONAL_DEPTH
        members = object_or_empty(node.get("properties")).items()
        return {name: self.value(member, depth + 1) for name, member in members if with_optional or name in required}

    def _array(self, node: JsonObject, depth: int) -> list[Json]:
        wanted = max(_count(node, "minItems", 0), 1 if depth < _ARRAY_DEPTH else 0)
        count = min(_count(node, "maxItems", _MAX_ITEMS), wanted)
        return [self.value(node.get("items"), depth + 1) for _ in range(count)]

    def _unwrapped(self, node: JsonObject) -> JsonObject | None:
        """The node merged with what it refers to, its first alternative or all of its `allOf`."""
        for keyword in ("$ref", "anyOf", "oneOf", "allOf"):
            target = local_target(node.get(keyword))
            parts = node.get(keyword) if target is None else [pointer.resolve(self.root, target)]
            if isinstance(parts, list) and (real := [object_or_empty(p) for p in parts if p != {"type": "null"}]):
                merged = {key: value for key, value in node.items() if key != keyword}
                for part in real if keyword == "allOf" else real[:1]:
                    merged = _merge(merged, part)
                return merged
        return None


def _merge(one: JsonObject, other: JsonObject) -> JsonObject:
    merged = one | other
    if isinstance(one.get("properties"), dict) and isinstance(other.get("properties"), dict):
        merged["properties"] = one["properties"] | other["properties"]
    if isinstance(one.get("required"), list) and isinstance(other.get("required"), list):
        merged["required"] = one["required"] + other["required"]
    return merged


def _type_of(node: JsonObject) -> Json:
    """The first type other than null."""
    declared = node.get("type", "object" if "properties" in node else "string")
    return next((name for name in as_list(declared) if name != "null"), None)


def _count(node: JsonObject, keyword: str, default: int) -> int:
    return min(node[keyword], _MAX_LENGTH) if type(node.get(keyword)) is int else default


def _number(node: JsonObject, kind: str) -> float:
    bounds = {key: value for key, value in node.items() if is_number(value) and abs(value) < 1e15}
    step = 1 if kind == "integer" else 0.01
    low = max(bounds.get("minimum", -math.inf), bounds.get("exclusiveMinimum", -math.inf) + step)
    high = min(bounds.get("maximum", math.inf), bounds.get("exclusiveMaximum", math.inf) - step)
    value: float = min(max(bounds.get("multipleOf", 1), low), high)
    return math.ceil(value) if kind == "integer" else value


def _text(node: JsonObject) -> str:
    example = quoted_example(prose_of(text_or_empty(node.get("description"))))
    text: str = example.value if example else _FORMATS.get(text_or_empty(node.get("format")), "example")
    return text.ljust(_count(node, "minLength", 0), "x")[: _count(node, "maxLength", _MAX_LENGTH)]
