"""Checks a large catalog in two processes. Each holds its own analyses, so more would cost too much memory."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

_MIN_TOOLS = 300
_BLOCK_SIZE = 100
_Result = TypeVar("_Result")

# The worker inherits this function when it is forked, so the catalog behind it is never pickled.
_worker_function: Callable[[int], Any]


def map_in_parallel(function: Callable[[int], _Result], count: int) -> list[_Result]:
    """Returns `function(index)` for each index below `count`, in order."""
    if count < _MIN_TOOLS or not _can_use_a_second_core():
        return [function(index) for index in range(count)]
    # These are imported late because most catalogs are too small to need them.
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # Alternate blocks share the load evenly, and leave most memory pages to one process, so that few are copied.
    our_share = [index for index in range(count) if index // _BLOCK_SIZE % 2 == 0]
    worker_share = [index for index in range(count) if index // _BLOCK_SIZE % 2 == 1]
    results: dict[int, _Result] = {}
    try:
        with ProcessPoolExecutor(1, get_context("fork"), _start_worker, (function,)) as pool:
            future = pool.submit(_run_in_worker, worker_share)
            results = {index: function(index) for index in our_share}
            results |= future.result()
    except (BrokenProcessPool, NotImplementedError, OSError):
        # The worker was killed, or this system allows no pool. What is missing is computed here.
        results |= {index: function(index) for index in range(count) if index not in results}
    return [results[index] for index in range(count)]


def _can_use_a_second_core() -> bool:
    """Only a forked worker is cheap enough, and forking is safe only on Linux with no other thread running."""
    return sys.platform == "linux" and threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1


def _start_worker(function: Callable[[int], Any]) -> None:
    global _worker_function
    _worker_function = function
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends the worker without a traceback.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's worker would otherwise wait for ever if the command were killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run_in_worker(indexes: list[int]) -> dict[int, Any]:
    return {index: _worker_function(index) for index in indexes}
