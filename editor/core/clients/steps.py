"""What clients do to a schema before a model sees it. Each step changes a copy in place, and says what it did."""

from collections.abc import Iterator

from editor.core.clients.table import Client
from editor.core.i18n import gettext, gettext_noop, number
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json, JsonObject, list_or_empty, object_or_empty, type_name
from editor.core.schema.walk import COMBINATORS, DEFINITIONS, children, local_target, pointers_in_use, subschemas
from editor.core.text.quoting import listed

Changes = Iterator[tuple[str, str]]
"""A pointer into the schema, and what happened there. Keywords that merely vanish are found by comparing."""

ALL_DESCRIPTIONS_REMOVED = gettext_noop("every description in it is removed")

_MAX_KEPT_DEPTH = 3
_IMPLIED_TYPES = {
    "object": ("properties", "required", "additionalProperties"),
    "array": ("items", "prefixItems"),
    "string": ("enum", "format"),
    "number": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
}


def implied_type(node: JsonObject) -> str | None:
    return next((kind for kind, keywords in _IMPLIED_TYPES.items() if not node.keys().isdisjoint(keywords)), None)


def add_root_properties(schema: JsonObject, client: Client) -> Changes:
    if "properties" not in schema:
        schema["properties"] = {}
        yield "", gettext("an empty `properties` is added")


def merge_root_branches(schema: JsonObject, client: Client) -> Changes:
    for keyword in COMBINATORS:
        branches = schema.get(keyword)
        if not isinstance(branches, list):
            continue
        for branch in branches:
            _merge_branch(schema, branch, with_required=keyword == "allOf")
        del schema[keyword]
        change = gettext("the branches of `{keyword}` are merged, and a note on them is put before the description")
        yield "", change.format(keyword=keyword)


def _merge_branch(schema: JsonObject, branch: Json, *, with_required: bool) -> None:
    target = local_target(object_or_empty(branch).get("$ref"))
    branch = object_or_empty(branch if target is None else pointer.resolve(schema, target))
    own = object_or_empty(schema.get("properties"))
    added = {name: node for name, node in object_or_empty(branch.get("properties")).items() if name not in own}
    schema["properties"] = own | added
    if with_required and isinstance(branch.get("required"), list):
        required = list_or_empty(schema.get("required"))
        schema["required"] = required + [name for name in branch["required"] if name not in required]


def drop_root_conditions(schema: JsonObject, client: Client) -> Changes:
    for keyword in (*COMBINATORS, "not", "if", "then", "else"):
        schema.pop(keyword, None)
    for at, node in subschemas(schema):
        if isinstance(required := node.get("required"), list):
            node["required"] = [
                n for n in required if isinstance(n, str) and n in object_or_empty(node.get("properties"))
            ]
            if undefined := [name for name in required if name not in node["required"]]:
                yield at, gettext("{names} is taken off `required`").format(names=listed(undefined))


def null_as_nullable(schema: JsonObject, client: Client) -> Changes:
    for at, node in subschemas(schema):
        if isinstance(types := node.get("type"), list) and len(types) == 2 and types.count("null") == 1:
            node["type"] = next(name for name in types if name != "null")
            node["nullable"] = True
            yield at, gettext("the null type becomes `nullable`")


def add_wait_for_previous(schema: JsonObject, client: Client) -> Changes:
    schema["properties"] = object_or_empty(schema.get("properties")) | {"wait_for_previous": {"type": "boolean"}}
    yield "", gettext("the client adds a parameter of its own, `wait_for_previous`, with its own description")


def keep_known_keywords(schema: JsonObject, client: Client) -> Changes:
    schema.setdefault("properties", {})
    for at, node in subschemas(schema):
        if "const" in node:
            node["enum"] = [node.pop("const")]
            node.setdefault("type", type_name(node["enum"][0]))
            yield at, gettext("`const` becomes an enum of one value")
        if node.keys().isdisjoint(("type", "$ref", *COMBINATORS)):
            if implied := implied_type(node):
                node["type"] = implied
            else:
                node.clear()
        if node.get("type") == "array" and "items" not in node:
            node["items"] = {"type": "string"}
            yield at, gettext("the items are said to be strings")
        for keyword in node.keys() - client.keywords:
            del node[keyword]
        if isinstance(node.get("properties"), dict):
            node["properties"] = dict(sorted(node["properties"].items()))
    drop_unused_definitions(schema)


def shrink_to_fit(schema: JsonObject, client: Client) -> Changes:
    passes = (
        (_drop_descriptions, gettext(ALL_DESCRIPTIONS_REMOVED)),
        (_drop_definitions, gettext("its definitions are removed")),
        (_empty_deep_nodes, gettext("whatever is nested three levels down is emptied")),
        (_empty_branches, gettext("its alternatives are emptied")),
    )
    for shrink, effect in passes:
        if len(compact(schema).encode()) > client.most_schema_bytes:
            shrink(schema)
            yield (
                "",
                gettext("the schema is over {most} bytes, so {effect}").format(
                    most=number(client.most_schema_bytes), effect=effect
                ),
            )


def drop_unused_definitions(schema: JsonObject) -> None:
    used = pointers_in_use(schema)
    for keyword in DEFINITIONS:
        defined = object_or_empty(schema.pop(keyword, None))
        if kept := {name: node for name, node in defined.items() if pointer.child(f"/{keyword}", name) in used}:
            schema[keyword] = kept


def _drop_descriptions(schema: JsonObject) -> None:
    for _, node in subschemas(schema):
        node.pop("description", None)


def _drop_definitions(schema: JsonObject) -> None:
    for keyword in DEFINITIONS:
        schema.pop(keyword, None)
    for at, node in subschemas(schema):
        if at and "$ref" in node:
            node.clear()


def _empty_deep_nodes(node: JsonObject, depth: int = 0) -> None:
    below = [member for _, member in children(node, "") if isinstance(member, dict)]
    if depth >= _MAX_KEPT_DEPTH and below:
        node.clear()
    for member in below:
        _empty_deep_nodes(member, depth + 1)


def _empty_branches(schema: JsonObject) -> None:
    for at, node in subschemas(schema):
        if at and not node.keys().isdisjoint(COMBINATORS):
            node.clear()
