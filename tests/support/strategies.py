"""Generated JSON, schemas and tools, sound and broken."""

import json

from hypothesis import strategies as st

PHRASES = [
    *("Returns the id and total.", "Get an order", "Sort: new or old", "TODO: remove", "Slow, be careful.", "⟨blank⟩"),
    *("Ищет заказы.", "от 1 до 50", "Defaults to 10.", 'Example: {"a": 1}', "Use list_orders instead.", "😀", "\u200b"),
    *("\r\n", "\n", "\0", " ", "Args:\n  a: one of x, y", "<!-- x -->", "İ", "`a`", "{", '"'),
]
texts = st.lists(st.sampled_from(PHRASES), max_size=4).map(" ".join) | st.text(max_size=8)
names = st.sampled_from(["a", "b", "status", "limit", "timeout", "date", "a/b", "~", "имя", "10", "", "properties"])
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts
json_values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3), max_leaves=5
)
TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"]


def _schemas(inner, spoil):
    keywords = {
        "type": st.sampled_from(TYPES) | st.lists(st.sampled_from(TYPES), min_size=1, max_size=2, unique=True),
        "description": texts,
        "title": texts,
        "enum": st.lists(scalars, min_size=1, max_size=3),
        "default": json_values,
        "examples": st.lists(scalars, max_size=2),
        "nullable": st.booleans(),
        "minimum": st.integers(0, 9),
        "maximum": st.integers(0, 99),
        "format": st.sampled_from(["date", "uri"]),
        "pattern": st.sampled_from(["^a+$", r"\p{L}"]),
        "$ref": st.sampled_from(["#/$defs/a", "#/$defs/b", "#", "#/properties/a"]),
        "required": st.lists(names, max_size=2, unique=True),
        "properties": st.dictionaries(names, inner, max_size=3),
        "items": inner,
        "anyOf": st.lists(inner | st.just({"type": "null"}), min_size=1, max_size=2),
        "oneOf": st.lists(inner, min_size=1, max_size=2),
        "allOf": st.lists(inner, min_size=1, max_size=2),
        "additionalProperties": st.booleans(),
    }
    pairs = st.sampled_from([*keywords, "type", "type", "description"]).flatmap(
        lambda key: st.tuples(st.just(key), spoil(keywords[key]))
    )
    return st.lists(pairs, max_size=5).map(dict)


def _tools(spoil):
    leaves = st.sampled_from([{"type": "string"}, {"type": "integer"}, {}])
    schemas = spoil(_schemas(spoil(_schemas(leaves, spoil)), spoil))
    members = st.dictionaries(names, schemas, max_size=3)
    root = st.fixed_dictionaries(
        {"type": st.just("object"), "properties": members},
        optional={"required": st.lists(names, max_size=2, unique=True), "$defs": members},
    )
    annotations = st.fixed_dictionaries({}, optional={"readOnlyHint": spoil(st.booleans()), "title": spoil(texts)})
    return st.fixed_dictionaries(
        {"name": spoil(st.sampled_from(["list_orders", "search_orders", "delete_order"])), "inputSchema": spoil(root)},
        optional={"title": spoil(texts), "description": spoil(texts), "annotations": spoil(annotations)}
        | {"outputSchema": spoil(root), "x-vendor": json_values},
    ).map(lambda raw: json.loads(json.dumps(raw)))  # as parsed JSON, with no object in two places


tools = _tools(lambda right: right)
broken_tools = _tools(lambda right: st.integers(0, 5).flatmap(lambda roll: right if roll else json_values))
