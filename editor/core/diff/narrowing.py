"""Whether a new schema still accepts all that an old one did. Where that cannot be shown, the answer is no."""

import math
from collections.abc import Iterator

from editor.core.calls.quick import surely_passes
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty, type_name
from editor.core.schema.walk import local_target

_ANY = frozenset({"null", "boolean", "integer", "number", "string", "array", "object"})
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
_APPLIES_TO = {key: kind for kind, keys in _OTHER_RULES.items() for key in keys} | {k: v[0] for k, v in _BOUNDS.items()}
_MOST_STEPS = 20_000
_MOST_DEPTH = 100


class Widths:
    """Compares parts of two schemas, following each one's own references."""

    def __init__(self, old_root: JsonObject, new_root: JsonObject) -> None:
        self.old_root, self.new_root = old_root, new_root
        self.steps = 0
        self.assumed: set[tuple[int, int]] = set()

    def narrows(self, keyword: str, old: JsonObject, new: JsonObject) -> bool:
        """Whether this keyword of the new node refuses something that the old node, as a whole, accepted."""
        return keyword in new and not all(self._allows(keyword, new, form, 0) for form in self._forms(old, 0))

    def covers(self, new: Json, old: Json, depth: int = 0) -> bool:
        self.steps += 1
        if new is True or old is False or (pair := (id(new), id(old))) in self.assumed:
            return True
        if not isinstance(new, dict) or self.steps > _MOST_STEPS or depth > _MOST_DEPTH:
            return False
        self.assumed.add(pair)  # A recursive schema comes back to this question.
        forms = self._forms(object_or_empty(old), 0)
        covered = all(self._allows(keyword, new, form, depth) for form in forms for keyword in new)
        self.assumed.discard(pair)
        return covered

    def _forms(self, node: JsonObject, depth: int) -> Iterator[JsonObject]:
        """The old schema as plain alternatives, each of one type where it gives types."""
        self.steps += 1
        for keyword in ("$ref", "allOf", "anyOf", "oneOf", "type") if depth < 12 and self.steps < _MOST_STEPS else ():
            value, rest = node.get(keyword), {key: member for key, member in node.items() if key != keyword}
            if keyword == "$ref" and (target := local_target(value)) is not None:
                value = [pointer.resolve(self.old_root, target)]
            elif keyword == "allOf" and isinstance(value, list):
                value = [{key: member for part in value for key, member in object_or_empty(part).items()}]
            elif keyword == "type" and isinstance(value, list):
                value = [{"type": name} for name in value]
            if isinstance(value, list):
                for branch in value:
                    yield from self._forms(rest | object_or_empty(branch), depth + 1)
                return
        yield node

    def _allows(self, keyword: str, new: JsonObject, form: JsonObject, depth: int) -> bool:
        rule, values = new[keyword], _values(form)
        types = (
            {type_name(value) for value in values}
            if values
            else {form["type"]}
            if isinstance(form.get("type"), str)
            else _ANY
        )
        if (kind := _APPLIES_TO.get(keyword)) and types.isdisjoint({kind, "integer"} if kind == "number" else {kind}):
            return True
        if keyword == "type":
            allowed = rule if isinstance(rule, list) else [rule]
            return all(name in allowed or (name == "integer" and "number" in allowed) for name in types)
        if keyword in ("enum", "const"):
            return bool(values) and all(any(_equal(v, member) for member in _values({keyword: rule})) for v in values)
        if keyword == "pattern" and values:
            return all(surely_passes(value, {keyword: rule}) for value in values)
        if keyword in _BOUNDS:
            return _within(keyword, rule, form, values)
        return self._allows_structure(keyword, rule, form, depth + 1)

    def _allows_structure(self, keyword: str, rule: Json, form: JsonObject, depth: int) -> bool:
        if keyword == "$ref":
            target = local_target(rule)
            return (
                rule == form.get("$ref")
                if target is None
                else self.covers(pointer.resolve(self.new_root, target), form, depth)
            )
        if keyword in ("anyOf", "oneOf", "allOf") and isinstance(rule, list):
            return (all if keyword == "allOf" else any)(self.covers(branch, form, depth) for branch in rule)
        if keyword == "properties" and isinstance(rule, dict):
            return all(
                name in rule and self.covers(rule[name], old, depth)
                for name, old in object_or_empty(form.get(keyword)).items()
            )
        if keyword == "required" and isinstance(rule, list):
            return all(isinstance(form.get(keyword), list) and name in form[keyword] for name in rule)
        if keyword in ("items", "additionalProperties") and not isinstance(rule, list):
            return self.covers(rule, form.get(keyword, {}), depth)
        is_a_rule = keyword in _APPLIES_TO or keyword in ("not", "if", "then", "else")
        return not is_a_rule or (keyword, rule) == ("uniqueItems", False) or same(rule, form.get(keyword))


def _values(node: JsonObject) -> list[Json]:
    if "const" in node:
        return [node["const"]]
    if isinstance(node.get("enum"), list):
        return list(node["enum"])
    return [None] if node.get("type") == "null" else [True, False] if node.get("type") == "boolean" else []


def _equal(one: Json, other: Json) -> bool:
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _within(keyword: str, limit: Json, form: JsonObject, values: list[Json]) -> bool:
    kind, sign = _BOUNDS[keyword]
    if type(limit) not in (int, float):
        return True
    # How far the old schema reaches towards this bound: a number, and whether that number itself is excluded.
    reaches = [
        (sign * form[key], key.startswith("exclusive"))
        for key, direction in _BOUNDS.items()
        if direction == (kind, sign) and type(form.get(key)) in (int, float)
    ]
    if form.get("type") == "integer":
        reaches += [(math.floor(edge) + 1, False) for edge, is_excluded in reaches if is_excluded]
    if kind != "number" and sign > 0:
        reaches.append((0, False))
    sizes = [v if kind == "number" else len(v) for v in values if type_name(v).replace("integer", "number") == kind]
    reaches += [(min(sign * size for size in sizes), False)] if sizes else []
    return max(reaches, default=(-math.inf, False)) >= (sign * limit, keyword.startswith("exclusive"))
