"""Which models wrote some of the text that is under review."""

from collections import defaultdict
from collections.abc import Mapping

from editor.core.diff.fields import field_changes
from editor.core.tool import Tool
from editor.models import Revision


def origins_since(released_numbers: Mapping[int, int], tools: Mapping[int, Tool]) -> dict[int, set[str]]:
    """By entry id, the origins of the suggestions accepted since the release, less those that were taken back."""
    origins = defaultdict(set)
    for revision in Revision.objects.filter(entry__in=tools).exclude(origin=""):
        if revision.number > released_numbers.get(revision.entry_id, 0) and _stands(revision, tools[revision.entry_id]):
            origins[revision.entry_id].add(revision.origin)
    return origins


def _stands(revision: Revision, tool: Tool) -> bool:
    """Suggested text that a person has edited further is still the model's in part."""
    before = Revision.objects.get(entry=revision.entry_id, number=revision.number - 1).raw
    changes = field_changes(before, revision.raw)
    return any(tool.at(change.pointer) != Tool(before).at(change.pointer) for change in changes)
