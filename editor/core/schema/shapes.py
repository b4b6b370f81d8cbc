"""The shape of a tool's result: its keys and types, and none of its values."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, as_list, list_or_empty, object_or_empty
from editor.core.schema.walk import COMBINATORS, local_target

# A name that can stand in a sentence.
FIELD_NAME = re.compile(r"[@$]?[^\W\d][\w-]{0,39}(?:[. ]\w{1,20}){0,2}")
# A sentence has no room for what lies deeper.
MAX_SHAPE_DEPTH = 6
# Definitions that refer to each other could otherwise be unfolded without end.
_MAX_SCHEMAS_READ = 1000


class Shape(NamedTuple):
    kind: str = ""
    """A JSON Schema type; "map" for an object whose keys are data; "table" for rows of text; empty if unknown."""
    fields: Mapping[str, "Shape"] = {}
    item: "Shape | None" = None
    """What a list or a map holds."""


def merged(shapes: list[Shape]) -> Shape:
    """One shape for several alternatives, such as the items of a list. One with fields or items counts for most."""
    known = [shape for shape in shapes if shape.kind not in ("", "null")]
    detailed = [shape for shape in known if shape.fields or shape.item]
    if not detailed:
        kinds = {shape.kind for shape in known}
        if kinds == {"integer", "number"}:
            return Shape("number")
        return known[0] if len(kinds) == 1 else Shape()
    alike = [shape for shape in detailed if shape.kind == detailed[0].kind]
    if len(alike) == 1:
        return alike[0]
    fields: dict[str, list[Shape]] = {}
    for shape in alike:
        for name, field in shape.fields.items():
            fields.setdefault(name, []).append(field)
    items = [shape.item for shape in alike if shape.item]
    return Shape(alike[0].kind, {name: merged(each) for name, each in fields.items()}, merged(items) if items else None)


def shape_of_schema(schema: JsonObject) -> Shape:
    return _ShapeReader(schema).read(schema, 0, ())


class _ShapeReader:
    def __init__(self, root: JsonObject) -> None:
        self.root = root
        self.schemas_left = _MAX_SCHEMAS_READ

    def read(self, node: Json, depth: int, open_references: tuple[str, ...]) -> Shape:
        self.schemas_left -= 1
        if not isinstance(node, dict) or depth > MAX_SHAPE_DEPTH or self.schemas_left < 0:
            return Shape()
        shapes = [self._own_shape(node, depth, open_references)]
        target = local_target(node.get("$ref"))
        if target is not None and target not in open_references and len(open_references) <= MAX_SHAPE_DEPTH:
            shapes.append(self.read(pointer.resolve(self.root, target), depth, (*open_references, target)))
        for keyword in COMBINATORS:
            shapes += [self.read(branch, depth, open_references) for branch in list_or_empty(node.get(keyword))]
        return merged(shapes)

    def _own_shape(self, node: JsonObject, depth: int, open_references: tuple[str, ...]) -> Shape:
        def inner(schema: Json) -> Shape:
            return self.read(schema, depth + 1, open_references)

        if properties := object_or_empty(node.get("properties")):
            # A sentence names only the first few fields, so those that are on their way out go last.
            names = sorted(properties, key=lambda name: object_or_empty(properties[name]).get("deprecated") is True)
            return Shape("object", {name: inner(properties[name]) for name in names if FIELD_NAME.fullmatch(name)})
        if object_or_empty(node.get("items")):
            return Shape("array", item=inner(node["items"]))
        if object_or_empty(node.get("additionalProperties")):
            return Shape("map", item=inner(node["additionalProperties"]))
        return merged([Shape(name) for name in as_list(node.get("type")) if isinstance(name, str)])
