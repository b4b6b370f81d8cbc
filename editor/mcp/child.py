"""A server run as a command. Unlike the SDK's transport, it caps a line's size and keeps what explains a failure."""

import json
import os
import shutil
import signal
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp.shared.message import SessionMessage
from mcp.types import PARSE_ERROR, ErrorData, JSONRPCError, JSONRPCNotification, jsonrpc_message_adapter

from editor.core import limits
from editor.core.errors import InputError
from editor.core.jsondoc.values import JsonObject
from editor.core.text.quoting import shortened
from editor.mcp.failures import UNREADABLE_ANSWER

_STDERR_BYTES = 1500
_STDERR_LINES = 8
_STRAY_CHARACTERS = 200
_GRACE_SECONDS = 1.5
_PROBE = "server/discover"
_CHEAP_START_SECONDS = 1
_NUDGE_SECONDS = 1


class Child:
    """An upstream server that runs as a child process and speaks MCP on its standard input and output."""

    def __init__(self, command: Sequence[str], *, echoes_stderr: bool = False) -> None:
        self.command, self.echoes_stderr = command, echoes_stderr
        self.label = command[0]
        self.process: Process | None = None
        self.dies_of_probe = False
        self._forget_last_run()

    def _forget_last_run(self) -> None:
        self.stderr = b""
        self.stray_output = ""
        self.fault = ""
        self.ended = anyio.Event()
        """Set once no more answers can come."""
        self._probe_params: JsonObject | None = None
        self._has_answered = False
        self._named_probe = False
        self._seconds_until_exit: float | None = None

    def may_have_died_of_probe(self) -> bool:
        """Whether a second start, without the probe, is worth the wait. See handshake.py."""
        if self._seconds_until_exit is None:
            return False
        gave_another_reason = bool(self.stderr.strip()) and not self._named_probe
        return not gave_another_reason or self._seconds_until_exit < _CHEAP_START_SECONDS

    def notices(self) -> list[str]:
        """Returns what the user should be told even if all went well."""
        if self.stray_output:
            return [f"It printed something other than MCP on standard output: {self.stray_output}"]
        return []

    def diagnostics(self) -> list[str]:
        """Returns what was seen of the server that may explain a failure."""
        sentences = [self.fault] if self.fault else []
        sentences += self.notices()
        if last_lines := self.stderr.decode(errors="replace").strip().splitlines()[-_STDERR_LINES:]:
            sentences.append(f"Its stderr ends: {' ⏎ '.join(last_lines)}")
        return sentences

    def signal(self, number: int) -> None:
        """Signals the whole process group, because launchers such as npx run the real server as a grandchild."""
        with suppress(ProcessLookupError, PermissionError):
            if self.process and hasattr(os, "killpg"):
                os.killpg(self.process.pid, number)
            elif self.process:
                self.process.terminate()

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        """Starts the process, and gives the incoming and outgoing message streams that the SDK's client takes."""
        self._forget_last_run()
        environment = {name: value for name, value in os.environ.items() if name != "TOOLBRIEF_TOKEN"}
        command = [shutil.which(self.command[0]) or self.command[0], *self.command[1:]]
        try:
            self.process = process = await anyio.open_process(command, env=environment, start_new_session=True)
        except OSError as error:
            raise InputError(f"Cannot start {self.label}: {error.strerror}.") from None
        received, incoming = anyio.create_memory_object_stream[SessionMessage](0)
        outgoing, to_send = anyio.create_memory_object_stream[SessionMessage](0)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._read_messages, process, received)
            tasks.start_soon(self._write_messages, process, to_send)
            tasks.start_soon(self._read_stderr, process)
            tasks.start_soon(self._note_exit, process)
            tasks.start_soon(self._nudge_if_silent, outgoing)
            try:
                yield incoming, outgoing
            finally:
                with anyio.CancelScope(shield=True):
                    await self._stop(process)
                tasks.cancel_scope.cancel()

    async def _read_messages(self, process: Any, received: Any) -> None:
        started = anyio.current_time()
        lines = BufferedByteReceiveStream(process.stdout)
        with received, suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            try:
                while True:
                    line = await lines.receive_until(b"\n", limits.MAX_FILE_BYTES)
                    try:
                        message = jsonrpc_message_adapter.validate_json(line, by_name=False)
                    except ValueError:
                        self._note_stray_output(line)
                        if error := _error_for_unreadable_answer(line):
                            await received.send(SessionMessage(error))
                        await anyio.lowlevel.checkpoint()
                    else:
                        self._has_answered = True
                        await received.send(SessionMessage(message))
            except anyio.DelimiterNotFound:
                self.fault = limits.file_too_large()
            except anyio.IncompleteRead:
                self._seconds_until_exit = anyio.current_time() - started
                with anyio.move_on_after(_GRACE_SECONDS):
                    await self.ended.wait()

    async def _note_exit(self, process: Process) -> None:
        """The end of its output is no sure sign, because a process that it started may hold that open."""
        self.fault = f"It exited with status {await process.wait()}."
        self.ended.set()

    def _note_stray_output(self, line: bytes) -> None:
        """Keeps the start of the first line that is not a message."""
        if not self.stray_output:
            start = line[: 4 * _STRAY_CHARACTERS]  # A character takes at most four bytes.
            self.stray_output = shortened(start.decode(errors="replace"), _STRAY_CHARACTERS)

    async def _write_messages(self, process: Any, to_send: Any) -> None:
        with to_send:
            async for item in to_send:
                if getattr(item.message, "method", "") == _PROBE:
                    self._probe_params = item.message.params
                # If the child has gone, `_read_messages` reports it.
                with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError, OSError):
                    await process.stdin.send(
                        item.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n"
                    )

    async def _read_stderr(self, process: Any) -> None:
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            async for chunk in process.stderr:
                recent = self.stderr + chunk
                self._named_probe |= _PROBE.encode() in recent
                self.stderr = recent[-_STDERR_BYTES:]
                if self.echoes_stderr:
                    sys.stderr.buffer.write(chunk)
                    sys.stderr.flush()

    async def _nudge_if_silent(self, outgoing: Any) -> None:
        """A Python server that the probe has crashed exits only when it reads another line, so this sends one.

        Otherwise the SDK would wait ten seconds for an answer. Servers ignore the cancelling of an unknown request.
        """
        await anyio.sleep(_NUDGE_SECONDS)
        if self._probe_params and not self._has_answered:
            # Without the probe's `_meta`, a new server that is only slow to start would take us for an old client.
            params = {"requestId": "none", "_meta": self._probe_params["_meta"]}
            nudge = JSONRPCNotification(jsonrpc="2.0", method="notifications/cancelled", params=params)
            with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
                await outgoing.send(SessionMessage(nudge))

    async def _stop(self, process: Any) -> None:
        """Closes the server's input, then sends SIGTERM and SIGKILL, with a wait before each."""
        fault_before_stopping = self.fault
        with suppress(anyio.BrokenResourceError, OSError), anyio.move_on_after(_GRACE_SECONDS):
            await process.stdin.aclose()
        for number in (signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)):
            with anyio.move_on_after(_GRACE_SECONDS):
                await process.wait()
            self.signal(number)
        with anyio.move_on_after(_GRACE_SECONDS):
            await process.aclose()
        self.fault = fault_before_stopping  # An exit that we caused is not a fault.


def _error_for_unreadable_answer(line: bytes) -> JSONRPCError | None:
    """If the line is meant as an answer, returns an error in its place, so that the request does not wait for ever."""
    with suppress(ValueError, RecursionError):
        match json.loads(line.decode(errors="replace")):
            case {"jsonrpc": _, "id": int(request)} as answer if "method" not in answer:
                return JSONRPCError(
                    jsonrpc="2.0", id=request, error=ErrorData(code=PARSE_ERROR, message=UNREADABLE_ANSWER)
                )
    return None
