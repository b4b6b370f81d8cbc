"""JSON values: their types, their size, and reading them where they may be of the wrong type."""

from collections.abc import Callable, Iterator
from typing import Any

from editor.core import limits
from editor.core.errors import InputError
from editor.core.jsondoc import pointer

Json = Any
JsonObject = dict[str, Any]
TYPE_NAMES: dict[type, str] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


def check_size(value: Json) -> None:
    """Raises an InputError for a tool, or a part of one, that is past the limits."""
    level = [value]
    for _ in range(limits.MAX_DEPTH + 1):
        below: list[Json] = []
        for node in level:
            if isinstance(node, str):
                if len(node) > limits.MAX_FIELD_CHARACTERS:
                    raise InputError(limits.field_too_long())
            elif isinstance(node, dict):
                below += node
                below += node.values()
            elif isinstance(node, list):
                below += node
        if not below:
            return
        level = below
    raise InputError(limits.too_deep())


def copied(value: Json) -> Json:
    """A deep copy, several times quicker than `copy.deepcopy`."""
    if isinstance(value, dict):
        return {key: member if isinstance(member, str) else copied(member) for key, member in value.items()}
    if isinstance(value, list):
        return [copied(member) for member in value]
    return value


def type_name(value: Json) -> str:
    return TYPE_NAMES.get(type(value), "null")


def strings_in(value: Json, at: str = "") -> Iterator[tuple[str, str]]:
    """Every string value, with its pointer."""
    if isinstance(value, str):
        yield at, value
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings_in(member, pointer.child(at, key))


def strings_where(test: Callable[[str], object], value: Json, at: str = "") -> list[tuple[str, str]]:
    """The strings inside an object or a list that pass a test, with their pointers. Quicker than `strings_in`."""
    found = []
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(member, str):
            if test(member):
                found.append((pointer.child(at, key), member))
        elif isinstance(member, dict | list):
            found += strings_where(test, member, pointer.child(at, key))
    return found


def text_or_empty(value: Json) -> str:
    return value if isinstance(value, str) else ""


def object_or_empty(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}


def list_or_empty(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def is_number(value: Json) -> bool:
    return type(value) in (int, float)


def as_list(value: Json) -> list[Json]:
    """For a keyword such as `type`, which holds one value or a list of them."""
    return value if isinstance(value, list) else [value]


def is_among(value: Json, members: list[Json]) -> bool:
    """Equality as JSON Schema has it: 1 is 1.0, but it is not true."""
    return any(value == member and isinstance(value, bool) == isinstance(member, bool) for member in members)


def without_nulls(raw: JsonObject) -> JsonObject:
    """SDKs differ on whether an absent field is written as null."""
    return {key: value for key, value in raw.items() if value is not None}
