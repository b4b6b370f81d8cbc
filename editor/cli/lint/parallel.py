"""Runs two functions at once, in two processes. Each holds its own analyses, so more would cost too much memory."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

_Result = TypeVar("_Result")

# The worker inherits this function when it is forked, so the catalog behind it is never pickled.
_worker_function: Callable[[], Any]


def can_use_a_second_core() -> bool:
    """Only a forked worker is cheap enough, and forking is safe only on Linux with no other thread running."""
    return sys.platform == "linux" and threading.active_count() == 1 and len(os.sched_getaffinity(0)) > 1


def run_in_parallel(ours: Callable[[], _Result], workers: Callable[[], _Result]) -> tuple[_Result, _Result]:
    """Returns the results of both. The first runs in this process, and the second in a forked one."""
    # These are imported late because most catalogs are too small to need them.
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    our_result = None
    try:
        with ProcessPoolExecutor(1, get_context("fork"), _start_worker, (workers,)) as pool:
            future = pool.submit(_run_in_worker)
            our_result = ours()
            return our_result, future.result()
    except (BrokenProcessPool, NotImplementedError, OSError):
        # The worker was killed, or this system allows no pool. What is missing is computed here.
        if our_result is None:
            our_result = ours()
        return our_result, workers()


def _start_worker(function: Callable[[], Any]) -> None:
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


def _run_in_worker() -> Any:
    return _worker_function()
