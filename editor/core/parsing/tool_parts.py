"""Finds a tool's name, description and parameters under whichever keys a program gave them."""

from typing import NamedTuple

from editor.core.errors import InputError
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import parse_json
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.parsing.key_names import key_words, keys_among
from editor.core.parsing.parameter_lists import DESCRIPTION_KEYS, Entry, entries_in, is_schema, text_for_model

_NAME = ("name_for_model", "model_tool_name", "tool_name", "function_name", "name", "slug", "id")
_HOLDS_THE_NAME = ("identity", "metadata")
_INPUT_WORDS = {"parameter", "parameters", "param", "params", "argument", "arguments", "arg", "args", "input", "inputs"}
_SCHEMA_WORDS = {"schema", "signature", "request"}
_NOT_INPUT_WORDS = {"output", "outputs", "response", "result", "return", "returns", "example", "examples", "modes"}
# Words for values that the program fills in itself.
_FIXED_WORDS = {"static", "automatic", "config", "configuration", "settings", "env", "auth", "init"}


class Part(NamedTuple):
    at: str
    """Its pointer in the tool."""
    value: Json


class Inputs(NamedTuple):
    """A tool's parameters: either a schema or entries."""

    places: list[str]
    schema: JsonObject | None = None
    entries: list[Entry] = []


def name_of(tool: JsonObject) -> Part | None:
    holders = {"": tool} | {f"/{key}": object_or_empty(tool.get(key)) for key in _HOLDS_THE_NAME}
    names = [
        Part(pointer.child(at, key), holder[key])
        for at, holder in holders.items()
        for key in keys_among(holder, _NAME)
        if isinstance(holder[key], str)
    ]
    # A name with spaces is a label for people, if there is also a slug.
    if names and " " in names[0].value:
        return next((name for name in names if name.at != "/id" and " " not in name.value), names[0])
    return names[0] if names else None


def description_of(tool: JsonObject) -> Part | None:
    for key in keys_among(tool, (*DESCRIPTION_KEYS, "tool_description", "summary")):
        if (text := text_for_model(tool[key])) is not None:
            return Part(pointer.child("", key), text)
    return None


def is_input_key(key: str) -> bool:
    words = set(key_words(key))
    return bool(words & _INPUT_WORDS) and not words & (_NOT_INPUT_WORDS | _FIXED_WORDS)


def may_hold_parameters(key: str, value: Json) -> bool:
    """For a key that was not understood."""
    words = set(key_words(key))
    if not value or words & {*_NOT_INPUT_WORDS, "cache", "callers"}:
        return False
    return isinstance(value, dict | list) or bool(words & (_INPUT_WORDS | _SCHEMA_WORDS))


def inputs_of(tool: JsonObject) -> Inputs | None:
    """None if the tool says nothing of its parameters, or if any of what it says is not understood."""
    named = {key: parsed(value) for key, value in tool.items() if is_input_key(key) or key == "properties"}
    named = {key: value for key, value in named.items() if not isinstance(value, bool | int | None)}
    schemas = {key: value for key, value in named.items() if value and is_schema(value) and key != "properties"}
    if not schemas and not any(named.values()):
        schemas = _schemas_under_other_keys(tool)
    if schemas:
        key, schema = next(iter(schemas.items()))
        return Inputs([pointer.child("", key)], schema) if all(other == schema for other in schemas.values()) else None
    entries: list[Entry] = []
    for key, value in named.items():
        if (found := _entries_under(key, value, tool.get("required"))) is None:
            return None
        entries += found
    if not named or len({entry.name for entry in entries}) < len(entries):
        return None
    return Inputs([pointer.child("", key) for key in named], None, entries)


def _schemas_under_other_keys(tool: JsonObject) -> dict[str, JsonObject]:
    schemas = {}
    for key, value in tool.items():
        words = set(key_words(key))
        if words & _SCHEMA_WORDS and not words & (_NOT_INPUT_WORDS | _FIXED_WORDS):
            schema = parsed(value)
            if is_schema(schema) and isinstance(schema.get("properties"), dict):
                schemas[key] = schema
    return schemas


def _entries_under(key: str, value: Json, required: Json) -> list[Entry] | None:
    """Which are required may be said by the key, as in `optional_parameters`, or by a list of names beside it."""
    at = pointer.child("", key)
    if isinstance(value, dict) and list(value) == ["parameters"] and isinstance(value["parameters"], list):
        at, value = f"{at}/parameters", value["parameters"]
    if isinstance(value, dict) and isinstance(value.get("required"), list):
        required, value = value["required"], {name: member for name, member in value.items() if name != "required"}
    entries = entries_in(value, at)
    if entries is None:
        return None
    words = key_words(key)
    if "required" in words or "optional" in words:
        return [entry._replace(fields={"required": "required" in words} | entry.fields) for entry in entries]
    if isinstance(required, list):
        return [entry._replace(fields={"required": entry.name in required} | entry.fields) for entry in entries]
    return entries


def parsed(value: Json) -> Json:
    """Some programs keep a schema, or their tools, as JSON in a string."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            return parse_json(value)
        except InputError:
            return value
    return value
