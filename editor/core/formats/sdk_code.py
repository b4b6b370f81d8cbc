"""The tools as code for the official MCP SDKs: a server that lists them, with the calls left to write."""

import re
from string import Template

from editor.core.formats.export import Export, Format, Refusal, not_carried
from editor.core.formats.mcp import served_tools
from editor.core.formats.output_schemas import has_non_object_output
from editor.core.hints.mcp_refusals import OPTIONAL_FIELDS
from editor.core.i18n import gettext_noop
from editor.core.jsondoc.codec import inline, pretty
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.toolset import Toolset

_FIELDS = ("name", "inputSchema", *OPTIONAL_FIELDS)
_PYTHON_NAMES = {"inputSchema": "input_schema", "outputSchema": "output_schema", "_meta": "meta"}
_WIDTH = 100

_PYTHON = Template("""\
# Needs: pip install "mcp>=2.4"
import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

TOOLS = [
$tools]


async def list_tools(context, params):
$older_clients    return types.ListToolsResult(tools=TOOLS)


async def call_tool(context, params):
    # Put your code here. The SDK has checked neither params.name nor params.arguments.
    text = f"Error: {params.name} is not implemented."
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=True)


server = Server(
    $server,
    instructions=$instructions,
    on_list_tools=list_tools,
    on_call_tool=call_tool,
)


async def main():
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())


if __name__ == "__main__":
    anyio.run(main)
""")
_PYTHON_FOR_OLDER_CLIENTS = """\
    if context.protocol_version < "2026-07-28":
        # These clients refuse the whole list if an output schema is not an object.
        tools = [tool.model_copy() for tool in TOOLS]
        for tool in tools:
            if tool.output_schema and tool.output_schema.get("type") != "object":
                tool.output_schema = None
        return types.ListToolsResult(tools=tools)
"""
_TYPESCRIPT = Template("""\
// Needs: npm install @modelcontextprotocol/server
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";

const tools = $tools as Tool[];

async function callTool(name: string, args: Record<string, unknown>): Promise<CallToolResult> {
  // Put your code here. The SDK has checked neither the name nor the arguments.
  return { content: [{ type: "text", text: "Error: " + name + " is not implemented." }], isError: true };
}

async function main() {
  // Imported here, so that this file compiles both as CommonJS and as an ES module.
  const { McpServer } = await import("@modelcontextprotocol/server");
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");

  serveStdio(() => {
    const mcp = new McpServer({ name: $server, version: "1.0.0" }, $options);
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler("tools/list", async () => ({ tools }));
    mcp.server.setRequestHandler("tools/call", async ({ params }) => {
      const result = await callTool(params.name, params.arguments ?? {});
      const tool = tools.find(({ name }) => name === params.name);
      // Fits the result to the client's version of MCP.
      return mcp.server.projectCallToolResult(result, tool?.outputSchema);
    });
    return mcp;
  });
}

void main();
""")


def python(toolset: Toolset) -> Export:
    tools, notices, refusals = _declared(toolset)
    declarations = (
        "    types.Tool(\n"
        + "".join(f"        {_PYTHON_NAMES.get(key, key)}={_literal(value, ' ' * 8)},\n" for key, value in tool.items())
        + "    ),\n"
        for tool in tools
    )
    server, instructions = _literal(toolset.server or "tools", ""), _literal(toolset.instructions or None, "    ")
    older_clients = _PYTHON_FOR_OLDER_CLIENTS if any(map(has_non_object_output, tools)) else ""
    head, tail = _PYTHON.template.split("$tools")
    tail = Template(tail).substitute(server=server, instructions=instructions, older_clients=older_clients)
    # One join, because each further copy of a large catalog takes as much memory again.
    text = "".join([head, *declarations, tail])
    return Export("" if refusals else text, notices, refusals)


def typescript(toolset: Toolset) -> Export:
    tools, notices, refusals = _declared(toolset)
    # Written plainly in an object literal, this key would set the prototype.
    literal = re.sub(r'^( *)"__proto__":', r'\1["__proto__"]:', pretty(tools), flags=re.M)
    options = inline({"instructions": toolset.instructions} if toolset.instructions else {})
    text = _TYPESCRIPT.substitute(tools=literal, server=pretty(toolset.server or "tools"), options=options)
    return Export("" if refusals else text, notices, refusals)


def _declared(toolset: Toolset) -> tuple[list[JsonObject], list[str], list[Refusal]]:
    tools, notices, refusals = served_tools(toolset)
    known = [{key: value for key, value in tool.items() if key in _FIELDS} for tool in tools]
    if refusals:
        return [], [], refusals
    return known, notices + not_carried(toolset, (*_FIELDS, "instructions")), []


def _literal(value: Json, indent: str) -> str:
    """The value as Python source, wrapped where it would not fit on a line."""
    inner = indent + "    "
    if len(short := repr(value)) + len(inner) <= _WIDTH or not value or not isinstance(value, str | list | dict):
        return short
    if isinstance(value, str):
        pieces = re.findall(r"[^\n]{0,80}\n|[^\n]{1,80}(?: |\Z)|[^\n]{1,80}", value)
        return "(\n" + "".join(f"{inner}{piece!r}\n" for piece in pieces) + f"{indent})"
    if isinstance(value, list):
        return "[\n" + "".join(f"{inner}{_literal(member, inner)},\n" for member in value) + f"{indent}]"
    return (
        "{\n"
        + "".join(f"{inner}{key!r}: {_literal(member, inner)},\n" for key, member in value.items())
        + f"{indent}}}"
    )


_IN_PYTHON = gettext_noop("Declarations for the `mcp` package, in a server that runs.")
_IN_TYPESCRIPT = gettext_noop("Declarations for the official SDK, in a server that runs.")
FORMATS = [
    Format("python", "Python SDK", _IN_PYTHON, python, suffix="py", media_type="text/plain", rank=3),
    Format("typescript", "TypeScript SDK", _IN_TYPESCRIPT, typescript, suffix="ts", media_type="text/plain", rank=3),
]
