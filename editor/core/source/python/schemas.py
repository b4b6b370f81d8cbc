"""Walks a tool's schema beside the code that gives it, and notes how each field is given."""

import ast

from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.source.python.annotations import (
    Attribute,
    attributes_of,
    bare_text,
    base_names,
    field_calls,
    members_of,
    unwrapped,
)
from editor.core.source.python.declarations import Choices, Entry, NewDocstring, NewField
from editor.core.source.python.docstrings import docstring_of
from editor.core.source.python.fields import Absent, Documented, Fixed, Joined, Listed, field_in
from editor.core.source.python.layout import subscript_items
from editor.core.source.python.module import last_name
from editor.core.source.python.records import Record, call_entries, record_of
from editor.core.source.python.uses import Uses
from editor.core.source.python.values import Value
from editor.core.source.reader import FieldInCode, Place

_ENUM_CLASS = Message("The values are the members of the class `{name}`, which other code may name.")
_CONSTRAINED = Message("The type has constraints that do not go with a `Literal`.")
_MAPS = ("properties", "$defs", "definitions", "patternProperties")
_LISTS = ("anyOf", "oneOf", "allOf", "prefixItems")
_SINGLES = ("items", "additionalProperties", "not", "if", "then", "else", "contains", "propertyNames")
_CONSTRAINTS = (
    "pattern",
    "format",
    "minLength",
    "maxLength",
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
)


class SchemaWalk:
    def __init__(self, tool: JsonObject, uses: Uses) -> None:
        self.tool = tool
        self.uses = uses
        self.fields: dict[str, FieldInCode] = {}
        self.places: dict[str, Place] = {}
        self.named: set[str] = set()
        """The subschemas that are reached through a name, which other tools can use too."""
        self._definitions_seen: set[str] = set()

    def schema_at(self, at: str) -> JsonObject:
        return object_or_empty(pointer.resolve(self.tool, at))

    def note(self, at: str, key: str, found: FieldInCode | None) -> None:
        """The first way that is found for a field is the one that counts."""
        if found:
            self.fields.setdefault(pointer.child(at, key), found)

    def written_out(self, value: Value, at: str) -> None:
        """A schema that is a dict, or that a model is asked for."""
        if not isinstance(pointer.resolve(self.tool, at), dict):
            return
        self.places.setdefault(at, value.place)
        if model := _model_behind(value):
            self.typed(model, at, root=at)
        elif record := _schema_record(value):
            schema = self.schema_at(at)
            if record.holder.steps:
                self.named.add(at)
            for key in ("description", "title", "enum"):
                self.note(at, key, field_in(record, key, self.uses, schema.get(key, MISSING)))
            for key, inner in record.entries.items():
                self._keyword(key, inner, pointer.child(at, key))

    def _keyword(self, key: str, value: Value, at: str) -> None:
        self.places.setdefault(at, value.place)
        if key in _SINGLES:
            self.written_out(value, at)
        elif key in _MAPS and (record := _schema_record(value)):
            for name, inner in record.entries.items():
                self.written_out(inner, pointer.child(at, name))
        elif key in _LISTS and isinstance(node := (items := value.resolved()).node, ast.List):
            served = pointer.resolve(self.tool, at)
            if isinstance(served, list) and len(served) == len(node.elts):
                for index, item in enumerate(node.elts):
                    self.written_out(items.at(item), pointer.child(at, index))

    def attribute(
        self, attribute: Attribute, at: str, root: str, new_field: NewField, entry: FieldInCode | None
    ) -> None:
        """A parameter or a model's field. `entry` is its text in a docstring, if the SDK reads that."""
        place = self.places[at] = attribute.annotation.place
        schema = self.schema_at(at)
        if attribute.annotation.steps:
            self.named.add(at)
        self._metadata(attribute, at, reads_bare_text=new_field.style == "bare text")
        self.note(at, "description", entry)
        # If the schema has a description by now, it may be the docstring of a class that the SDK has written in.
        if "description" in schema:
            self.typed(attribute.annotation, at, root)
        own = [call for call in field_calls(attribute) if call.steps == attribute.annotation.steps]
        for key in ("description", "title") if "title" in schema else ("description",):
            spot: Entry | NewField = NewField(new_field.module, new_field.node, key, new_field.style)
            if own and isinstance(own[0].node, ast.Call):
                spot = Entry(own[0].module, own[0].node, key)
            self.note(at, key, Absent(place, spot, schema.get(key, MISSING) if key == "title" else MISSING))
        if "description" not in schema:
            self.typed(attribute.annotation, at, root)

    def _metadata(self, attribute: Attribute, at: str, reads_bare_text: bool = False) -> None:
        annotation = unwrapped(attribute.annotation)
        self.uses.add(annotation.core.steps)
        for call in field_calls(attribute):
            assert isinstance(call.node, ast.Call)
            record = Record(call, call_entries(call, call.node))
            extra = record_of(record.entries["json_schema_extra"]) if "json_schema_extra" in record.entries else None
            for each in filter(None, (extra, record)):
                for key in each.entries.keys() & {"description", "title", "enum"}:
                    self.note(at, key, field_in(each, key, self.uses, self.schema_at(at).get(key, MISSING)))
        if reads_bare_text and (text := bare_text(attribute)):
            self.note(at, "description", Joined(text, self.uses))

    def typed(self, value: Value, at: str, root: str, start: Value | None = None) -> None:
        """The schema that pydantic makes of a type. `start` is the annotation that the type is a part of."""
        schema, start = self.schema_at(at), start or value
        if not isinstance(pointer.resolve(self.tool, at), dict):
            return
        self._metadata(Attribute(value, None), at)
        core = unwrapped(value).core
        members = members_of(core)
        if members != [core]:
            self._union(members, at, root, start)
        elif isinstance(core.node, ast.ClassDef):
            self._class(core, core.node, at, root)
        elif last_name(core.node) in ("Literal", "str", "int"):
            self.note(at, "enum", self._choices(core, start, schema))
        elif isinstance(core.node, ast.Subscript):
            items = subscript_items(core.node)
            if "prefixItems" in schema:
                for index, item in enumerate(items):
                    self.typed(core.at(item), f"{at}/prefixItems/{index}", root, start)
            elif "items" in schema:
                self.typed(core.at(items[0]), f"{at}/items", root, start)
            elif len(items) == 2:
                self.typed(core.at(items[1]), f"{at}/additionalProperties", root, start)

    def _union(self, members: list[Value], at: str, root: str, start: Value) -> None:
        schema = self.schema_at(at)
        key = "oneOf" if "oneOf" in schema else "anyOf"
        alternatives = schema.get(key)
        if not isinstance(alternatives, list):
            if len(members) == 1:
                self.typed(members[0], at, root, start)
            return
        indexes = [index for index, each in enumerate(alternatives) if each != {"type": "null"}]
        if len(indexes) != len(members):
            return
        for index, member in zip(indexes, members, strict=True):
            self.typed(member, f"{at}/{key}/{index}", root, start)
        if len(members) == 1 and last_name((core := unwrapped(members[0]).core).node) in ("Literal", "str", "int"):
            self.note(at, "enum", self._choices(core, start, self.schema_at(f"{at}/{key}/{indexes[0]}"), True))

    def _choices(
        self, core: Value, start: Value, schema: JsonObject, is_beside_null: bool = False
    ) -> FieldInCode | None:
        if not isinstance(core.node, ast.Name | ast.Subscript):
            return None
        if isinstance(core.node, ast.Name) and any(key in schema for key in _CONSTRAINTS):
            return Fixed(core.place, _CONSTRAINED)
        spot = Choices(core.module, core.node, is_beside_null)
        return Listed(core, [step for step in core.steps if step not in start.steps], self.uses, spot)

    def _class(self, cls: Value, node: ast.ClassDef, at: str, root: str) -> None:
        if (reference := _reference(self.schema_at(at))).startswith("#/"):
            at = root + reference[1:]
            if at in self._definitions_seen:
                return
            self._definitions_seen.add(at)
        self.places.setdefault(at, cls.place)
        bases = base_names(cls)
        if docstring := docstring_of(cls.module, node.body[0]):
            self.note(at, "description", Documented([docstring]))
        elif reference or at == root:
            self.note(at, "description", Absent(cls.place, NewDocstring(cls.module, node)))
        if any(base.endswith("Enum") for base in bases):
            self.note(at, "enum", Fixed(cls.place, _ENUM_CLASS.format(name=node.name)))
            return
        attributes = attributes_of(cls)
        for name, schema in object_or_empty(self.schema_at(at).get("properties")).items():
            if attribute := attributes.get(name):
                annotation = attribute.annotation
                docstring = docstring_of(annotation.module, attribute.docstring)
                is_read = docstring and "description" in object_or_empty(schema)
                new_field = _new_field(attribute, is_model="BaseModel" in bases)
                entry = Documented([docstring]) if docstring and is_read else None
                self.attribute(attribute, pointer.child(f"{at}/properties", name), root, new_field, entry)


