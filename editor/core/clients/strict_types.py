"""The step that gives a type to each value that has none, as in steps.py."""

from collections.abc import Iterator

from editor.core.clients.steps import Changes, implied_type
from editor.core.clients.table import Client
from editor.core.i18n import gettext
from editor.core.jsondoc.values import JsonObject, list_or_empty, type_name
from editor.core.schema.walk import COMBINATORS, DEFINITIONS, children

# Strict mode has no way to say "any object", and an array would need its items' type in turn.
_SCALARS = ("string", "number", "boolean", "null")


def untyped_nodes(node: JsonObject, at: str = "") -> Iterator[tuple[str, JsonObject]]:
    """The schemas of values that have no type. Conditions, and branches under a type, only add to another schema."""
    if node.keys().isdisjoint(("type", "$ref", "not", *COMBINATORS)):
        yield at, node
    keywords = ["properties", "items", "prefixItems", *DEFINITIONS]
    if node.keys().isdisjoint(("type", "properties")):
        keywords += ["anyOf", "oneOf"]
    for place, child in children({key: node[key] for key in node if key in keywords}, at):
        if isinstance(child, dict):
            yield from untyped_nodes(child, place)


def add_types(schema: JsonObject, client: Client) -> Changes:
    for at, node in list(untyped_nodes(schema)):
        if not (types := _types_meant(node)):
            node["anyOf"] = [{"type": name} for name in _SCALARS]
            yield at, gettext("a value of any type now takes only a string, a number, a boolean or null")
            continue
        if len(types) == 1:
            node["type"] = types[0]
        else:
            node["anyOf"] = [{"type": name} for name in types]
        yield at, gettext("the `type` that its other keywords imply is added")


def _types_meant(node: JsonObject) -> list[str]:
    if values := [node["const"]] if "const" in node else list_or_empty(node.get("enum")):
        return list(dict.fromkeys(map(type_name, values)))
    if not node.keys().isdisjoint(("pattern", "minLength", "maxLength")):
        return ["string"]
    implied = implied_type(node)
    return [implied] if implied else []
