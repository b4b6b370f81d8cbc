"""Whether a new schema still accepts all that an old one did. Where that cannot be shown, the answer is no."""

import math
from collections.abc import Iterator

from editor.core.calls.quick import surely_passes
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.values import (
    Json,
    JsonObject,
    as_list,
    copied,
    is_among,
    is_number,
    object_or_empty,
    type_name,
)
from editor.core.schema.admission import JSON_TYPES, kind_of
from editor.core.schema.walk import local_target, subschemas

# Each bound: the type that it applies to, and its direction.
_BOUNDS = {
    "minimum": ("number", 1),
    "exclusiveMinimum": ("number", 1),
    "maximum": ("number", -1),
    "exclusiveMaximum": ("number", -1),
    "minLength": ("string", 1),
    "maxLength": ("string", -1),
    "minItems": ("array", 1),
    "maxItems": ("array", -1),
    "minProperties": ("object", 1),
    "maxProperties": ("object", -1),
}
_OTHER_RULES = {
    "string": {"pattern", "format"},
    "number": {"multipleOf"},
    "array": {"items", "prefixItems", "contains", "minContains", "maxContains", "uniqueItems", "unevaluatedItems"},
    "object": {"properties", "required", "additionalProperties", "patternProperties", "propertyNames"}
    | {"dependentRequired", "dependentSchemas", "dependencies", "unevaluatedProperties"},
}
_APPLIES_TO = {keyword: kind for kind, keywords in _OTHER_RULES.items() for keyword in keywords}
_APPLIES_TO |= {keyword: kind for keyword, (kind, _) in _BOUNDS.items()}
_PROSE_KEYWORDS = ("description", "title", "$comment")
_MAX_STEPS = 20_000
_MAX_DEPTH = 100
_MAX_UNWRAPPING_DEPTH = 12


class SchemaComparison:
    """Compares parts of two schemas, following each one's own references."""

    def __init__(self, old_root: JsonObject, new_root: JsonObject) -> None:
        self.old_root, self.new_root = old_root, new_root
        self.steps = 0
        self.assumed: set[tuple[int, int]] = set()

    def narrows(self, keyword: str, old: JsonObject, new: JsonObject) -> bool:
        """Whether this keyword of the new node rejects something that the old node, as a whole, accepted."""
        if keyword not in new or (keyword in old and _same_rule(keyword, old[keyword], new[keyword])):
            return False
        return not all(self._allows(keyword, new, alternative, 0) for alternative in self._alternatives(old, 0))

    def covers(self, new: Json, old: Json, depth: int = 0) -> bool:
        """Whether the new node accepts everything that the old node did."""
        self.steps += 1
        if new is True or old is False or (pair := (id(new), id(old))) in self.assumed:
            return True
        if not isinstance(new, dict) or self.steps > _MAX_STEPS or depth > _MAX_DEPTH:
            return False
        self.assumed.add(pair)  # A recursive schema comes back to this question.
        alternatives = self._alternatives(object_or_empty(old), 0)
        covered = all(self._allows(keyword, new, alternative, depth) for alternative in alternatives for keyword in new)
        self.assumed.discard(pair)
        return covered

    def _alternatives(self, node: JsonObject, depth: int) -> Iterator[JsonObject]:
        """The old schema as plain alternatives, each of one type where it gives types."""
        self.steps += 1
        if depth >= _MAX_UNWRAPPING_DEPTH or self.steps >= _MAX_STEPS:
            yield node
            return
        for keyword in ("$ref", "allOf", "anyOf", "oneOf", "type"):
            value, rest = node.get(keyword), {key: member for key, member in node.items() if key != keyword}
            if keyword == "$ref" and (target := local_target(value)) is not None:
                value = [pointer.resolve(self.old_root, target)]
            elif keyword == "allOf" and isinstance(value, list):
                value = [{key: member for part in value for key, member in object_or_empty(part).items()}]
            elif keyword == "type" and isinstance(value, list):
                value = [{"type": name} for name in value]
            if isinstance(value, list):
                for branch in value:
                    yield from self._alternatives(rest | object_or_empty(branch), depth + 1)
                return
        yield node

    def _allows(self, keyword: str, new: JsonObject, alternative: JsonObject, depth: int) -> bool:
        rule, values = new[keyword], _values(alternative)
        types = _types(alternative, values)
        if (kind := _APPLIES_TO.get(keyword)) and types.isdisjoint({kind, "integer"} if kind == "number" else {kind}):
            return True
        if keyword == "type":
            allowed = as_list(rule)
            return all(name in allowed or (name == "integer" and "number" in allowed) for name in types)
        if keyword in ("enum", "const"):
            return bool(values) and all(is_among(value, _values({keyword: rule})) for value in values)
        if keyword == "pattern" and values:
            return all(surely_passes(value, {keyword: rule}) for value in values)
        if keyword == "multipleOf" and _divides(rule, alternative.get(keyword)):
            return True
        if keyword == "propertyNames" and rule == {"type": "string"}:
            return True  # Every key is a string.
        if keyword in _BOUNDS:
            return _within(keyword, rule, alternative, values)
        return self._allows_structure(keyword, rule, alternative, depth + 1)

    def _allows_structure(self, keyword: str, rule: Json, alternative: JsonObject, depth: int) -> bool:
        if keyword == "$ref":
            target = local_target(rule)
            if target is None:
                return bool(rule == alternative.get("$ref"))
            return self.covers(pointer.resolve(self.new_root, target), alternative, depth)
        if keyword in ("anyOf", "oneOf", "allOf") and isinstance(rule, list):
            covered = (self.covers(branch, alternative, depth) for branch in rule)
            return all(covered) if keyword == "allOf" else any(covered)
        if keyword == "properties" and isinstance(rule, dict):
            return all(
                name in rule and self.covers(rule[name], old, depth)
                for name, old in object_or_empty(alternative.get(keyword)).items()
            )
        if keyword == "required" and isinstance(rule, list):
            return all(isinstance(alternative.get(keyword), list) and name in alternative[keyword] for name in rule)
        if keyword in ("items", "additionalProperties") and not isinstance(rule, list):
            return self.covers(rule, alternative.get(keyword, {}), depth)
        is_a_rule = keyword in _APPLIES_TO or keyword in ("not", "if", "then", "else")
        return (
            not is_a_rule
            or (keyword, rule) == ("uniqueItems", False)
            or _same_rule(keyword, rule, alternative.get(keyword))
        )


