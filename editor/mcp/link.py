"""The proxy's link to its server. It connects again after a restart, an outage or a crash."""

import math
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import anyio
from anyio.abc import TaskGroup
from mcp import Client, MCPError, types
from mcp.shared.exceptions import SessionNotFoundError
from pydantic import ValidationError

from editor.core.errors import InputError
from editor.mcp.failures import MAY_HAVE_RUN, NOT_RUN, NoAnswerError, is_outage, is_servers_own, no_answer
from editor.mcp.remote import Remote, recorded_statuses
from editor.mcp.upstream import Source, Upstream

Result = TypeVar("Result")
OnConnected = Callable[[Upstream, TaskGroup], Awaitable[None]]

_WAIT_SECONDS = 10
_DRAIN_SECONDS = 1
_CLOSE_SECONDS = 3
# The specification gives 404 for a session that the server has forgotten, but many servers give 400.
_LOST_SESSION_STATUSES = (400, 404)


class _Connection:
    """One attempt to connect, and the session that came of it."""

    def __init__(self, source: Source) -> None:
        self.upstream = Upstream(source)
        self.settled = anyio.Event()
        """Set once the attempt has succeeded or failed."""
        self.lost = anyio.Event()
        """Set once it must take no new requests."""
        self.closed = anyio.Event()
        self.requests_waiting = 0


class _LostSessionError(Exception):
    """The server turned a request away unread, because it no longer knows the session."""


class Link:
    """Sends requests to a server. Only a request starts a new connection, so a broken command never runs in a loop."""

    def __init__(
        self,
        source: Source,
        tasks: TaskGroup,
        log: Callable[[str], None],
        *,
        seconds: float,
        on_connected: OnConnected,
        on_message: Any,
        middleware: Sequence[Any],
    ) -> None:
        """`seconds` limits each attempt to connect. `on_connected` may start tasks that end with the connection."""
        self.source, self.tasks, self.log, self.seconds = source, tasks, log, seconds
        self.on_connected, self.on_message, self.middleware = on_connected, on_message, middleware
        self.capabilities = types.ServerCapabilities()
        self.failure: InputError | None = None
        """Why the first attempt to connect failed, for as long as no later one has succeeded."""
        self.is_outage = False
        """Whether that failure was a server that is down, and not a fault in the set-up."""
        self._connection = _Connection(source)
        if isinstance(source, Remote):
            source.survives_network_errors = True

    async def start(self) -> None:
        """Makes the first attempt to connect. `failure` then tells how it went."""
        self.tasks.start_soon(self._hold, self._connection, None)
        await self._connection.settled.wait()

    async def send(self, request: Callable[[Client], Awaitable[Result]]) -> Result:
        """Returns the server's answer, or raises its own error, or raises NoAnswerError.

        A request is sent a second time only if the server turned it away unread.
        """
        for _ in range(2):
            connection = await self._connected()
            connection.requests_waiting += 1
            try:
                return await self._send_once(connection, request)
            except _LostSessionError:
                self._lose(connection, "It no longer knows the session.")
            finally:
                connection.requests_waiting -= 1
        raise NoAnswerError(NOT_RUN)

    async def _send_once(self, connection: _Connection, request: Callable[[Client], Awaitable[Result]]) -> Result:
        client = connection.upstream.client
        with recorded_statuses() as statuses:
            try:
                return await request(client)
            except SessionNotFoundError:
                raise _LostSessionError from None
            except MCPError as error:
                status = statuses[-1] if statuses else None
                if status in _LOST_SESSION_STATUSES and await _status_of_a_harmless_request(client) == status:
                    raise _LostSessionError from None
                if is_servers_own(error, status):
                    raise
                raise no_answer(error, status) from None
            except (RuntimeError, ValidationError):  # The SDK could not use the answer.
                raise NoAnswerError(MAY_HAVE_RUN) from None

    async def _connected(self) -> _Connection:
        if self._connection.lost.is_set():
            previous, self._connection = self._connection, _Connection(self.source)
            self.tasks.start_soon(self._hold, self._connection, previous)
        connection = self._connection
        if not connection.settled.is_set():
            with anyio.move_on_after(_WAIT_SECONDS):  # The attempt goes on, and a later request can use it.
                await connection.settled.wait()
        if not connection.settled.is_set() or connection.lost.is_set():
            raise NoAnswerError(NOT_RUN)
        return connection

    async def _hold(self, connection: _Connection, previous: _Connection | None) -> None:
        """Makes the connection, and keeps it open until it is lost."""
        if previous:
            await previous.closed.wait()
        with recorded_statuses() as statuses:
            try:
                with connection.upstream.explaining_errors():
                    try:
                        await self._open_until_lost(connection, is_first=previous is None)
                    except Exception as error:
                        self.is_outage = is_outage(error, statuses)
                        raise
            except InputError as failure:
                if previous or connection.settled.is_set():
                    self.log(f"Warning: {failure}")
                else:
                    self.failure = failure
        connection.lost.set()
        connection.settled.set()
        connection.closed.set()

    async def _open_until_lost(self, connection: _Connection, *, is_first: bool) -> None:
        upstream = connection.upstream
        upstream.middleware = self.middleware
        with anyio.fail_after(self.seconds) as time_limit:
            async with upstream.connected(self.on_message), anyio.create_task_group() as tasks:
                await self.on_connected(upstream, tasks)
                time_limit.deadline = math.inf
                tasks.start_soon(self._lose_when_ended, connection)
                if not is_first:
                    self.log(f"Connected to {self.source.label}.")
                self.failure, self.capabilities = None, upstream.client.server_capabilities
                connection.settled.set()
                await connection.lost.wait()
                # Wait briefly for answers that are on their way, since they tell whether their requests ran.
                with anyio.move_on_after(_DRAIN_SECONDS):
                    while connection.requests_waiting:
                        await anyio.sleep(0.01)
                time_limit.deadline = anyio.current_time() + _CLOSE_SECONDS
                tasks.cancel_scope.cancel()

    async def _lose_when_ended(self, connection: _Connection) -> None:
        await self.source.ended.wait()
        self._lose(connection, self.source.fault)

    def _lose(self, connection: _Connection, why: str) -> None:
        if not connection.lost.is_set():
            connection.lost.set()
            self.log(f"Warning: lost the connection to {self.source.label}. {why}".strip())


async def _status_of_a_harmless_request(client: Client) -> int | None:
    """Tells a server that refuses everything in this session from one that refused a single request."""
    with recorded_statuses() as statuses, anyio.move_on_after(_WAIT_SECONDS):
        try:
            await client.list_tools()
        except MCPError:
            return statuses[-1] if statuses else None
    return None
