"""A catalog's tools in front of the real server."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server import Server

from editor.core.calls.check import error_text
from editor.core.calls.error_word import catalog_language
from editor.core.errors import InputError
from editor.core.i18n import Message
from editor.core.jsondoc.values import JsonObject
from editor.core.renames.upstream import records_in, still_needed, upstream_arguments
from editor.core.tool import Tool
from editor.mcp.catalog_server import Log, ServedCatalog, catalog_server, serve_on_stdio, text_result
from editor.mcp.child import Child
from editor.mcp.drift import drift
from editor.mcp.upstream import Source, Upstream

_SERVER_FAILED = Message("the server could not make this call: {why}")
_MAX_DRIFTS_SHOWN = 10


class Proxy:
    """Serves a catalog on stdio, and forwards valid calls to the upstream server under the names that it knows."""

    def __init__(self, catalog: ServedCatalog, source: Source, log: Log) -> None:
        self.catalog = catalog
        self.upstream = Upstream(source)
        self.log = log
        self.upstream_tools: list[Tool] = []
        self.records = records_in(catalog.toolset.envelope)
        self.tools_changed = anyio.Event()

    async def run(self, seconds: float) -> None:
        """Serves until the client leaves. `seconds` limits only the start-up."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._exit_on_signal)
            with anyio.fail_after(seconds) as start_up:
                async with self.upstream.connected(self._on_upstream_message):
                    await self._compare_with_upstream()
                    start_up.deadline = float("inf")
                    tasks.start_soon(self._compare_on_change)
                    self.catalog.on_change.append(self._compare)
                    server = catalog_server(self.catalog, self._forward, self.log)
                    self._pass_through(server)
                    await serve_on_stdio(server)
            tasks.cancel_scope.cancel()

    async def _forward(self, context: Any, tool: Tool, arguments: JsonObject) -> types.CallToolResult:
        record = self.records.get(tool.name, {})
        try:
            return await self.upstream.client.call_tool(
                record.get("tool", tool.name),
                upstream_arguments(arguments, record),
                progress_callback=context.session.report_progress if "progress_token" in (context.meta or {}) else None,
            )
        except MCPError as error:
            fault = _SERVER_FAILED.format(why=" ".join([str(error), self.upstream.source.fault]).strip())
            return text_result(error_text([fault], catalog_language(self.catalog.toolset)), is_error=True)

    async def _compare_with_upstream(self) -> None:
        self.upstream_tools = [Tool(raw) for raw in await self.upstream.raw_tools() if isinstance(raw, dict)]
        self._compare()

    def _compare(self) -> None:
        """Warns of tools that the server lacks or defines differently, and drops renames that it has adopted."""
        by_name = {tool.name: tool for tool in self.upstream_tools}
        self.records = records_in(self.catalog.toolset.envelope)
        for tool in self.catalog.toolset.tools:
            record = self.records.get(tool.name, {})
            upstream_name = record.get("tool", tool.name)
            upstream_tool = by_name.get(upstream_name) or by_name.get(tool.name)
            if upstream_tool is None:
                self.log(f"Warning: the server has no tool {upstream_name}, so calls to {tool.name} will fail.")
                continue
            self.records[tool.name] = still_needed(record, tool, upstream_tool)
            if faults := list(drift(tool, upstream_tool, self.records[tool.name])):
                self.log(f"Warning: the schema of {tool.name} has drifted: {'; '.join(faults[:_MAX_DRIFTS_SHOWN])}.")

    async def _on_upstream_message(self, message: Any) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self.tools_changed.set()

    async def _compare_on_change(self) -> None:
        while True:
            await self.tools_changed.wait()
            self.tools_changed = anyio.Event()
            with suppress(MCPError, InputError):
                await self._compare_with_upstream()

    def _pass_through(self, server: Server[Any]) -> None:
        """Forwards requests for resources, prompts and completions unchanged, if the upstream server offers them."""
        client = self.upstream.client
        offered = client.server_capabilities
        paged = types.PaginatedRequestParams

        def forward(method: str, params_type: Any, send: Callable[[Any], Any]) -> None:
            server.add_request_handler(method, params_type, lambda context, params: send(params))

        def complete(params: Any) -> Any:
            context_arguments = params.context.arguments if params.context else None
            return client.complete(params.ref, params.argument.model_dump(), context_arguments)

        if offered.resources is not None:
            forward("resources/list", paged, lambda p: client.list_resources(cursor=p.cursor))
            forward("resources/templates/list", paged, lambda p: client.list_resource_templates(cursor=p.cursor))
            forward("resources/read", types.ReadResourceRequestParams, lambda p: client.read_resource(p.uri))
        if offered.prompts is not None:
            forward("prompts/list", paged, lambda p: client.list_prompts(cursor=p.cursor))
            forward("prompts/get", types.GetPromptRequestParams, lambda p: client.get_prompt(p.name, p.arguments))
        if offered.completions is not None:
            forward("completion/complete", types.CompleteRequestParams, complete)

    async def _exit_on_signal(self) -> None:
        """Stops the child and exits at once, because the thread that reads standard input cannot be cancelled."""
        if sys.platform == "win32":
            return
        with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT, signal.SIGHUP) as signals:
            await anext(signals)
        if isinstance(child := self.upstream.source, Child) and child.process:
            child.signal(signal.SIGTERM)
            with anyio.move_on_after(1):
                await child.process.wait()
            child.signal(signal.SIGKILL)
        os._exit(0)
