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
from editor.mcp.front import Log, front_server, servable, serve_on_stdio

_ACCEPTED = Message(
    "Rehearsal: the call to {name} is valid, but nothing was done, and any data here is a made-up sample."
)


async def rehearse(catalog: Toolset, log: Log) -> None:
    toolset = servable(catalog, log)
    samples = {tool.name: _sample_result(tool) for tool in toolset.tools}
    # Clients refuse a result that fails the output schema, so where no sample passes it, none is promised.
    toolset = toolset.with_tools(
        Tool({key: value for key, value in tool.raw.items() if key != "outputSchema" or samples[tool.name] is not None})
        for tool in toolset.tools
    )

    async def answer(context: Any, tool: Tool, arguments: JsonObject) -> types.CallToolResult:
        log(f"Accepted a call to {tool.name}: {shortened(inline(redacted(arguments)), 500)}")
        sample, text = samples[tool.name], _ACCEPTED.format(name=tool.name).text(catalog_language(toolset))
        if sample is None:
            return types.CallToolResult(content=[types.TextContent(text=text)])
        return types.CallToolResult(
            content=[types.TextContent(text=f"{text}\n{inline(sample)}")], structured_content=sample
        )

    await serve_on_stdio(front_server(toolset, answer, log))


def _sample_result(tool: Tool) -> Json:
    if isinstance(schema := tool.raw.get("outputSchema"), dict):
        for optional_too in (True, False):
            with suppress(UndecidedError):
                if not errors_in(sample := sample_of(schema, optional_too=optional_too), schema):
                    return sample
    return None
