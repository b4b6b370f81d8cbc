"""Turns parameters that are written as a list, or as a map by name, into a JSON Schema."""

import re
from typing import NamedTuple

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.parsing.key_names import keys_among
from editor.core.schema.nesting import envelope_key
from editor.core.schema.slips import type_meant
from editor.core.schema.walk import COMBINATORS

_NAME = ("name", "parameter_name", "param_name", "key", "variable", "id")
_TYPE = ("type", "data_type", "value_type", "val_type", "parameter_type", "param_type")
_SCHEMA = ("schema", "value_schema", "json_schema", "schema_data")
_REQUIRED = ("required", "is_required", "mandatory")
_OPTIONAL = ("optional", "is_optional")
_DEFAULT = ("default", "default_value")
_CHOICES = ("enum", "options", "choices", "allowed_values", "enum_values")
_CHILDREN = ("properties", "attributes", "fields")
# What is written for the model comes before what is written for people.
DESCRIPTION_KEYS = ("model_description", "description_for_model", "llm_description", "description", "desc", "help")
_KEYWORDS = frozenset(
    {"title", "format", "pattern", "const", "examples", "deprecated", "nullable", "$ref", *COMBINATORS}
    | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"}
    | {"minItems", "maxItems", "uniqueItems", "additionalProperties"}
)
# Types as programming languages write them: `List[int]`, `int[]`, `System.Int32`, `str, optional`.
_GENERIC_TYPE = re.compile(r"(\w+)[\[<](.+)[\]>]")
_PLAIN_TYPE = re.compile(r"(?:\w+\.)*+([A-Za-z]+)(?:8|16|32|64)?")
_OPTIONAL_TYPE = re.compile(r"Optional\[(.+)\]|(.+?)(?:\?|, optional| \| None)")
_MAX_TYPE_LENGTH = 100


class Entry(NamedTuple):
    """One parameter, as it was written."""

    name: str
    at: str
    fields: JsonObject


def is_schema(value: Json) -> bool:
    """Tells a schema, however faulty, from a map of parameters, one of which may be called `type` or `properties`."""
    if not isinstance(value, dict):
        return False
    if not value or isinstance(value.get("type"), str | list) or envelope_key(value):
        return True
    if any(isinstance(value.get(key), str) for key in ("$ref", "$schema")):
        return True
    if any(isinstance(value.get(key), list) for key in COMBINATORS):
        return True
    properties = value.get("properties")
    return isinstance(properties, dict) and not isinstance(properties.get("type"), str)


def entries_in(value: Json, at: str = "") -> list[Entry] | None:
    """None unless every member is plainly a parameter."""
    entries = []
    if isinstance(value, list):
        for index, member in enumerate(value):
            keys = keys_among(object_or_empty(member), _NAME)
            if not keys or not isinstance(member[keys[0]], str):
                return None
            fields = {key: field for key, field in member.items() if key != keys[0]}
            entries.append(Entry(member[keys[0]], pointer.child(at, index), fields))
    elif isinstance(value, dict):
        for name, member in value.items():
            fields = {"type": member} if isinstance(member, str) and _known_type(member) else member
            if not isinstance(fields, dict):
                return None
            entries.append(Entry(name, pointer.child(at, name), fields))
    else:
        return None
    has_twins = len({entry.name for entry in entries}) < len(entries)
    return None if has_twins or not all(_defines_a_parameter(entry.fields) for entry in entries) else entries


def _defines_a_parameter(fields: JsonObject) -> bool:
    """A name with only a value is an argument of some call, or a setting. A parameter has no parameters."""
    if "parameters" in fields:
        return False
    return bool(keys_among(fields, (*_TYPE, *_SCHEMA, *DESCRIPTION_KEYS, *_REQUIRED, *_OPTIONAL, "enum", "any_of")))


def required_mark(fields: JsonObject) -> bool | None:
    """Whether the parameter says that it is required; None if it does not say."""
    for key in keys_among(fields, (*_REQUIRED, *_OPTIONAL)):
        word = str(fields[key]).lower()
        if word in ("true", "yes", "1", "false", "no", "0"):
            return (word in ("true", "yes", "1")) == (key in keys_among(fields, _REQUIRED))
    return None


def says_required(entry: Entry) -> bool:
    return bool(keys_among(entry.fields, _REQUIRED)) and required_mark(entry.fields) is True


def text_for_model(value: Json) -> str | None:
    """A text may be given for each reader or in several languages."""
    if isinstance(value, dict) and (keys := keys_among(value, ("llm", "model", "en_us", "en"))):
        return text_for_model(value[keys[0]])
    return value if isinstance(value, str) else None


