"""A catalog's tools with no server behind them."""

from contextlib import suppress
from typing import Any

from mcp import types

from editor.core.calls.error_word import catalog_language
from editor.core.calls.patterns import UndecidedError
from editor.core.calls.samples import sample_of
from editor.core.calls.validation import errors_in
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.text.quoting import shortened
from editor.core.text.secrets import redacted
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.mcp.catalog_server import Log, catalog_server, serve_on_stdio, without_refused_tools

_ACCEPTED = Message(
    "Rehearsal: the call to {name} is valid, but nothing was done, and any data here is a made-up sample."
)
_LOGGED_CHARACTERS = 500


async def rehearse(catalog: Toolset, log: Log) -> None:
    toolset = without_refused_tools(catalog, log)
    samples = {tool.name: _sample_result(tool) for tool in toolset.tools}
    # Clients refuse a result that fails the output schema, so where no sample passes it, none is promised.
    toolset = toolset.with_tools(
        _without_output_schema(tool) if samples[tool.name] is None else tool for tool in toolset.tools
    )

    async def handle_call(context: Any, tool: Tool, arguments: JsonObject) -> types.CallToolResult:
        log(f"Accepted a call to {tool.name}: {shortened(inline(redacted(arguments)), _LOGGED_CHARACTERS)}")
        sample = samples[tool.name]
        text = _ACCEPTED.format(name=tool.name).text(catalog_language(toolset))
        if sample is None:
            return types.CallToolResult(content=[types.TextContent(text=text)])
        return types.CallToolResult(
            content=[types.TextContent(text=f"{text}\n{inline(sample)}")], structured_content=sample
        )

    await serve_on_stdio(catalog_server(toolset, handle_call, log))


def _without_output_schema(tool: Tool) -> Tool:
    return Tool({key: value for key, value in tool.raw.items() if key != "outputSchema"})


def _sample_result(tool: Tool) -> Json:
    """Returns a made-up result that passes the tool's output schema, or None."""
    if isinstance(schema := tool.raw.get("outputSchema"), dict):
        for optional_too in (True, False):
            with suppress(UndecidedError):
                if not errors_in(sample := sample_of(schema, optional_too=optional_too), schema):
                    return sample
    return None
