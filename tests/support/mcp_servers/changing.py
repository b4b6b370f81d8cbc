"""A server of 2026 on the official SDK. A call to `old` renames that tool to `new`, and tells those who listen."""

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

bus, names = InMemorySubscriptionBus(), ["old"]


async def list_tools(context, params):
    return types.ListToolsResult(tools=[types.Tool(name=name, input_schema={"type": "object"}) for name in names])


async def call_tool(context, params):
    names[:] = ["new"]
    await bus.publish(ToolsListChanged())
    return types.CallToolResult(content=[], structured_content=[1, 2])


async def main():
    server = Server(
        "changing", on_list_tools=list_tools, on_call_tool=call_tool, on_subscriptions_listen=ListenHandler(bus)
    )
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())


anyio.run(main)
