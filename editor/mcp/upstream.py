"""A connection to an upstream server, in whichever version of the protocol it speaks."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from typing import Any

import anyio
import httpx2
from mcp import Client, MCPError, types
from pydantic import ValidationError

from editor.core import limits
from editor.core.errors import InputError
from editor.core.formats.output_schemas import for_older_clients
from editor.core.hints.mcp_refusals import mcp_refusals
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json
from editor.core.text.quoting import shortened
from editor.core.tool import Tool
from editor.mcp.child import Child
from editor.mcp.handshake import Mode, Streams, connect_to_child, connect_to_remote
from editor.mcp.remote import Remote

Source = Child | Remote
_MAX_PAGES = limits.MAX_TOOLS
_HTTP_ERROR_CHARACTERS = 120
_ERROR_CHARACTERS = 200

# Both libraries log URLs, which may hold credentials, and tracebacks for faults that are reported properly here.
for _name in ("mcp", "client", "httpx2"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


class Upstream:
    client: Client

    def __init__(self, source: Source) -> None:
        self.source = source
        self.middleware: Sequence[Any] = ()
        self._pages: list[list[Json]] = []

    @asynccontextmanager
    async def connected(self, on_message: Any = None) -> AsyncIterator[None]:
        info = types.Implementation(name="toolbrief", version="1")
        options: dict[str, Any] = {"cache": None, "validate_tool_results": False, "message_handler": on_message}

        def new_client(streams: Streams, mode: Mode) -> Client:
            return Client(
                self._recording_streams(streams), client_info=info, mode=mode, middleware=self.middleware, **options
            )

        async with AsyncExitStack() as stack:
            if isinstance(self.source, Child):
                self.client = await connect_to_child(self.source, new_client, stack)
            else:
                self.client = await connect_to_remote(self.source, new_client, stack)
            yield

    async def raw_tools(self, progress: Callable[[int], None] = lambda count: None) -> list[Json]:
        """Returns the tools of every page, exactly as the server sent them."""
        self._pages.clear()
        cursor = None
        cursors: set[str | None] = set()
        size = 0
        while cursor not in cursors and len(cursors) < _MAX_PAGES:
            cursors.add(cursor)
            cursor = (await self.client.list_tools(cursor=cursor)).next_cursor
            count = sum(map(len, self._pages))
            size += len(compact(self._pages[-1:]))
            if count > limits.MAX_TOOLS:
                raise InputError(limits.too_many_tools())
            if size > limits.MAX_FILE_BYTES:
                raise InputError(limits.file_too_large())
            progress(count)
            if cursor is None:
                return [tool for page in self._pages for tool in page]
        raise InputError(
            gettext("{label} keeps giving another page of tools; its cursor never ends.").format(
                label=self.source.label
            )
        )

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Turns whatever went wrong into one message, with what was seen of the server."""
        try:
            yield
        except* (InputError, MCPError, OSError, httpx2.HTTPError, ValidationError, RuntimeError) as group:
            error: BaseException = group
            while isinstance(error, BaseExceptionGroup):
                error = next((e for e in error.exceptions if isinstance(e, InputError)), error.exceptions[0])
            cause = str(error) if isinstance(error, InputError) else _describe_failure(self.source.label, error)
            failure = InputError(" ".join([cause, *self.source.diagnostics()]))
        else:
            return
        raise failure

    @asynccontextmanager
    async def _recording_streams(self, streams: Streams) -> AsyncIterator[tuple[Any, Any]]:
        """Gives the source's streams, and records each list of tools before the SDK reads it.

        The SDK drops unknown keys and fails a whole list for one bad tool, so it gets only the tools that it accepts.
        """
        passed, received = anyio.create_memory_object_stream[Any](0)

        async def pass_on(incoming: Any) -> None:
            with passed, suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
                async for item in incoming:
                    result = getattr(getattr(item, "message", None), "result", None)
                    if isinstance(result, dict) and isinstance(result.get("tools"), list) and "content" not in result:
                        self._pages.append(result["tools"])
                        result["tools"] = [for_older_clients(raw) for raw in result["tools"] if _sdk_accepts(raw)]
                    await passed.send(item)
                self.source.ended.set()

        async with streams as (incoming, outgoing), anyio.create_task_group() as tasks:
            tasks.start_soon(pass_on, incoming)
            try:
                yield received, outgoing
            finally:
                tasks.cancel_scope.cancel()


def _sdk_accepts(raw: Json) -> bool:
    return isinstance(raw, dict) and isinstance(raw.get("name"), str) and not mcp_refusals(Tool(raw))


def _describe_failure(server: str, error: BaseException) -> str:
    if isinstance(error, MCPError) and isinstance(error.__cause__, httpx2.HTTPError):
        error = error.__cause__
    if isinstance(error, TimeoutError):
        return gettext("{server} did not answer in time.").format(server=server)
    if isinstance(error, httpx2.HTTPError):
        return gettext("{server} cannot be reached ({value}).").format(
            server=server, value=shortened(str(error), _HTTP_ERROR_CHARACTERS) or type(error).__name__
        )
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        place = shortened(".".join(map(str, fault["loc"])), _ERROR_CHARACTERS)
        return gettext("{server} answered with something that is not valid MCP ({value}).").format(
            server=server, value=f"{place}: {fault['msg']}"
        )
    return gettext("{server} did not give its tools ({value}).").format(
        server=server, value=shortened(str(error), _ERROR_CHARACTERS)
    )
