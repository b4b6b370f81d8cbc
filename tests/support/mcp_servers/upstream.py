"""A small MCP server on the official SDK. `python upstream.py FOLDER [PORT]` serves stdio, or HTTP on that port.

It lists FOLDER/tools.json, one tool a page, and notes what it is asked in FOLDER/calls.
"""

import json
import os
import sys
from pathlib import Path

import anyio
import uvicorn
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

FOLDER = Path(sys.argv[1])


def note(text):
    with (FOLDER / "calls").open("a") as calls:
        print(text, file=calls)


async def list_tools(context, params):
    tools, place = json.loads((FOLDER / "tools.json").read_text()), int(params.cursor or 0) if params else 0
    return types.ListToolsResult(tools=[tools[place]], next_cursor=str(place + 1) if tools[place + 1 :] else None)


async def call_tool(context, params):
    note(params.name)
    while params.name == "hold" and not (FOLDER / "release").exists():
        await anyio.sleep(0.02)
    if params.name == "wait":
        await context.session.report_progress(1, 2, "half")
        try:
            await anyio.sleep(60)
        finally:
            note("cancelled")
    return types.CallToolResult(content=[types.TextContent(text=json.dumps([params.name, params.arguments]))])


async def list_resources(context, params):
    return types.ListResourcesResult(resources=[types.Resource(name="guide", uri="shop://guide")])


async def read_resource(context, params):
    return types.ReadResourceResult(contents=[types.TextResourceContents(uri=params.uri, text="The guide")])


async def list_prompts(context, params):
    return types.ListPromptsResult(prompts=[types.Prompt(name="greet")])


async def get_prompt(context, params):
    return types.GetPromptResult(messages=[types.PromptMessage(role="user", content=types.TextContent(text="Hello"))])


server = Server(
    "vendor",
    instructions="The vendor's instructions.",
    on_list_tools=list_tools,
    on_call_tool=call_tool,
    on_list_resources=list_resources,
    on_read_resource=read_resource,
    on_list_prompts=list_prompts,
    on_get_prompt=get_prompt,
)


async def on_stdio():
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())


def guarded(app):
    async def checked(scope, receive, send):
        if scope["type"] == "http" and dict(scope["headers"]).get(b"authorization") != b"Bearer sesame":
            await send({"type": "http.response.start", "status": 401, "headers": []})
            return await send({"type": "http.response.body"})
        return await app(scope, receive, send)

    return checked


(FOLDER / "pid").write_text(str(os.getpid()))
if sys.argv[2:]:
    uvicorn.run(guarded(server.streamable_http_app()), port=int(sys.argv[2]), log_level="error")
else:
    anyio.run(on_stdio)
