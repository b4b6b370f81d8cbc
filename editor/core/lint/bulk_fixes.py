"""Applying many fixes at once."""

from collections.abc import Callable, Iterable

from editor.core.hints.findings import Finding, Fix
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import Edit, Remove, ReplaceText, edited
from editor.core.lint.engine import check_tool
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_MAX_ROUNDS = 10
# Takes a tool's index, the tool and its findings, and returns the fixes to apply.
FixChooser = Callable[[int, Tool, list[Finding]], Iterable[Fix]]


def apply_fixes(toolset: Toolset, choose: FixChooser, places: Iterable[int]) -> Toolset:
    """Applies the chosen fixes to the tools at these indexes until none is left.

    A fix that overlaps an earlier one waits for the next round.
    """
    for _ in range(_MAX_ROUNDS):
        tools, changed = list(toolset.tools), []
        for place in places:
            tool = tools[place]
            if edits := _compatible_edits(choose(place, tool, check_tool(tool, toolset))):
                tools[place] = Tool(edited(tool.raw, edits))
                changed.append(place)
        if not changed:
            break
        toolset, places = toolset.with_tools(tools), changed
    return toolset


def is_complete(fix: Fix) -> bool:
    """Whether the fix leaves no placeholder, so that it can be applied without opening the tool."""
    return "⟨" not in compact(fix.edits)


def _compatible_edits(fixes: Iterable[Fix]) -> list[Edit]:
    edits: list[Edit] = []
    for fix in fixes:
        if not any(_overlap(new, earlier) for new in fix.edits for earlier in edits):
            edits += fix.edits
    return edits


def _overlap(one: Edit, other: Edit) -> bool:
    if isinstance(one, ReplaceText) and isinstance(other, ReplaceText):
        return one.pointer == other.pointer and one.start <= other.end and other.start <= one.end
    return pointer.overlap(_affected_pointer(one), _affected_pointer(other))


def _affected_pointer(edit: Edit) -> str:
    """The part of the tool that an edit changes. Removing a list's member shifts the rest of the list."""
    parent, key = pointer.parent_and_key(edit.pointer)
    return parent if isinstance(edit, Remove) and key.isdecimal() else edit.pointer
