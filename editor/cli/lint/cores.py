"""Checks a large catalog on more than one core."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

_LEAST_A_CORE = 150
_MOST_CORES = 2  # Each process holds its own analyses; more of them would cost more memory than they save time.
_Result = TypeVar("_Result")


def spread_over_cores(work: Callable[[int], list[_Result]], count: int) -> list[_Result]:
    """The results of `work` for 0 to `count`, in order. A helper that fails has its share done here."""
    # Forking is what makes this cheap, and it is safe only on Linux and with no other thread running.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    if not can_fork or count < _LEAST_A_CORE * _MOST_CORES or len(os.sched_getaffinity(0)) < _MOST_CORES:
        return [result for index in range(count) for result in work(index)]
    theirs = range(1, count, 2)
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
    results: list[list[_Result]] = [[] for _ in range(count)]
    try:
        with os.fdopen(reader, "rb") as pipe:
            results[::2] = map(work, range(0, count, 2))
            results[1::2] = pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        results[1::2] = map(work, theirs)
    finally:
        os.waitpid(helper, 0)
    return [result for group in results for result in group]
