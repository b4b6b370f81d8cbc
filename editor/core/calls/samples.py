"""A plausible value for a schema. It usually passes; check it where that matters."""

import math

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty, text_or_empty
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
_MOST_VALUES = 500
_MOST_DEPTH = 12


def sample_of(schema: JsonObject, *, optional_too: bool = False) -> Json:
    return _Sampler(schema, optional_too).value(schema, 0)


class _Sampler:
    def __init__(self, root: JsonObject, optional_too: bool) -> None:
        self.root, self.optional_too, self.left = root, optional_too, _MOST_VALUES

    def value(self, schema: Json, depth: int) -> Json:
        node = object_or_empty(schema)
        self.left -= 1
        if self.left < 0 or depth > _MOST_DEPTH:
            return None
        if "const" in node:
            return node["const"]
        for given in (node.get("examples"), [node.get("default")], node.get("enum")):
            if isinstance(given, list) and given and given[0] is not None:
                return given[0]
        if inner := self._unwrapped(node):
            return self.value(inner, depth + 1)
        kinds = (
            node["type"]
            if isinstance(node.get("type"), list)
            else [node.get("type", "object" if "properties" in node else "string")]
        )
        kind = next((name for name in kinds if name != "null"), None)
        if kind == "object":
            wanted = list_or_empty(node.get("required"))
            members = object_or_empty(node.get("properties")).items()
            return {
                name: self.value(member, depth + 1)
                for name, member in members
                if name in wanted or (self.optional_too and depth < 3)
            }
        if kind == "array":
            count = min(_count(node, "maxItems", 20), max(_count(node, "minItems", 0), depth < 6))
            return [self.value(node.get("items"), depth + 1) for _ in range(count)]
        if kind in ("integer", "number"):
            return _number(node, kind)
        return _text(node) if kind == "string" else False if kind == "boolean" else None

    def _unwrapped(self, node: JsonObject) -> JsonObject | None:
        for keyword in ("$ref", "anyOf", "oneOf", "allOf"):
            target = local_target(node.get(keyword))
            parts = node.get(keyword) if target is None else [pointer.resolve(self.root, target)]
            if isinstance(parts, list) and (real := [object_or_empty(p) for p in parts if p != {"type": "null"}]):
                merged = {key: value for key, value in node.items() if key != keyword}
                for part in real if keyword == "allOf" else real[:1]:
                    both = {
                        key: merged[key] | part[key]
                        for key in ("properties",)
                        if all(isinstance(side.get(key), dict) for side in (merged, part))
                    }
                    lists = {
                        key: merged[key] + part[key]
                        for key in ("required",)
                        if all(isinstance(side.get(key), list) for side in (merged, part))
                    }
                    merged |= part | both | lists
                return merged
        return None


def _count(node: JsonObject, keyword: str, default: int) -> int:
    return min(node[keyword], 1000) if type(node.get(keyword)) is int else default


def _number(node: JsonObject, kind: str) -> float:
    bounds = {key: value for key, value in node.items() if type(value) in (int, float) and abs(value) < 1e15}
    low = max(
        bounds.get("minimum", -math.inf), bounds.get("exclusiveMinimum", -math.inf) + (1 if kind == "integer" else 0.01)
    )
    high = min(
        bounds.get("maximum", math.inf), bounds.get("exclusiveMaximum", math.inf) - (1 if kind == "integer" else 0.01)
    )
    value: float = min(max(bounds.get("multipleOf", 1), low), high)
    return math.ceil(value) if kind == "integer" else value


def _text(node: JsonObject) -> str:
    example = quoted_example(prose_of(text_or_empty(node.get("description"))))
    text: str = example.value if example else _FORMATS.get(text_or_empty(node.get("format")), "example")
    return text.ljust(_count(node, "minLength", 0), "x")[: _count(node, "maxLength", 1000)]
