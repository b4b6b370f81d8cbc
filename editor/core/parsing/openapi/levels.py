"""Works out a schema one level at a time, so that recursion and fan-out cost only as much as is asked for."""

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty
from editor.core.parsing.openapi import notices
from editor.core.parsing.openapi.document import MAX_HOPS, ApiDocument
from editor.core.parsing.openapi.keywords import HOLDERS, LIMITS, own_keywords, types_of, with_type

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_CONSTRAINTS = frozenset({*HOLDERS, *LIMITS, "x-nullable"})
# A small document can have every operation use one huge schema. A step is one schema looked at or one field merged.
_MAX_STEPS = 2_500_000


def too_large() -> InputError:
    return InputError(gettext("The tools of this API are too large for one catalog. Keep fewer paths."))


class Levels:
    def __init__(self, document: ApiDocument) -> None:
        self.document = document
        # By a node's id. Each entry holds its node too, so that the id is not used again.
        self._merged: dict[int, tuple[JsonObject, JsonObject]] = {}
        self._steps = 0

    def top(self, node: Json) -> JsonObject:
        """The node's top level, with its `$ref` and `allOf` merged in. The schemas inside are still as written."""
        self._count_steps(1)
        if isinstance(node, dict):
            return with_type(self._merge(node, ()))
        if node is not None and not isinstance(node, bool):
            self.document.notices.add(notices.MALFORMED, f"schema: {node}")
        return {"not": {}} if node is False else {}

    def top_without(self, node: Json, flag: str) -> JsonObject:
        """The top level without the properties that have `flag`, which is readOnly or writeOnly."""
        schema = self.top(node)
        schema.pop("readOnly", None)
        schema.pop("writeOnly", None)
        if "properties" not in schema:
            return schema
        written = schema["properties"]
        hidden = [name for name, member in written.items() if self.top(member).get(flag)]
        for name in hidden if flag == "readOnly" else ():
            self.document.notices.add(notices.READ_ONLY, name)
        flagged = [name for name, member in written.items() if object_or_empty(member).get("required") is True]
        names = dict.fromkeys([*written, *schema.get("required", [])])
        required = dict.fromkeys([*schema.pop("required", []), *flagged])
        for name in hidden:
            del names[name]
            required.pop(name, None)
        schema["properties"] = {name: written.get(name, True) for name in names}
        return schema | ({"required": list(required)} if required else {})

    def origin(self, node: Json) -> tuple[Json, str]:
        """The schema that a node only points to and remarks on, or else the node; and its name in the document."""
        name = ""
        for _ in range(MAX_HOPS):
            if not isinstance(node, dict):
                break
            parts = list_or_empty(node.get("allOf"))
            reference = node.get("$ref", object_or_empty(parts[0]).get("$ref") if parts else None)
            if not isinstance(reference, str):
                break
            is_alias = _CONSTRAINTS.isdisjoint(node) and len(parts) + ("$ref" in node) == 1
            if not is_alias or (parts and not _CONSTRAINTS.isdisjoint(parts[0])):
                return node, name or reference.rpartition("/")[2]
            node, name = self.document.target(reference), reference.rpartition("/")[2]
        return node, name

    def _count_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MAX_STEPS:
            raise too_large()

    def _merge(self, node: JsonObject, heirs: tuple[int, ...]) -> JsonObject:
        if id(node) in self._merged:
            return self._merged[id(node)][1]
        if id(node) in heirs or len(heirs) > MAX_HOPS:
            self.document.notices.add(notices.DANGLING, str(node.get("$ref", "allOf")))
            return {}
        parts = list_or_empty(node.get("allOf"))
        if isinstance(node.get("$ref"), str):
            parts = [self.document.target(node["$ref"]), *parts]
        schema: JsonObject = {}
        for part in parts:
            if isinstance(part, dict):
                schema = _both(schema, self._inherited(self._merge(part, (*heirs, id(node))), node))
                self._count_steps(len(schema.get("properties", ())))
        schema = _both(schema, own_keywords(node, self.document.notices))
        self._merged[id(node)] = (node, schema)
        return schema

    def _inherited(self, parent: JsonObject, heir: JsonObject) -> JsonObject:
        """A parent may list its heirs as alternatives. An heir that took that list would be defined by itself."""
        if "allOf" in heir and any(self.origin(branch)[0] is heir for branch in parent.get("anyOf", [])):
            return {key: value for key, value in parent.items() if key != "anyOf"}
        return parent


def _both(first: JsonObject, second: JsonObject) -> JsonObject:
    """One schema for what passes both. Where one keyword cannot say that, the second wins."""
    schema = first | second
    for key in first.keys() & second.keys():
        one, other = first[key], second[key]
        if key == "properties":
            shared = {name: _both_of(one[name], other[name]) for name in one if name in other}
            schema[key] = one | other | shared
        elif key == "items":
            schema[key] = _both_of(one, other)
        elif key == "required":
            schema[key] = list(dict.fromkeys(one + other))
        elif key == "enum":
            allowed = set(map(compact, one))
            schema[key] = [value for value in other if compact(value) in allowed] or other
        elif key == "type":
            common = [name for name in types_of(second) if name in types_of(first)]
            schema[key] = common[0] if len(common) == 1 else common or other
        elif key in _LOWER_BOUNDS:
            schema[key] = max(one, other)
        elif key in _UPPER_BOUNDS:
            schema[key] = min(one, other)
    return schema


def _both_of(one: Json, other: Json) -> Json:
    return one if one is other else {"allOf": [one, other]}
