"""A catalog's tools in front of the real server."""

import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import anyio
from anyio.abc import TaskGroup
from mcp import Client, MCPError, types
from mcp.client.subscriptions import SubscriptionLost
from mcp.server import Server
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from editor.core.calls.check import error_text
from editor.core.calls.error_word import catalog_language
from editor.core.errors import InputError
from editor.core.jsondoc.values import JsonObject
from editor.core.renames.upstream import records_in, still_needed, upstream_arguments
from editor.core.tool import Tool
from editor.mcp.catalog_server import Log, ServedCatalog, catalog_server, serve_on_stdio, text_result
from editor.mcp.child import Child
from editor.mcp.drift import drift
from editor.mcp.failures import NoAnswerError
from editor.mcp.link import Link
from editor.mcp.passing import (
    call_as_task,
    forwarded_meta,
    raising_raw_results,
    requires_task,
    returning_raw_results,
    without_tasks,
)
from editor.mcp.upstream import Source, Upstream

_RELISTEN_SECONDS = 2
_MAX_DRIFTS_SHOWN = 10


class Proxy:
    """Serves a catalog on stdio, and forwards valid calls to the upstream server under the names that it knows."""

    link: Link

    def __init__(self, catalog: ServedCatalog, source: Source, log: Log) -> None:
        self.catalog = catalog
        self.source = source
        self.log = log
        self.upstream_tools: dict[str, Tool] | None = None
        """By name. None until the server has been reached."""
        self.records = records_in(catalog.toolset.envelope)
        self.tools_changed = anyio.Event()
        self.warnings: set[str] = set()

    async def run(self, seconds: float) -> None:
        """Serves until the client leaves. `seconds` limits each attempt to connect to the server.

        If the server was never reached, `link.failure` says why.
        """
        async with anyio.create_task_group() as signals:
            signals.start_soon(self._exit_on_signal)  # It outlasts the link, which may be slow to stop its child.
            async with anyio.create_task_group() as tasks:
                self.link = Link(
                    self.source,
                    tasks,
                    self.log,
                    seconds=seconds,
                    on_connected=self._on_connected,
                    on_message=self._on_upstream_message,
                    middleware=[raising_raw_results(self._warn)],
                )
                await self.link.start()
                if self.link.failure is None or self.link.is_outage:
                    await self._serve()
                tasks.cancel_scope.cancel()
            signals.cancel_scope.cancel()

    async def _serve(self) -> None:
        self.catalog.on_change.append(self._compare)
        server = catalog_server(self.catalog, self._forward, self.log, without_tasks)
        server.middleware.append(returning_raw_results)
        if self.link.failure:
            self._warn(f"{self.link.failure} Each call will try again. Resources and prompts are not offered.")
        else:
            self._pass_through(server, self.link.capabilities)
        await serve_on_stdio(server)

    async def _forward(self, context: Any, tool: Tool, arguments: JsonObject) -> types.CallToolResult:
        meta = forwarded_meta(context)
        on_progress = context.session.report_progress if "progress_token" in (context.meta or {}) else None
        record = self.records.get(tool.name, {})  # Read now, because the catalog may change while the call waits.

        async def call(client: Client) -> types.CallToolResult:
            upstream_tool = self._upstream_tool(tool, record)
            renames = still_needed(record, tool, upstream_tool) if record and upstream_tool else record
            name, their_arguments = renames.get("tool", tool.name), upstream_arguments(arguments, renames)
            if requires_task(upstream_tool or tool):
                raise await call_as_task(client, name, their_arguments, meta, on_progress)
            return await client.call_tool(name, their_arguments, progress_callback=on_progress, meta=meta)

        try:
            return await self.link.send(call)
        except NoAnswerError as error:
            self.log(f"A call to {tool.name} failed: {error}")
            return text_result(self._error_text(error), is_error=True)

    def _error_text(self, error: NoAnswerError) -> str:
        return error_text([error.fault], catalog_language(self.catalog.toolset))

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.add(warning)
            self.log(f"Warning: {warning}")

    async def _on_connected(self, upstream: Upstream, tasks: TaskGroup) -> None:
        await self._compare_with(upstream)
        tasks.start_soon(self._compare_on_change, upstream)
        offered = upstream.client.server_capabilities.tools
        if upstream.client.protocol_version in MODERN_PROTOCOL_VERSIONS and offered and offered.list_changed:
            tasks.start_soon(self._listen, upstream.client)

    async def _compare_with(self, upstream: Upstream) -> None:
        tools = [Tool(raw) for raw in await upstream.raw_tools() if isinstance(raw, dict)]
        self.upstream_tools = {tool.name: tool for tool in tools}
        self._compare()

    def _compare(self) -> None:
        """Warns of tools that the server lacks or defines differently."""
        self.records = records_in(self.catalog.toolset.envelope)
        if self.upstream_tools is None:
            return
        for tool in self.catalog.toolset.tools:
            record = self.records.get(tool.name, {})
            upstream_tool = self._upstream_tool(tool, record)
            if upstream_tool is None:
                self._warn(
                    f"the server has no tool {record.get('tool', tool.name)}, so calls to {tool.name} will fail."
                )
            elif faults := list(drift(tool, upstream_tool, still_needed(record, tool, upstream_tool))):
                self._warn(f"the schema of {tool.name} has drifted: {'; '.join(faults[:_MAX_DRIFTS_SHOWN])}.")

    def _upstream_tool(self, tool: Tool, record: JsonObject) -> Tool | None:
        """Finds it under its old name, or under ours if the server has adopted the rename."""
        by_name = self.upstream_tools or {}
        return by_name.get(record.get("tool", tool.name)) or by_name.get(tool.name)

    async def _on_upstream_message(self, message: Any) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self.tools_changed.set()

    async def _listen(self, client: Client) -> None:
        """Asks to hear of changes to the tools, since a server of 2026 or later tells only those who ask."""
        while True:
            with suppress(MCPError, SubscriptionLost):
                async with client.listen(tools_list_changed=True) as changes:
                    self.tools_changed.set()  # They may have changed while nobody was listening.
                    async for _ in changes:
                        self.tools_changed.set()
            await anyio.sleep(_RELISTEN_SECONDS)

    async def _compare_on_change(self, upstream: Upstream) -> None:
        while True:
            await self.tools_changed.wait()
            self.tools_changed = anyio.Event()
            with suppress(MCPError, InputError, ValidationError):
                await self._compare_with(upstream)

    def _pass_through(self, server: Server[Any], offered: types.ServerCapabilities) -> None:
        """Forwards requests for resources, prompts and completions unchanged, if the upstream server offers them."""

        def forward(method: str, params_type: Any, send: Callable[[Client, Any, Any], Awaitable[Any]]) -> None:
            async def handle(context: Any, params: Any) -> Any:
                try:
                    return await self.link.send(lambda client: send(client, params, forwarded_meta(context)))
                except NoAnswerError as error:
                    raise MCPError(types.INTERNAL_ERROR, self._error_text(error)) from None

            server.add_request_handler(method, params_type, handle)

        def page(list_method: Any) -> Any:
            return lambda client, params, meta: list_method(client, cursor=params.cursor, meta=meta)

        def read(client: Client, params: Any, meta: Any) -> Any:
            return client.read_resource(params.uri, meta=meta)

        def get_prompt(client: Client, params: Any, meta: Any) -> Any:
            return client.get_prompt(params.name, params.arguments, meta=meta)

        def complete(client: Client, params: Any, meta: Any) -> Any:
            request = types.CompleteRequest(params=params.model_copy(update={"meta": meta}))
            return client.session.send_request(request, types.CompleteResult)

        if offered.resources is not None:
            forward("resources/list", types.PaginatedRequestParams, page(Client.list_resources))
            forward("resources/templates/list", types.PaginatedRequestParams, page(Client.list_resource_templates))
            forward("resources/read", types.ReadResourceRequestParams, read)
        if offered.prompts is not None:
            forward("prompts/list", types.PaginatedRequestParams, page(Client.list_prompts))
            forward("prompts/get", types.GetPromptRequestParams, get_prompt)
        if offered.completions is not None:
            forward("completion/complete", types.CompleteRequestParams, complete)

    async def _exit_on_signal(self) -> None:
        """Stops the child and exits at once, because the thread that reads standard input cannot be cancelled."""
        if sys.platform == "win32":
            return
        with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT, signal.SIGHUP) as signals:
            await anext(signals)
        if isinstance(child := self.source, Child) and child.process:
            child.signal(signal.SIGTERM)
            with anyio.move_on_after(1):
                await child.process.wait()
            child.signal(signal.SIGKILL)
        os._exit(0)