class SchemaWriter:
    """Writes one tool's schema, and remembers what it left out or had to assume."""

    def __init__(self, *, marks_required: bool) -> None:
        self.marks_required = marks_required
        """The file marks its required parameters, so one without a mark is optional."""
        self.unread_keys: list[str] = []
        self.settings: list[str] = []
        self.assumed_required = False

    def object_schema(self, entries: list[Entry]) -> JsonObject:
        properties: JsonObject = {}
        required = []
        for name, _, fields in entries:
            if fields.get("form") == "form":  # A person fills it in beforehand, and the model never sees it.
                self.settings.append(name)
                continue
            properties[name] = self._property(fields)
            if self._is_required(fields, properties[name]):
                required.append(name)
        return {"type": "object", "properties": properties} | ({"required": required} if required else {})

    def _is_required(self, fields: JsonObject, schema: JsonObject) -> bool:
        if (mark := required_mark(fields)) is not None:
            return mark
        has_optional_type = any(_OPTIONAL_TYPE.fullmatch(str(fields[key])) for key in keys_among(fields, _TYPE))
        has_default = "default" in schema or "default" in fields
        if self.marks_required or has_optional_type or has_default or schema.get("nullable") is True:
            return False
        self.assumed_required = True
        return True

    def _property(self, fields: JsonObject) -> JsonObject:
        # Each step takes the keys that it reads out of `rest`.
        rest = {key: value for key, value in fields.items() if value is not None and (value != "" or key == "default")}
        inner = _take(rest, _SCHEMA, dict) or {}
        schema = dict(inner) if "type" in inner else self._property(inner) if inner else {}
        if kind := _take(rest, _TYPE, str | list):
            schema = _type_schema(kind) | schema
        for key in keys_among(rest, DESCRIPTION_KEYS):
            if "description" not in schema and (text := text_for_model(rest[key])):
                schema["description"] = text
                del rest[key]
        if choices := _take(rest, _CHOICES, list):
            holder = schema.setdefault("items", {}) if schema.get("type") == "array" else schema
            values = [choice.get("value", choice) if isinstance(choice, dict) else choice for choice in choices]
            object_or_empty(holder)["enum"] = values
            if schema.get("type") == "select":
                schema["type"] = "string"
        if (default := _take(rest, _DEFAULT, object)) is not None:
            schema["default"] = default
        self._add_children(schema, rest)
        _take(rest, ("form",), str)
        if required_mark(rest) is not None:
            _take(rest, (*_REQUIRED, *_OPTIONAL), int | str)
        self.unread_keys += [key for key in rest if key not in _KEYWORDS]
        return schema | {key: value for key, value in rest.items() if key in _KEYWORDS}

    def _add_children(self, schema: JsonObject, rest: JsonObject) -> None:
        if items := _take(rest, ("items",), dict | str):
            item = self._property(items) if isinstance(items, dict) else _type_schema(items)
            schema["items"] = item | object_or_empty(schema.get("items"))
        for key in keys_among(rest, _CHILDREN)[:1]:
            holder = object_or_empty(schema.setdefault("items", {})) if schema.get("type") == "array" else schema
            entries = entries_in(rest[key])
            has_marks = any(required_mark(entry.fields) is not None for entry in entries or ())
            if entries and (has_marks or isinstance(rest[key], list)):
                holder |= self.object_schema(entries)
                del rest[key]
            elif key == "properties":
                holder["properties"] = rest.pop(key)
        if isinstance(rest.get("required"), list):
            schema["required"] = rest.pop("required")


def _take(rest: JsonObject, names: tuple[str, ...], kind: Json) -> Json:
    """Removes and returns the first value of that kind under one of the names."""
    return next((rest.pop(key) for key in keys_among(rest, names) if isinstance(rest[key], kind)), None)


def _type_schema(kind: Json) -> JsonObject:
    """A type that is not known stays as it was written, and gets a hint."""
    if kind == "any":
        return {}
    return (_known_type(kind) if isinstance(kind, str) else None) or {"type": kind}


def _container_type(outer: str | None, inner: str) -> JsonObject | None:
    if outer == "array" and (items := _known_type(inner)):
        return {"type": "array", "items": items}
    if outer == "object":
        values = _known_type(inner.partition(",")[2].strip())
        return {"type": "object"} | ({"additionalProperties": values} if values else {})
    return None


def _known_type(kind: str) -> JsonObject | None:
    if len(kind) > _MAX_TYPE_LENGTH:
        return None
    if optional := _OPTIONAL_TYPE.fullmatch(kind):
        kind = optional[1] or optional[2]
    if kind.endswith("[]"):
        kind = f"list[{kind[:-2]}]"
    if generic := _GENERIC_TYPE.fullmatch(kind):
        return _container_type(type_meant(generic[1]), generic[2])
    plain = _PLAIN_TYPE.fullmatch(kind)
    meant = type_meant(plain[1]) if plain else None
    return {"type": meant} if meant else None
