"""A server run as a command. Unlike the SDK's transport, it caps a line's size and keeps what explains a failure."""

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
from mcp.types import jsonrpc_message_adapter

from editor.core import limits
from editor.core.errors import InputError
from editor.core.text.quoting import shortened

_KEPT_BYTES = 1500
_GRACE_SECONDS = 1.5


class Child:
    def __init__(self, command: Sequence[str], *, echoes_stderr: bool = False) -> None:
        self.command, self.echoes_stderr = command, echoes_stderr
        self.label = command[0]
        self.process: Process | None = None
        self.stderr = b""
        self.noise = ""
        self.fault = ""

    def notices(self) -> list[str]:
        """Worth saying even when all went well."""
        return [f"It printed something other than MCP on standard output: {self.noise}"] if self.noise else []

    def remarks(self) -> list[str]:
        """What was seen of the server that may explain a failure."""
        tail = " ⏎ ".join(self.stderr.decode(errors="replace").strip().splitlines()[-8:])
        return [remark for remark in (self.fault, *self.notices(), tail and f"Its stderr ends: {tail}") if remark]

    def signal(self, number: int) -> None:
        """To its whole process group, since launchers such as npx leave the real server as a grandchild."""
        with suppress(ProcessLookupError, PermissionError):
            if self.process and hasattr(os, "killpg"):
                os.killpg(self.process.pid, number)
            elif self.process:
                self.process.terminate()

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        environment = {name: value for name, value in os.environ.items() if name != "TOOLBRIEF_TOKEN"}
        command = [shutil.which(self.command[0]) or self.command[0], *self.command[1:]]
        try:
            self.process = process = await anyio.open_process(command, env=environment, start_new_session=True)
        except OSError as error:
            raise InputError(f"Cannot start {self.label}: {error.strerror}.") from None
        received, incoming = anyio.create_memory_object_stream[SessionMessage](0)
        outgoing, to_send = anyio.create_memory_object_stream[SessionMessage](0)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._read, process, received)
            tasks.start_soon(self._write, process, to_send)
            tasks.start_soon(self._listen, process)
            try:
                yield incoming, outgoing
            finally:
                with anyio.CancelScope(shield=True):
                    await self._stop(process)
                tasks.cancel_scope.cancel()

    async def _read(self, process: Any, received: Any) -> None:
        lines = BufferedByteReceiveStream(process.stdout)
        with received, suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            try:
                while True:
                    line = await lines.receive_until(b"\n", limits.MAX_FILE_BYTES)
                    try:
                        message = jsonrpc_message_adapter.validate_json(line, by_name=False)
                    except ValueError:
                        self.noise = self.noise or shortened(line[:800].decode(errors="replace"), 200)
                        await anyio.lowlevel.checkpoint()
                    else:
                        await received.send(SessionMessage(message))
            except anyio.DelimiterNotFound:
                self.fault = limits.file_too_large()
            except anyio.IncompleteRead:
                with anyio.move_on_after(_GRACE_SECONDS):
                    self.fault = f"It exited with status {await process.wait()}."

    async def _write(self, process: Any, to_send: Any) -> None:
        with to_send:
            async for item in to_send:
                # If the child has gone, the reader is the one to say so.
                with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError, OSError):
                    await process.stdin.send(
                        item.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n"
                    )

    async def _listen(self, process: Any) -> None:
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):
            async for chunk in process.stderr:
                self.stderr = (self.stderr + chunk)[-_KEPT_BYTES:]
                if self.echoes_stderr:
                    sys.stderr.buffer.write(chunk)
                    sys.stderr.flush()

    async def _stop(self, process: Any) -> None:
        """Asks by closing its input, then insists."""
        seen = self.fault
        with suppress(anyio.BrokenResourceError, OSError), anyio.move_on_after(_GRACE_SECONDS):
            await process.stdin.aclose()
        for number in (signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)):
            with anyio.move_on_after(_GRACE_SECONDS):
                await process.wait()
            self.signal(number)
        with anyio.move_on_after(_GRACE_SECONDS):
            await process.aclose()
        self.fault = seen
