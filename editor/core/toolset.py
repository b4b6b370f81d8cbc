"""A catalog's tools and server details, apart from any database. Never changed once made."""

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from editor.core.caching import cached_property
from editor.core.jsondoc.values import Json
from editor.core.tool import Tool


class Targets(NamedTuple):
    """Where a catalog must work, and what it may cost."""

    clients: tuple[str, ...] = ()
    token_budget: int = 0


# For a tool's name: the look-alikes that the author has settled, each with whether the two can be confused.
SettledPairs = Mapping[str, Mapping[str, bool]]


def settled_pairs(answers: Iterable[tuple[str, str, bool]]) -> SettledPairs:
    """Each answer holds for both of its tools."""
    pairs: dict[str, dict[str, bool]] = {}
    for one, other, is_confusable in answers:
        if one != other:
            pairs.setdefault(one, {})[other] = is_confusable
            pairs.setdefault(other, {})[one] = is_confusable
    return pairs


def _with_new_name(settled: SettledPairs, old: str, new: str) -> SettledPairs:
    answers = []
    for one, others in settled.items():
        if one != old:
            answers += [(one, new if other == old else other, answer) for other, answer in others.items()]
    return settled_pairs(answers)


class Toolset:
    def __init__(
        self,
        tools: Iterable[Tool],
        server: str = "",
        instructions: str = "",
        envelope: Mapping[str, Json] = {},
        targets: Targets = Targets(),  # noqa: B008
        settled: Mapping[str, Mapping[str, bool]] = {},
    ) -> None:
        self.targets = targets
        self.settled: SettledPairs = settled
        self.tools = tuple(tools)
        self.server = server
        self.instructions = instructions
        self.envelope = envelope
        """What stood around the tools in an imported manifest."""
        self.memo: dict[object, Any] = {}
        """The results of `@memoized` functions for this toolset."""
        self.shared_indexes: dict[object, Any] = {}
        """The latest state of each incremental index. Toolsets that are made from one another share this dict."""

    @cached_property
    def names(self) -> Counter[str]:
        """How many tools have each name."""
        return Counter(map(attrgetter("name"), self.tools))

    def tool_named(self, name: str) -> Tool:
        """The first, if several have the name."""
        return self.tools[self._places[name]]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {tool.name: place for place, tool in reversed(list(enumerate(self.tools)))}

    def with_tools(self, tools: Iterable[Tool]) -> "Toolset":
        toolset = Toolset(tools, self.server, self.instructions, self.envelope, self.targets, self.settled)
        toolset.shared_indexes = self.shared_indexes
        return toolset

    def with_targets(self, targets: Targets) -> "Toolset":
        return Toolset(self.tools, self.server, self.instructions, self.envelope, targets, self.settled)

    def with_settled(self, settled: SettledPairs) -> "Toolset":
        toolset = self.with_tools(self.tools)
        toolset.settled = settled
        return toolset

    def with_tool_at(self, index: int, tool: Tool) -> "Toolset":
        """A copy in which `tool` replaces the one at `index`."""
        toolset = self.with_tools((*self.tools[:index], tool, *self.tools[index + 1 :]))
        old_name = self.tools[index].name
        if tool.name == old_name:
            toolset.names, toolset._places = self.names, self._places
        elif old_name in self.settled:
            toolset.settled = _with_new_name(self.settled, old_name, tool.name)
        return toolset
