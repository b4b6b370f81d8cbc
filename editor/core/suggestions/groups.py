"""Divides a large catalog into groups of look-alikes, each small enough for one question."""

from collections import deque
from collections.abc import Iterator, Sequence

from editor.core.siblings.ranking import ranked_siblings
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.core.toolset import Toolset

# The answer grows with the number of tools, and must fit a model's output limit.
MAX_TOOLS = 40
_MAX_TOKENS = 20_000


def groups_of(tools: Sequence[Tool], toolset: Toolset) -> list[list[Tool]]:
    """Each group keeps the catalog's order."""
    places = {tool: place for place, tool in enumerate(tools)}
    groups: list[list[Tool]] = []
    tokens = 0
    for tool in _look_alikes_together(tools, toolset):
        if not groups or len(groups[-1]) == MAX_TOOLS or tokens + tool_tokens(tool) > _MAX_TOKENS:
            groups.append([])
            tokens = 0
        groups[-1].append(tool)
        tokens += tool_tokens(tool)
    return [sorted(group, key=places.__getitem__) for group in groups]


def nearest_tools(tool: Tool, toolset: Toolset) -> list[Tool]:
    return [toolset.tool_named(sibling.name) for sibling in ranked_siblings(tool, toolset)]


def _look_alikes_together(tools: Sequence[Tool], toolset: Toolset) -> Iterator[Tool]:
    """Every tool once, each soon after a tool that it looks like."""
    unseen = set(tools)
    for first in tools:
        waiting = deque([first])
        while waiting:
            tool = waiting.popleft()
            if tool in unseen:
                unseen.remove(tool)
                yield tool
                waiting.extend(nearest_tools(tool, toolset)[:3])
