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


class Toolset:
    def __init__(
        self,
        tools: Iterable[Tool],
        server: str = "",
        instructions: str = "",
        envelope: Mapping[str, Json] = {},
        targets: Targets = Targets(),  # noqa: B008
    ) -> None:
        self.targets = targets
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

    def with_tools(self, tools: Iterable[Tool]) -> "Toolset":
        toolset = Toolset(tools, self.server, self.instructions, self.envelope, self.targets)
        toolset.shared_indexes = self.shared_indexes
        return toolset

    def with_targets(self, targets: Targets) -> "Toolset":
        return Toolset(self.tools, self.server, self.instructions, self.envelope, targets)

    def with_tool_at(self, index: int, tool: Tool) -> "Toolset":
        """A copy in which `tool` replaces the one at `index`."""
        toolset = self.with_tools((*self.tools[:index], tool, *self.tools[index + 1 :]))
        if tool.name == self.tools[index].name:
            toolset.names = self.names
        return toolset
