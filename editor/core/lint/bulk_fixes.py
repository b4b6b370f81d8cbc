"""Applying many fixes at once."""

from collections.abc import Callable, Iterable

from editor.core.hints.findings import Finding, Fix
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import Edit, Remove, ReplaceText, edited
from editor.core.lint.engine import check_tool
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_MOST_ROUNDS = 10
Choice = Callable[[int, Tool, list[Finding]], Iterable[Fix]]


def apply_fixes(toolset: Toolset, choose: Choice, places: Iterable[int]) -> Toolset:
    """Apply the chosen fixes to the tools at these places, until none is left. Fixes that touch wait a round."""
    for _ in range(_MOST_ROUNDS):
        tools, changed = list(toolset.tools), []
        for place in places:
            tool = tools[place]
            if edits := _compatible(choose(place, tool, check_tool(tool, toolset))):
                tools[place] = Tool(edited(tool.raw, edits))
                changed.append(place)
        if not changed:
            break
        toolset, places = toolset.with_tools(tools), changed
    return toolset


def is_complete(fix: Fix) -> bool:
    """It leaves no placeholder, so it can be applied without being visited."""
    return "⟨" not in compact(fix.edits)


def _compatible(fixes: Iterable[Fix]) -> list[Edit]:
    edits: list[Edit] = []
    for fix in fixes:
        if not any(_touch(new, earlier) for new in fix.edits for earlier in edits):
            edits += fix.edits
    return edits


def _touch(one: Edit, other: Edit) -> bool:
    if isinstance(one, ReplaceText) and isinstance(other, ReplaceText):
        return one.pointer == other.pointer and one.start <= other.end and other.start <= one.end
    return pointer.is_within(_reach(one), _reach(other)) or pointer.is_within(_reach(other), _reach(one))


def _reach(edit: Edit) -> str:
    """Removing a list's member moves those behind it."""
    parent, key = pointer.parent_and_key(edit.pointer)
    return parent if isinstance(edit, Remove) and key.isdecimal() else edit.pointer
