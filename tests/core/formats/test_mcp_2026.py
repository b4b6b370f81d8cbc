import json
import runpy

import anyio
import pytest
from mcp import Client
from mcp.shared.inbound import find_invalid_x_mcp_header

from editor.core.formats.registry import FORMATS
from editor.core.parsing import read_text
from tests.support.builders import fixed, hints, number, text, tool, toolset

LIST = {"type": "array", "items": text()}


def header(name, **keywords):
    return text(**keywords) | {"x-mcp-header": name}


@pytest.mark.parametrize("schema", [LIST, text(), {"anyOf": [LIST, {"type": "null"}]}])
@pytest.mark.parametrize("rest", [{}, {"_meta": {"com.example/a": 1}}])
def test_any_output_is_no_error_and_comes_back_from_the_manifest(schema, rest):
    raw = tool(outputSchema=schema, **rest)
    export = FORMATS["mcp"].export(toolset(raw))
    assert (hints("schema-invalid", raw), "outputSchema" in json.loads(export.text)["tools"][0]) == ([], False)
    assert "2026-07-28" in export.notices[0]
    again = read_text(export.text).toolset
    assert (again.tools[0].raw, FORMATS["mcp"].export(again).text) == (raw, export.text)


@pytest.mark.parametrize(("mode", "served"), [("auto", LIST), ("legacy", None)])
def test_generated_python_serves_an_array_output_to_new_clients_only(tmp_path, mode, served):
    (tmp_path / "server.py").write_text(FORMATS["python"].export(toolset(tool(outputSchema=LIST))).text)

    async def listed():
        async with Client(runpy.run_path(str(tmp_path / "server.py"))["server"], mode=mode) as client:
            return (await client.list_tools()).tools

    assert anyio.run(listed)[0].output_schema == served


@pytest.mark.parametrize(
    ("properties", "is_bad"),
    [
        ({"a": header("Region"), "b": {"type": "object", "properties": {"items": header("Zone")}}}, False),
        ({"a": header("")}, True),
        ({"a": header("My Region")}, True),
        ({"a": header(True)}, True),
        ({"a": number(type="number") | {"x-mcp-header": "N"}}, True),
        ({"a": header("A", type=["string", "null"])}, True),
        ({"a": header("Region"), "b": header("region")}, True),
        ({"a": {"type": "array", "items": header("A")}}, True),
    ],
)
def test_a_header_gets_a_hint_just_where_the_sdk_drops_the_tool(properties, is_bad):
    raw = tool(properties=properties)
    found = hints("schema-invalid", raw), find_invalid_x_mcp_header(raw["inputSchema"])
    assert [bool(each) for each in (*found, FORMATS["mcp"].export(toolset(raw)).notices)] == [is_bad] * 3
    assert not is_bad or find_invalid_x_mcp_header(fixed("schema-invalid", raw)["inputSchema"]) is None


@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
def test_two_tools_of_one_name_are_refused_or_noticed(format):
    export = format.export(toolset(tool(), tool()))
    assert export.refusals or any("More than one tool is named `get_order`" in notice for notice in export.notices)
