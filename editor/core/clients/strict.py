"""Rewrites that fit a schema to a provider's strict mode. They are steps, as in steps.py."""

from editor.core.clients.steps import Changes
from editor.core.clients.table import Client
from editor.core.hints.text_edits import with_sentence
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject, as_list, list_or_empty, object_or_empty, text_or_empty
from editor.core.schema.walk import COMBINATORS, subschemas
from editor.core.text.quoting import listed

_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength")
_ARRAY_BOUNDS = ("minItems", "maxItems", "uniqueItems", "contains", "minContains", "maxContains")
_UNIQUENESS_AND_NAMES = ("uniqueItems", "propertyNames")


def is_object(node: JsonObject) -> bool:
    return "object" in as_list(node.get("type")) or isinstance(node.get("properties"), dict)


def can_close(at: str, node: JsonObject) -> bool:
    """Closing a free-form object, or one that is extended elsewhere, would reject arguments that the tool needs."""
    is_extended = not node.keys().isdisjoint(("patternProperties", "$ref", *COMBINATORS))
    is_all_of_branch = at.rpartition("/")[0].endswith("/allOf")
    if is_extended or is_all_of_branch or "additionalProperties" in node:
        return False
    is_root = not at
    return is_root or bool(node.get("properties"))


def bounds_in(node: JsonObject) -> list[str]:
    found = [keyword for keyword in (*_BOUNDS, *_ARRAY_BOUNDS) if keyword in node]
    return [keyword for keyword in found if keyword != "minItems" or node[keyword] not in (0, 1)]


def uniqueness_and_names_in(node: JsonObject) -> list[str]:
    return [keyword for keyword in _UNIQUENESS_AND_NAMES if keyword in node]


def optional_in(node: JsonObject) -> list[str]:
    required = list_or_empty(node.get("required"))
    return [name for name in object_or_empty(node.get("properties")) if name not in required]


def close_objects(schema: JsonObject, client: Client) -> Changes:
    for at, node in subschemas(schema):
        if is_object(node) and can_close(at, node):
            node["additionalProperties"] = False
            yield at, gettext("`additionalProperties: false` is added")


def require_everything(schema: JsonObject, client: Client) -> Changes:
    for at, node in reversed(subschemas(schema)):
        if optional := optional_in(node):
            node["required"] = list(node["properties"])
            for name in optional:
                _allow_null(node["properties"][name])
            yield (
                at,
                gettext("optional parameters become required and take null, which your code must read as left out"),
            )


def loosen_one_of(schema: JsonObject, client: Client) -> Changes:
    refers_inside = "/oneOf/" in inline(schema)
    for at, node in reversed(subschemas(schema)):
        if at and "oneOf" in node and "anyOf" not in node and not refers_inside:
            node["anyOf"] = node.pop("oneOf")
            yield at, gettext("`oneOf` becomes `anyOf`")


def drop_other_formats(schema: JsonObject, client: Client) -> Changes:
    for at, node in subschemas(schema):
        if "format" in node and node["format"] not in client.formats:
            yield at, _moved_to_text(node, ["format"])


def move_bounds_to_text(schema: JsonObject, client: Client) -> Changes:
    for at, node in subschemas(schema):
        if bounds := bounds_in(node):
            yield at, _moved_to_text(node, bounds)


def move_uniqueness_and_names_to_text(schema: JsonObject, client: Client) -> Changes:
    for at, node in subschemas(schema):
        if keywords := uniqueness_and_names_in(node):
            yield at, _moved_to_text(node, keywords)


def _moved_to_text(node: JsonObject, keywords: list[str]) -> str:
    facts = ", ".join(f"{keyword}: {inline(node.pop(keyword))}" for keyword in keywords)
    node["description"] = with_sentence(text_or_empty(node.get("description")), f"({facts})")
    return gettext("{names} moved into the description, and no longer enforced").format(names=listed(keywords))


def _allow_null(node: Json) -> None:
    if not isinstance(node, dict):
        return
    if "type" in node and node.keys().isdisjoint(("const", "$ref", *COMBINATORS)):
        types = as_list(node["type"])
        node["type"] = types if "null" in types else [*types, "null"]
        if isinstance(node.get("enum"), list) and None not in node["enum"]:
            node["enum"] = [*node["enum"], None]
    elif isinstance(node.get("anyOf"), list) and node.keys().isdisjoint(("type", "enum", "const", "$ref")):
        if {"type": "null"} not in node["anyOf"]:
            node["anyOf"].append({"type": "null"})
    elif rules := {key: node.pop(key) for key in list(node) if key not in ("description", "title", "default")}:
        node["anyOf"] = [rules, {"type": "null"}]
