"""Giving names to a schema's properties."""

from collections.abc import Container, Mapping

from editor.core.jsondoc.values import JsonObject


def free_name(name: str, taken: Container[str]) -> str:
    """The name itself, or else the first of `name_2`, `name_3` and so on that is not taken."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def with_new_names(schema: JsonObject, names: Mapping[str, str]) -> JsonObject:
    """Renames an object's own properties, each in its place and in `required`. `names` maps old names to new ones."""
    renamed = dict(schema)
    if isinstance(schema.get("properties"), dict):
        renamed["properties"] = {names.get(name, name): value for name, value in schema["properties"].items()}
    if isinstance(schema.get("required"), list):
        renamed["required"] = [names.get(name, name) if isinstance(name, str) else name for name in schema["required"]]
    return renamed
