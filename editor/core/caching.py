"""Keeping a result on the object that it was computed from, for as long as that object lives."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

__all__ = ["cached_property", "memoized"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property:
        """Like `functools.cached_property`, without the slow lock that Python 3.11 takes on every first read."""

        def __init__(self, compute):
            self.compute = compute
            self.name = compute.__name__
            self.__doc__ = compute.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.name] = self.compute(instance)
            return value


class _HasMemo(Protocol):
    memo: dict[object, Any]


_Subject = TypeVar("_Subject", bound=_HasMemo)
_Result = TypeVar("_Result")


def memoized(compute: Callable[[_Subject], _Result]) -> Callable[[_Subject], _Result]:
    """Runs a function once for each `Tool` or `Toolset`."""

    @wraps(compute)
    def wrapper(subject: _Subject) -> _Result:
        try:
            result: _Result = subject.memo[compute]
        except KeyError:
            result = subject.memo[compute] = compute(subject)
        return result

    return wrapper
