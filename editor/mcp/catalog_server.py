"""The MCP server behind both `proxy` and `rehearse`. It lists a catalog's tools and checks each call."""

from collections.abc import Awaitable, Callable
from typing import Any

from mcp import types
from mcp.server import NotificationOptions, Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

from editor.core.calls.check import call_error
from editor.core.formats.mcp import served_tools
from editor.core.formats.output_schemas import FIRST_VERSION_WITH_ANY_OUTPUT, for_older_clients
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import JsonObject
from editor.core.renames.upstream import members_of
from editor.core.tool import Tool
from editor.core.toolset import Toolset

Log = Callable[[str], None]
CallHandler = Callable[[Any, Tool, JsonObject], Awaitable[types.CallToolResult]]

# Gemini CLI adds this to every tool's schema to order its own calls, and then sends it to the server.
_GEMINI_ARGUMENT = "wait_for_previous"


class ServedCatalog:
    """The tools that a server shows now. They can be replaced while it runs."""

    def __init__(self, toolset: Toolset) -> None:
        self.toolset = toolset
        self.on_change: list[Callable[[], None]] = []
        """Called as soon as the toolset is replaced, before any request can see the new one."""
        self.bus = InMemorySubscriptionBus()
        """Reaches the clients of 2026 and later, which ask to hear of changes."""
        self.legacy_session: Any = None
        """A client that began with `initialize`. It is told without asking."""

    async def replace(self, toolset: Toolset) -> None:
        self.toolset = toolset
        for callback in self.on_change:
            callback()
        await self.bus.publish(ToolsListChanged())
        if self.legacy_session:
            await self.legacy_session.send_tool_list_changed()


def without_refused_tools(toolset: Toolset, log: Log) -> Toolset:
    """Leaves out and logs the tools that MCP refuses, since one of them would fail the whole list."""
    kept: dict[str, Tool] = {}
    for place, tool in enumerate(toolset.tools, 1):
        raws, _, refusals = served_tools(Toolset([tool]))
        if refusals:
            log(f"Left out {tool.name or f'tool {place}'}: {refusals[0].hint.message.text()}")
        elif tool.name in kept:
            log(f"Left out {tool.name}: Its name is taken.")
        else:
            kept[tool.name] = Tool(raws[0])
    return toolset.with_tools(kept.values())


def text_result(text: str, *, is_error: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)


def catalog_server(
    catalog: ServedCatalog,
    handle_call: CallHandler,
    log: Log,
    as_listed: Callable[[Tool], JsonObject] = lambda tool: tool.raw,
) -> Server[Any]:
    """Builds a server that answers a bad call with a call error, and passes a valid one to `handle_call`."""

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        raws = [as_listed(tool) for tool in catalog.toolset.tools]
        if context.protocol_version < FIRST_VERSION_WITH_ANY_OUTPUT:
            raws = [for_older_clients(raw) for raw in raws]
        # All on one page, because some clients read only the first.
        return types.ListToolsResult(tools=[types.Tool.model_validate(raw) for raw in raws])

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        toolset, arguments = catalog.toolset, params.arguments or {}
        tool = toolset.tool_named(params.name) if params.name in toolset.names else None
        if tool:
            arguments = _without_gemini_argument(tool, arguments)
        if message := call_error(toolset, params.name, arguments):
            log(f"Refused a call to {tool.name if tool else 'an unknown tool'}. {message}")
            return text_result(message, is_error=True)
        result = await handle_call(context, toolset.tool_named(params.name), arguments)
        return _for_older_client(result) if context.protocol_version < FIRST_VERSION_WITH_ANY_OUTPUT else result

    async def on_initialized(context: Any, params: Any) -> None:
        catalog.legacy_session = context.session

    server: Server[Any] = Server(
        catalog.toolset.server or "toolbrief",
        instructions=catalog.toolset.instructions or None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_subscriptions_listen=ListenHandler(catalog.bus),
    )
    server.add_notification_handler("notifications/initialized", types.NotificationParams, on_initialized)
    catalog.on_change.append(lambda: setattr(server, "instructions", catalog.toolset.instructions or None))
    return server


def _for_older_client(result: types.CallToolResult) -> types.CallToolResult:
    """Such a client takes only an object as structured content, so it gets any other value as text."""
    data = result.structured_content
    if data is None or isinstance(data, dict):
        return result
    content = result.content or [types.TextContent(text=inline(data))]
    return result.model_copy(update={"content": content, "structured_content": None})


def _without_gemini_argument(tool: Tool, arguments: JsonObject) -> JsonObject:
    if not isinstance(arguments.get(_GEMINI_ARGUMENT), bool) or _GEMINI_ARGUMENT in members_of(
        tool.schema, tool.schema
    ):
        return arguments
    return {name: value for name, value in arguments.items() if name != _GEMINI_ARGUMENT}


async def serve_on_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options(NotificationOptions(tools_changed=True)))
