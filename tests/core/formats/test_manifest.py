import json

import pytest
from hypothesis import given
from mcp.types import ListToolsResult

from editor.core.formats import mcp
from editor.core.jsondoc.codec import same
from editor.core.parsing import read_text
from editor.core.toolset import Toolset
from tests.support.builders import tool, toolset
from tests.support.strategies import broken_tools, tools


@given(tools)
def test_import_then_export_changes_nothing(raw):
    export = mcp.export(read_text(json.dumps({"tools": [raw]})).toolset)
    assert same(json.loads(export.text)["tools"], [raw])


@given(broken_tools)
def test_whatever_is_exported_the_sdk_parses(raw):
    export = mcp.export(toolset(raw))
    assert export.refusals or ListToolsResult.model_validate_json(export.text).tools[0].name == raw["name"]


def test_only_optional_mcp_nulls_are_left_out_and_reported():
    export = mcp.export(toolset(tool(title=None, own=None, annotations={"readOnlyHint": None, "own": None})))
    assert json.loads(export.text)["tools"] == [tool(own=None, annotations={"own": None})]
    assert [notice.split("`")[1] for notice in export.notices] == ["title", "annotations.readOnlyHint"]


@pytest.mark.parametrize(
    "raw", [tool(inputSchema={}), tool(name=""), tool(properties={"a": True}), tool(icons=[{}]), tool(title=5)]
)
def test_what_mcp_refuses_blocks_the_export(raw):
    export = mcp.export(toolset(tool(), raw))
    assert (export.text, [refusal.tool for refusal in export.refusals]) == ("", [1])


def test_an_unusual_name_does_not_block_it():
    assert json.loads(mcp.export(toolset(tool("Найти заказ"))).text)["tools"][0]["name"] == "Найти заказ"


def test_the_server_and_foreign_metadata_come_back():
    catalog = Toolset([], "shop", "Amounts are in cents.", {"ttlMs": 5, "_meta": {"com.example/x": 1}})
    first = mcp.export(catalog).text
    again = read_text(first, "file-stem").toolset
    assert (again.server, again.instructions, again.envelope["ttlMs"]) == ("shop", "Amounts are in cents.", 5)
    assert mcp.export(again).text == first
