"""Analyses of a whole catalog that follow an edit to a few tools without starting again."""

from collections.abc import Callable, Hashable, Iterable
from itertools import compress
from operator import is_not
from typing import TypeVar

from editor.core.caching import memoized
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_MOST_EDITS = 8
_Result = TypeVar("_Result")
_Value = TypeVar("_Value", bound=Hashable)
Tools = tuple[Tool, ...]


def incremental(
    build: Callable[[Tools], _Result], amend: Callable[[_Result, Tools, int, Tool], _Result]
) -> Callable[[Toolset], _Result]:
    """`amend` gets the result for some tools, and a place with its new tool. It must leave that result as it was."""

    @memoized
    def analyse(toolset: Toolset) -> _Result:
        tools = toolset.tools
        earlier, result = toolset.shared_indexes.get(analyse, ((), None))
        places = list(compress(range(len(tools)), map(is_not, earlier, tools)))
        is_edit = result is not None and len(earlier) == len(tools) and len(places) <= _MOST_EDITS
        # Identical tools may be one object, and a reordering moves one to where another is; both need a fresh start.
        if not is_edit or len({*earlier, *(tools[place] for place in places)}) < len(tools) + len(places):
            result, places = build(tools), []
        for place in places:
            result = amend(result, earlier, place, tools[place])
            earlier = (*earlier[:place], tools[place], *earlier[place + 1 :])
        toolset.shared_indexes[analyse] = tools, result
        found: _Result = result
        return found

    return analyse


def inverted_index(
    pairs_of: Callable[[Tool], Iterable[tuple[str, _Value]]],
) -> Callable[[Toolset], dict[str, list[_Value]]]:
    """The values that the tools give each key, in no order. A tool gives no pair twice."""

    def build(tools: Tools) -> dict[str, list[_Value]]:
        found: dict[str, list[_Value]] = {}
        for tool in tools:
            for key, value in pairs_of(tool):
                found.setdefault(key, []).append(value)
        return found

    def amend(found: dict[str, list[_Value]], tools: Tools, place: int, new: Tool) -> dict[str, list[_Value]]:
        was, now, found = set(pairs_of(tools[place])), set(pairs_of(new)), found.copy()
        for key, value in now - was:
            found[key] = [*found.get(key, ()), value]
        for key, value in was - now:
            found[key] = found[key].copy()
            found[key].remove(value)
            if not found[key]:
                del found[key]
        return found

    return incremental(build, amend)