def _same_rule(keyword: str, one: Json, other: Json) -> bool:
    """Whether two values of a keyword differ at most in the prose of the schemas that they hold."""
    sides = [{keyword: copied(one)}, {keyword: copied(other)}]
    for side in sides:
        for _, node in subschemas(side):
            for prose in _PROSE_KEYWORDS:
                node.pop(prose, None)
    return same(*sides)


def _divides(step: Json, old_step: Json) -> bool:
    return type(step) is int and type(old_step) is int and step > 0 and old_step % step == 0


def _types(node: JsonObject, values: list[Json]) -> frozenset[str]:
    if values:
        return frozenset(type_name(value) for value in values)
    if isinstance(node.get("type"), str):
        return frozenset({node["type"]})
    return JSON_TYPES


def _values(node: JsonObject) -> list[Json]:
    """Every value that the node accepts, if they can be listed; otherwise none."""
    if "const" in node:
        return [node["const"]]
    if isinstance(node.get("enum"), list):
        return list(node["enum"])
    if node.get("type") == "null":
        return [None]
    if node.get("type") == "boolean":
        return [True, False]
    return []


def _within(keyword: str, limit: Json, alternative: JsonObject, values: list[Json]) -> bool:
    """Whether the old schema already keeps within a new bound. `sign` turns upper bounds into lower ones."""
    kind, sign = _BOUNDS[keyword]
    if not is_number(limit):
        return True
    # The old schema's own bounds on this side: each is a number, and whether that number itself is excluded.
    edges = [
        (sign * alternative[key], key.startswith("exclusive"))
        for key, direction in _BOUNDS.items()
        if direction == (kind, sign) and is_number(alternative.get(key))
    ]
    if alternative.get("type") == "integer":
        edges += [(math.floor(edge) + 1, False) for edge, is_excluded in edges if is_excluded]
    if kind != "number" and sign > 0:
        edges.append((0, False))
    sizes = [v if kind == "number" else len(v) for v in values if kind_of(type_name(v)) == kind]
    if sizes:
        edges.append((min(sign * size for size in sizes), False))
    return max(edges, default=(-math.inf, False)) >= (sign * limit, keyword.startswith("exclusive"))
