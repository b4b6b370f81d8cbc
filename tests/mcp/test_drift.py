from editor.core.tool import Tool
from editor.mcp.drift import drift
from tests.support.builders import text, tool


def returning(name):
    return Tool(tool(outputSchema={"type": "object", "properties": {name: text()}, "required": [name]}))


def test_a_promised_result_field_that_the_server_lacks_is_named():
    assert list(drift(returning("text"), returning("content"), {})) == ["the server's result has no field text"]
    assert list(drift(returning("text"), returning("text"), {})) == []
