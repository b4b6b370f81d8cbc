"""A catalog's tools with no server behind them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from mcp import types

from editor.core.caching import memoized
from editor.core.calls.error_word import catalog_language
from editor.core.calls.patterns import UndecidedError
from editor.core.calls.samples import sample_of
from editor.core.calls.validation import errors_in
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.text.quoting import shortened
from editor.core.text.secrets import redacted
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.mcp.catalog_server import Log, ServedCatalog, catalog_server, serve_on_stdio, text_result

_ACCEPTED = Message(
    "Rehearsal: the call to {name} is valid, but nothing was done, and any data here is a made-up sample."
)
# Some clients show a model only the structured content, so the warning stands there too, under this key.
_MARK = "_rehearsal"
_LOGGED_CHARACTERS = 500


class _Sample(NamedTuple):
    """A made-up result, and an output schema that accepts it with the mark."""

    data: Json
    schema: JsonObject


async def rehearse(catalog: ServedCatalog, log: Log) -> None:
    def as_listed(tool: Tool) -> JsonObject:
        if sample := _samples(catalog.toolset)[tool.name]:
            return tool.raw | {"outputSchema": sample.schema}
        # Clients refuse a result that fails the output schema, so where no sample passes it, none is promised.
        return {key: value for key, value in tool.raw.items() if key != "outputSchema"}

    async def handle_call(context: Any, tool: Tool, arguments: JsonObject) -> types.CallToolResult:
        log(f"Accepted a call to {tool.name}: {shortened(inline(redacted(arguments)), _LOGGED_CHARACTERS)}")
        warning = _warning(catalog.toolset, tool)
        sample = _samples(catalog.toolset)[tool.name]
        if sample is None:
            return text_result(warning, is_error=False)
        return types.CallToolResult(
            content=[types.TextContent(text=f"{warning}\n{inline(sample.data)}")],
            structured_content=_marked(sample.data, warning),
        )

    await serve_on_stdio(catalog_server(catalog, handle_call, log, as_listed))


def _warning(toolset: Toolset, tool: Tool) -> str:
    return _ACCEPTED.format(name=tool.name).text(catalog_language(toolset))


@memoized
def _samples(toolset: Toolset) -> dict[str, _Sample | None]:
    return {tool.name: _sample_result(tool, _warning(toolset, tool)) for tool in toolset.tools}


def _marked(data: Json, warning: str) -> Json:
    """The warning comes first, where it survives a client that cuts a long result short."""
    if isinstance(data, dict):
        return {_MARK: warning} | {key: value for key, value in data.items() if key != _MARK}
    if isinstance(data, list):
        return [_marked(data[0], warning), *data[1:]] if data and isinstance(data[0], dict) else [warning, *data]
    return warning


def _sample_result(tool: Tool, warning: str) -> _Sample | None:
    for sample in _possible_samples(tool):
        with suppress(UndecidedError):
            if not errors_in(_marked(sample.data, warning), sample.schema):
                return sample
    return None


def _possible_samples(tool: Tool) -> Iterator[_Sample]:
    """The fullest first, and the tool's own output schema before one that is widened for the mark."""
    schema = tool.raw.get("outputSchema")
    if not isinstance(schema, dict):
        return
    widened = schema | {"properties": object_or_empty(schema.get("properties")) | {_MARK: {"type": "string"}}}
    for optional_too in (True, False):
        data = sample_of(schema, optional_too=optional_too)
        if isinstance(data, dict):
            yield _Sample(data, schema)
            yield _Sample(data, widened)
        elif isinstance(data, list):
            yield _Sample(data, schema)
            yield _Sample(data, schema | {"prefixItems": [{}]})
        elif isinstance(data, str):
            yield _Sample(data, schema)
