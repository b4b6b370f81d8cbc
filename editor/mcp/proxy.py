"""A catalog's tools in front of the real server."""

import os
import signal
import sys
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
from editor.core.toolset import Toolset
from editor.mcp.child import Child
from editor.mcp.drift import drift
from editor.mcp.front import Log, front_server, servable, serve_on_stdio, text_result
from editor.mcp.upstream import Source, Upstream

_SERVER_FAILED = Message("the server could not make this call: {why}")


class Proxy:
    def __init__(self, catalog: Toolset, source: Source, log: Log) -> None:
        self.toolset, self.upstream, self.log = servable(catalog, log), Upstream(source), log
        self.records = records_in(catalog.envelope)
        self.tools_changed = anyio.Event()

    async def run(self, seconds: float) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._end_on_signal)
            with anyio.fail_after(seconds) as start_up:
                async with self.upstream.connected(self._hear):
                    await self._compare()
                    start_up.deadline = float("inf")
                    tasks.start_soon(self._watch)
                    server = front_server(self.toolset, self._forward, self.log)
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
            return text_result(error_text([fault], catalog_language(self.toolset)), is_error=True)

    async def _compare(self) -> None:
        theirs = {
            tool.name: tool for tool in (Tool(raw) for raw in await self.upstream.raw_tools() if isinstance(raw, dict))
        }
        given = records_in(self.toolset.envelope)
        for tool in self.toolset.tools:
            record = given.get(tool.name, {})
            if (behind := theirs.get(record.get("tool", tool.name)) or theirs.get(tool.name)) is None:
                self.log(
                    f"Warning: the server has no tool {record.get('tool', tool.name)}, so calls to {tool.name} will "
                    "fail."
                )
                continue
            self.records[tool.name] = still_needed(record, tool, behind)
            if faults := list(drift(tool, behind, self.records[tool.name])):
                self.log(f"Warning: the schema of {tool.name} has drifted: {'; '.join(faults[:10])}.")

    async def _hear(self, message: Any) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self.tools_changed.set()

    async def _watch(self) -> None:
        while True:
            await self.tools_changed.wait()
            self.tools_changed = anyio.Event()
            with suppress(MCPError, InputError):
                await self._compare()

    def _pass_through(self, server: Server[Any]) -> None:
        client = self.upstream.client
        offered, paged = client.server_capabilities, types.PaginatedRequestParams
        methods: list[tuple[object, str, Any, Any]] = [
            (offered.resources, "resources/list", paged, lambda p: client.list_resources(cursor=p.cursor)),
            (
                offered.resources,
                "resources/templates/list",
                paged,
                lambda p: client.list_resource_templates(cursor=p.cursor),
            ),
            (
                offered.resources,
                "resources/read",
                types.ReadResourceRequestParams,
                lambda p: client.read_resource(p.uri),
            ),
            (offered.prompts, "prompts/list", paged, lambda p: client.list_prompts(cursor=p.cursor)),
            (
                offered.prompts,
                "prompts/get",
                types.GetPromptRequestParams,
                lambda p: client.get_prompt(p.name, p.arguments),
            ),
            (
                offered.completions,
                "completion/complete",
                types.CompleteRequestParams,
                lambda p: client.complete(p.ref, p.argument.model_dump(), p.context and p.context.arguments),
            ),
        ]
        for capability, method, params_type, ask in methods:
            if capability is not None:
                server.add_request_handler(method, params_type, lambda context, params, ask=ask: ask(params))  # type: ignore[misc]

    async def _end_on_signal(self) -> None:
        """Standard input is read on a thread that cannot be cancelled, so there is no tidier way out."""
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
