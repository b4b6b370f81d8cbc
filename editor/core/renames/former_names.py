"""The names that a tool and its parameters used to have, which other text may still use."""

from collections.abc import Collection
from typing import NamedTuple

from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import same
from editor.core.renames.upstream import paired_paths
from editor.core.tool import Tool

# The path that stands for the tool itself.
TOOL = ""
_MAX_KEPT = 200


class FormerName(NamedTuple):
    path: str
    """TOOL, or the parameter's present path, as in upstream.py."""
    name: str
    revision: int
    """The last save of the typing that replaced this name."""
    is_declined: bool = False
    """Its mentions are to stay. They still tell which tool a sentence is about."""


def name_at(tool: Tool, path: str) -> str:
    return tool.name if path == TOOL else pointer.parent_and_key(path)[1]


def after_save(
    former: list[FormerName], old: Tool, new: Tool, retyped: Collection[str], revision: int, is_typing_on: bool
) -> list[FormerName]:
    """The former names once `new` is saved as `revision`. `is_typing_on` if its page saved `old` a moment ago."""
    moves = {TOOL: TOOL}
    if not same(old.schema, new.schema):
        moves |= paired_paths(old.schema, new.schema, retyped)
    # A parameter that has gone keeps its former names, in case the edit is undone.
    names = [one._replace(path=moves.get(one.path, one.path)) for one in former]
    for was_at, path in moves.items():
        before, after = name_at(old, was_at), name_at(new, path)
        if before == after:
            continue
        just_left = [one for one in names if one.path == path and one.revision == revision - 1 and not one.is_declined]
        if is_typing_on and just_left:
            # `before` was only half of a name, caught by an autosave. Text that has that word means something else.
            before = just_left[-1].name
        names = [one for one in names if one.path != path or one.name not in (before, after)]
        if before != after:
            names.append(FormerName(path, before, revision))
    return names[-_MAX_KEPT:]
