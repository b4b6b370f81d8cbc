"""An enum of an optional value may be written beside its `anyOf`, but SDKs give it inside."""

from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty


def place_in(served: JsonObject, at: str) -> str:
    """Where the server's tool has the field that a catalog has at this pointer."""
    parent, key = pointer.parent_and_key(at)
    schema = pointer.resolve(served, parent)
    if key != "enum" or not isinstance(schema, dict) or "enum" in schema:
        return at
    indexes = [index for index, each in enumerate(list_or_empty(schema.get("anyOf"))) if each != {"type": "null"}]
    return f"{parent}/anyOf/{indexes[0]}/enum" if len(indexes) == 1 else at


def is_given_inside(served: JsonObject, at: str, value: Json) -> bool:
    """Whether the value is an enum beside an `anyOf`, and the server's tool has it in the one type that is not null."""
    inside = place_in(served, at)
    given = pointer.resolve(served, inside)
    return inside != at and isinstance(given, list) and isinstance(value, list) and same(given, value)
