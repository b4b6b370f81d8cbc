"""The MCP server behind both `proxy` and `rehearse`. It lists a catalog's tools and checks each call."""

from collections.abc import Awaitable, Callable
from typing import Any

from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from editor.core.calls.check import call_error
from editor.core.formats.mcp import served_tools
from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool
from editor.core.toolset import Toolset

Log = Callable[[str], None]
CallHandler = Callable[[Any, Tool, JsonObject], Awaitable[types.CallToolResult]]


def without_refused_tools(toolset: Toolset, log: Log) -> Toolset:
    """Leaves out and logs the tools that MCP refuses, since one of them would fail the whole list."""
    kept: dict[str, Tool] = {}
    for tool in toolset.tools:
        raws, _, refusals = served_tools(Toolset([tool]))
        if refusals:
            log(f"Left out {tool.name or 'a tool'}: {refusals[0].hint.message.text()}")
        elif tool.name in kept:
            log(f"Left out {tool.name or 'a tool'}: Its name is taken.")
        else:
            kept[tool.name] = Tool(raws[0])
    return toolset.with_tools(kept.values())


def text_result(text: str, *, is_error: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)


def catalog_server(toolset: Toolset, handle_call: CallHandler, log: Log) -> Server[Any]:
    """Builds a server that answers a bad call with a call error, and passes a valid one to `handle_call`."""
    tools = {tool.name: tool for tool in toolset.tools}
    listed = [types.Tool.model_validate(tool.raw) for tool in toolset.tools]

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)  # Some clients read only the first page.

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if message := call_error(toolset, params.name, params.arguments):
            log(f"Refused a call to {params.name if params.name in tools else 'an unknown tool'}. {message}")
            return text_result(message, is_error=True)
        return await handle_call(context, tools[params.name], params.arguments or {})

    name, instructions = toolset.server or "toolbrief", toolset.instructions or None
    return Server(name, instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool)


async def serve_on_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())
