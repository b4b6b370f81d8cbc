"""Sends texts to a model, a few at a time, until all are answered or the caller gives up."""

import asyncio
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.values import Json
from editor.core.trials.apis import Completion
from editor.core.trials.endpoint import Endpoint

CONCURRENT_REQUESTS = 4
_POLL_SECONDS = 0.25
_stopping = threading.Event()


def stop_sending() -> None:
    """Ends all sending for good, because the process is about to exit."""
    _stopping.set()


def completions(
    endpoint: Endpoint, texts: Iterable[tuple[int, str]], tools: list[Json], keep_going: Callable[[], bool]
) -> Iterator[tuple[int, Completion]]:
    """Yields each completion as it arrives, with the number that its text came with.

    `keep_going` is called several times a second. Once it is false, the requests under way are abandoned.
    The event loop runs only between those calls, in the caller's thread, so nothing is sent behind the caller's back
    and the caller may use the database.
    """
    unsent = iter(texts)
    under_way: dict[asyncio.Task[Completion], int] = {}
    with asyncio.Runner() as runner:
        client = endpoint.new_client()
        try:
            while keep_going():
                if _stopping.is_set():  # Returning would pass the work off as finished.
                    raise InputError(gettext("Toolbrief was stopped."))
                for number, text in islice(unsent, CONCURRENT_REQUESTS - len(under_way)):
                    under_way[runner.get_loop().create_task(endpoint.complete(client, text, tools))] = number
                if not under_way:
                    return
                done, _ = runner.run(
                    asyncio.wait(under_way, timeout=_POLL_SECONDS, return_when=asyncio.FIRST_COMPLETED)
                )
                for task in done:
                    yield under_way.pop(task), task.result()
        finally:
            for task in under_way:
                task.cancel()
            runner.run(_close(client, under_way))


async def _close(client: Any, cancelled: Collection[asyncio.Task[Completion]]) -> None:
    if cancelled:
        await asyncio.wait(cancelled, timeout=1)
    await client.close()
