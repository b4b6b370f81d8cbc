"""Analyses of a whole catalog that follow an edit to a few tools without starting again."""

from collections.abc import Callable, Hashable, Iterable
from itertools import compress
from operator import is_not
from typing import TypeVar

from editor.core.caching import memoized
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_MAX_CHANGED_TOOLS = 8
_Result = TypeVar("_Result")
_Value = TypeVar("_Value", bound=Hashable)
Tools = tuple[Tool, ...]


def incremental(
    build: Callable[[Tools], _Result], update: Callable[[_Result, Tools, int, Tool], _Result]
) -> Callable[[Toolset], _Result]:
    """Makes a function that gives a toolset's index, updating the previous one when only a few tools have changed.

    `update(index, old_tools, place, new_tool)` returns a new index, and must not change the one that it is given.
    """

    @memoized
    def index_of(toolset: Toolset) -> _Result:
        tools = toolset.tools
        old_tools, old_index = toolset.shared_indexes.get(index_of, ((), None))
        places = None if old_index is None else _changed_places(old_tools, tools)
        if places is None:
            index = build(tools)
        else:
            index = old_index
            for place in places:
                index = update(index, old_tools, place, tools[place])
                old_tools = (*old_tools[:place], tools[place], *old_tools[place + 1 :])
        toolset.shared_indexes[index_of] = tools, index
        return index

    return index_of


def _changed_places(old: Tools, new: Tools) -> list[int] | None:
    """Where the tools differ, or None if the index must be built again."""
    if len(old) != len(new):
        return None
    # This runs over the whole catalog at each keystroke, so it avoids a loop in Python.
    places = list(compress(range(len(new)), map(is_not, old, new)))
    return places if len(places) <= _MAX_CHANGED_TOOLS else None


def inverted_index(
    pairs_of: Callable[[Tool], Iterable[tuple[str, _Value]]],
) -> Callable[[Toolset], dict[str, list[_Value]]]:
    """Makes an incremental index from each key to its values, in no order.

    `pairs_of` gives one tool's (key, value) pairs, and none of them twice.
    """

    def build(tools: Tools) -> dict[str, list[_Value]]:
        found: dict[str, list[_Value]] = {}
        for tool in tools:
            for key, value in pairs_of(tool):
                found.setdefault(key, []).append(value)
        return found

    def update(found: dict[str, list[_Value]], tools: Tools, place: int, new: Tool) -> dict[str, list[_Value]]:
        old_pairs, new_pairs = set(pairs_of(tools[place])), set(pairs_of(new))
        found = found.copy()
        for key, value in new_pairs - old_pairs:
            found[key] = [*found.get(key, ()), value]
        for key, value in old_pairs - new_pairs:
            found[key] = found[key].copy()
            found[key].remove(value)
            if not found[key]:
                del found[key]
        return found

    return incremental(build, update)
