import json

import pytest
from jsonschema import Draft202012Validator

from editor.core.clients.breaches import breaches
from editor.core.clients.table import all_clients
from editor.core.formats.registry import FORMATS
from editor.core.jsondoc.edits import edited
from editor.core.schema.walk import subschemas
from tests.support.builders import text, tool, toolset

ADDRESS = {"type": "object", "description": "An address.", "properties": {"city": text()}, "required": ["city"]}


def taking(schema, **definitions):
    raw = tool(properties={"a": schema}, required=["a"])
    raw["inputSchema"] |= {"additionalProperties": False} | ({"$defs": definitions} if definitions else {})
    return raw


def broken(client, *raws):
    catalog = toolset(*raws)
    return list(breaches(catalog.tools[-1], catalog, all_clients()[client]))


def strict_schema(name, raw):
    export = FORMATS[name].export(toolset(raw), True)
    assert (export.refusals, [notice for notice in export.notices if "from reports" in notice]) == ([], [])
    (sent,) = json.loads(export.text)
    return sent["input_schema"] if name == "anthropic" else sent["function"]["parameters"]


@pytest.mark.parametrize(
    ("client", "schema", "limit", "severity"),
    [
        ("openai", {"type": ["array", "null"]}, "arrays_without_items", "warning"),
        ("openai", text(pattern=r"^[\p{L} ]+$"), "pattern_constructs", "warning"),
        ("openai", text(pattern=r"\\(?<!a)b"), "pattern_constructs", "warning"),
        ("openai-strict", {"$ref": "#/$defs/name", "description": "Who."}, "crowded_references", "error"),
        ("openai-strict", {"type": "array", "items": {}}, "untyped_values", "warning"),
        ("openai-strict", {"type": "array", "items": text(), "uniqueItems": True}, "uniqueness_and_names", "warning"),
        ("anthropic-strict", {"enum": ["a", 1]}, "untyped_values", "error"),
        ("gemini", text(enum=["a", ""]), "empty_enum_values", "warning"),
    ],
)
def test_a_limit_is_found_and_each_fix_settles_it(client, schema, limit, severity):
    raw = taking(schema, name=text())
    (hint,) = broken(client, raw)
    assert (hint.details["limit"], hint.severity, bool(hint.fixes)) == (limit, severity, True)
    assert [broken(client, edited(raw, fix.edits)) for fix in hint.fixes] == [[]] * len(hint.fixes)


@pytest.mark.parametrize("pattern", [r"\(?=a", r"[(?=]", r"\\p{2}", r"(?<year>\d+)(?:x)"])
def test_a_pattern_that_only_looks_refused_passes(pattern):
    assert broken("openai", taking(text(pattern=pattern))) == []


def test_gigachat_needs_an_objects_fields():
    (hint,) = broken("gigachat", taking({"type": "object"}))
    assert (hint.severity, broken("gigachat", taking(ADDRESS))) == ("warning", [])


def test_vscode_groups_many_tools_and_omits_an_invalid_one():
    (many,) = broken("vscode", *(tool(f"t{n}") for n in range(129)))
    (invalid,) = broken("vscode", taking({"type": "str"}))
    assert (many.severity, invalid.severity, "leaves this tool out" in invalid.message.text()) == (
        "warning",
        "error",
        True,
    )


def test_codex_takes_names_of_128_characters():
    assert [len(broken("codex", tool("x" * length))) for length in (100, 128)] == [0, 1]


@pytest.mark.parametrize("name", ["openai", "anthropic"])
def test_an_array_of_anything_is_exported_strictly_with_types(name):
    raw = taking({"type": "array", "items": {}})
    schema = strict_schema(name, raw)
    assert all("type" in node or "anyOf" in node for _, node in subschemas(schema))
    assert Draft202012Validator(schema).is_valid({"a": ["x", 1, None]})
    assert "now takes only" in " ".join(FORMATS[name].export(toolset(raw), True).notices)


def test_a_described_reference_is_inlined_and_keeps_its_own_description():
    schema = strict_schema("openai", taking({"$ref": "#/$defs/address", "description": "Where to."}, address=ADDRESS))
    assert schema["properties"]["a"] == ADDRESS | {"description": "Where to.", "additionalProperties": False}
    assert "$defs" not in schema


def test_a_recursive_reference_ends_and_stands_alone():
    link = {"$ref": "#/$defs/step", "description": "The next."}
    schema = strict_schema("openai", taking(link, step={"type": "object", "properties": {"next": dict(link)}}))
    accepts = Draft202012Validator(schema).is_valid
    assert all(len(node) == 1 for _, node in subschemas(schema) if "$ref" in node)
    assert (accepts({"a": {"next": {"next": None}}}), accepts({"a": {"next": {"next": 1}}})) == (True, False)


def test_inlining_does_not_grow_without_end():
    def level(n):
        return {"type": "object", "properties": {k: {"$ref": f"#/$defs/d{n + 1}", "title": k} for k in "abcdef"}}

    raw = taking({"$ref": "#/$defs/d0", "title": "A"}, **{f"d{n}": level(n) for n in range(7)}, d7=text())
    assert len(subschemas(strict_schema("openai", raw))) < 5000


def test_property_names_move_into_the_description():
    schema = strict_schema("openai", taking(ADDRESS | {"propertyNames": {"maxLength": 9}}))["properties"]["a"]
    assert ("propertyNames" in schema, "propertyNames" in schema["description"]) == (False, True)