def _new_field(attribute: Attribute, is_model: bool) -> NewField:
    """Only a model reads `Field(…)` as a default: any other class would take it for the value."""
    module, node = attribute.annotation.module, attribute.annotation.node
    assert isinstance(node, ast.expr)
    has_plain_default = not attribute.default or not isinstance(attribute.default.resolved().node, ast.Call)
    is_default = is_model and has_plain_default and last_name(node) != "Annotated"
    if isinstance(node, ast.Subscript) and last_name(node) in ("Required", "NotRequired"):
        node = node.slice
    return NewField(module, node, "", "default" if is_default else "annotated")


def _reference(schema: JsonObject) -> str:
    wrapped: Json = schema.get("allOf")
    reference = object_or_empty(wrapped[0] if isinstance(wrapped, list) and len(wrapped) == 1 else schema).get("$ref")
    return reference if isinstance(reference, str) else ""


def _model_behind(value: Value) -> Value | None:
    """The class in `Model.model_json_schema()`, also inside a call that tidies the schema."""
    for each in (value.resolved(), value):
        node = each.node
        if isinstance(node, ast.ClassDef):
            return each
        if not isinstance(node, ast.Call):
            continue
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("model_json_schema", "schema"):
            return each.at(node.func.value)
        if len(node.args) == 1 and not isinstance(value.resolved().node, ast.Dict):
            argument = each.at(node.args[0]).resolved()
            if isinstance(argument.node, ast.ClassDef) or last_name(argument.node) == "model_json_schema":
                return _model_behind(argument)
    return None


def _schema_record(value: Value) -> Record | None:
    """The keywords of a call to an unknown function are not the keys of what it returns."""
    record = record_of(value)
    if not record or isinstance(record.holder.node, ast.ClassDef):
        return None
    node = record.holder.node
    is_unknown = isinstance(node, ast.Call) and last_name(node) != "dict" and node is value.resolved().node
    return None if is_unknown else record
