import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.core.jsondoc.edits import edited
from editor.core.lint.engine import check_catalog
from editor.core.preview.harmony import namespace_text
from editor.core.preview.views import all_views, catalog_text, preview
from editor.core.tokens import count_tokens
from editor.core.tool import Tool
from editor.core.toolset import Targets, Toolset
from tests.support import harmony_oracle
from tests.support.builders import number, text, tool
from tests.support.strategies import broken_tools, json_values, texts, tools

LIMIT = tool(properties={"limit": number("Rows.", minimum=1, maximum=50, default=10)})
harmony_schemas = st.recursive(
    st.just({}),
    lambda inner: st.fixed_dictionaries(
        {},
        optional={
            "type": st.sampled_from(["object", "object", "array", "string", "integer", ["string", "null"], []]),
            "properties": st.dictionaries(st.sampled_from("abc"), inner),
            "required": st.just(["a"]),
            "items": inner,
            "oneOf": st.lists(inner, max_size=3),
            "enum": st.lists(st.sampled_from(["x", 'q"', 1]), max_size=2),
            "default": json_values,
            "description": st.sampled_from(["One", "Two\nlines", ""]),
            "title": texts,
            "examples": st.lists(json_values, max_size=2),
            "nullable": st.booleans(),
        },
    ),
    max_leaves=8,
)


def seen(view, raw, server="shop"):
    catalog = Toolset([Tool(raw)], server)
    return preview(catalog.tools[0], catalog, all_views()[view])


def limits(client, *raws):
    findings = check_catalog(Toolset(map(Tool, raws), "shop", targets=Targets((client,))))
    return [(f.hint.details["limit"], f.severity) for found in findings for f in found if f.rule == "client-limit"]


@settings(max_examples=400)
@given(tools | st.builds(lambda s, d: tool("t", d, {"p": s}), harmony_schemas, texts))
def test_harmony_equals_the_real_renderer(raw):
    assert namespace_text([Tool(raw)]) == harmony_oracle.rendered([raw])


@given(texts)
def test_token_counts_equal_harmonys(sample):
    assert count_tokens(sample) == len(harmony_oracle.encoding().encode(sample))


@given(broken_tools, st.sampled_from(list(all_views())))
def test_every_view_shows_any_tool_and_leaves_it_as_it_was(raw, view):
    before = json.dumps(raw)
    catalog_text(Toolset([Tool(raw)]), all_views()[view])
    assert all(edited(raw, loss.fix.edits) != raw for loss in seen(view, raw).losses if loss.fix)
    assert json.dumps(raw) == before


@pytest.mark.parametrize(
    ("view", "name", "sent"),
    [
        ("claude-code", "orders.list", "mcp__shop__orders_list"),
        ("codex", "list-orders", "mcp__shop__list_orders"),
        ("vscode", "x" * 70, "mcp_shop_" + "x" * 55),
        ("gemini-cli", "x" * 70, "mcp_shop_" + "x" * 21 + "..." + "x" * 30),
    ],
)
def test_the_name_that_the_model_gets(view, name, sent):
    assert f'"name": "{sent}"' in seen(view, tool(name)).text


def test_a_loss_is_told_beside_the_view_and_its_fix_settles():
    shown = seen("codex", LIMIT)
    (loss,) = shown.losses
    assert ("maximum" in shown.text, loss.subject) == (False, "limit")
    mended = seen("codex", edited(LIMIT, loss.fix.edits))
    assert ("Rows. At least 1, at most 50, default: 10." in mended.text, mended.losses[0].fix) == (True, None)


def test_harmony_hides_what_any_of_holds():
    raw = tool(properties={"sort": {"anyOf": [{"type": "string", "enum": ["new"]}, {"type": "null"}]}})
    (loss,) = seen("harmony", raw).losses
    assert 'One of "new".' in seen("harmony", edited(raw, loss.fix.edits)).text


def test_codex_drops_every_description_from_a_large_schema():
    raw = tool(properties={"a": text("Long. " * 900), "b": text("Short.")})
    assert ("Short." in seen("codex", raw).text, limits("codex", raw)) == (False, [("schema_bytes", "warning")])


@pytest.mark.parametrize(
    ("client", "raws", "found"),
    [
        ("openai", [tool("x" * 65)], [("name_pattern", "error")]),
        ("anthropic", [tool("x" * 65)], []),
        ("openai", [tool(f"t{n}") for n in range(130)], [("tool_count", "warning")]),
        ("gemini", [tool("1st")], [("name_pattern", "error")]),
        ("claude-code", [tool(description="x" * 4097)], [("description_length", "warning")]),
        ("claude-code", [tool("a.b"), tool("a_b")], [("name_clash", "warning")] * 2),
        ("cursor", [tool("x" * 57)], [("server_and_name_length", "warning")]),
        ("openai-strict", [LIMIT], [("open_objects", "error"), ("optional_properties", "error")]),
        ("anthropic-strict", [LIMIT], [("open_objects", "error"), ("bounds", "error")]),
        (
            "anthropic-strict",
            [tool(properties={"a": {"$ref": "#"}})],
            [("open_objects", "error"), ("recursion", "error")],
        ),
    ],
)
def test_limits_and_their_gravity(client, raws, found):
    assert limits(client, *raws) == found
