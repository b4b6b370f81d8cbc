"""Checks a large catalog on two cores. Each process holds its own analyses, so more would cost too much memory."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

_BLOCK = 100
_LEAST_TOOLS = 300
_Result = TypeVar("_Result")


def spread_over_cores(work: Callable[[int], list[_Result]], count: int) -> list[_Result]:
    """The results of `work` for 0 to `count`, in order. A helper that fails has its share done here."""
    # Forking is what makes this cheap, and it is safe only on Linux and with no other thread running.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    if not can_fork or count < _LEAST_TOOLS or len(os.sched_getaffinity(0)) < 2:
        return [result for index in range(count) for result in work(index)]
    # Alternate blocks share the load evenly, and leave most memory pages to one process, so that few are copied.
    ours, theirs = ([index for index in range(count) if index // _BLOCK % 2 == turn] for turn in (0, 1))
    reader, writer = os.pipe()
    helper = os.fork()
    if not helper:
        try:
            os.close(reader)
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(list(map(work, theirs)), pipe)
        finally:
            os._exit(0)
    os.close(writer)
    results: dict[int, list[_Result]] = {}
    try:
        with os.fdopen(reader, "rb") as pipe:
            results.update((index, work(index)) for index in ours)
            results.update(zip(theirs, pickle.load(pipe), strict=True))
    except (EOFError, pickle.UnpicklingError):
        results.update((index, work(index)) for index in theirs)
    finally:
        os.waitpid(helper, 0)
    return [result for index in range(count) for result in results[index]]
