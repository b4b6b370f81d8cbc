"""Which tools of a catalog a model could mistake for each other."""

from collections import defaultdict
from typing import NamedTuple

from editor.core.siblings.purpose import purpose_of
from editor.core.tool import Tool, Toolset, remembered

_MOST_CANDIDATES = 24


class Overlap(NamedTuple):
    sibling: Tool
    strength: float


def overlaps_of(tool: Tool, toolset: Toolset) -> list[Overlap]:
    """The tool's confusable siblings, closest first."""
    purpose = purpose_of(tool)
    found = []
    for sibling in _by_object(toolset)[frozenset(purpose.objects)][:_MOST_CANDIDATES]:
        actions = {purpose.action, purpose_of(sibling).action}
        same_verb = purpose.verb == purpose_of(sibling).verb
        if sibling.name != tool.name and (actions == {"list", "search"} or (len(actions) == 1 and not same_verb)):
            found.append(Overlap(sibling, 1.0))
    return found


@remembered
def _by_object(toolset: Toolset) -> dict[frozenset[str], list[Tool]]:
    index = defaultdict(list)
    for tool in toolset.tools:
        index[frozenset(purpose_of(tool).objects)].append(tool)
    return index
