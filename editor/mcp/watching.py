"""Keeps a served catalog in step with its file or URL."""

from collections.abc import Awaitable, Callable

import anyio

from editor.core.errors import InputError
from editor.core.formats.mcp import as_it_is
from editor.core.i18n import counted
from editor.core.jsondoc.codec import inline
from editor.core.toolset import Toolset
from editor.mcp.catalog_server import Log, ServedCatalog, without_refused_tools
from editor.mcp.catalog_sources import CatalogSource


class Watcher:
    def __init__(self, source: CatalogSource, log: Log) -> None:
        """Reads the catalog for the first time, when an error is still fatal."""
        self.source, self.log = source, log
        self.last_read = anyio.run(source.read)
        self.catalog = ServedCatalog(without_refused_tools(self.last_read, log))
        self.warned_of: set[str] = set()

    async def watch_during(self, serve: Callable[[], Awaitable[None]]) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._watch)
            await serve()
            tasks.cancel_scope.cancel()

    async def _watch(self) -> None:
        while True:
            await anyio.sleep(self.source.seconds_between_reads)
            await self.check()

    async def check(self) -> None:
        try:
            toolset = await self.source.read()
        except InputError as error:
            if str(error) not in self.warned_of:
                self.warned_of.add(str(error))
                self.log(f"Warning: still serving the last good catalog. {error}")
            return
        if self.warned_of:
            self.warned_of.clear()
            self.log("The catalog can be read again.")
        if toolset is not self.last_read:
            self.last_read = toolset
            # In a thread, so that calls go on meanwhile.
            if changed := await anyio.to_thread.run_sync(self._changed_toolset, toolset):
                await self._serve(changed)

    def _changed_toolset(self, read: Toolset) -> Toolset | None:
        """What to serve now, or None if that is what is served already."""
        toolset = without_refused_tools(read, self.log)
        return None if inline(as_it_is(toolset)) == inline(as_it_is(self.catalog.toolset)) else toolset

    async def _serve(self, toolset: Toolset) -> None:
        self.log(f"The catalog changed. Now serving {counted(len(toolset.tools), 'tool')}.")
        if toolset.instructions != self.catalog.toolset.instructions:
            self.log("Its instructions changed too. A client reads those only when it connects.")
        await self.catalog.replace(toolset)
