"""Two versions of a catalog, tool by tool."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from editor.core.diff.changes import Change, tool_changes
from editor.core.diff.routing import routing_changes
from editor.core.lint.engine import check_tool
from editor.core.renames.detection import renamed_tools
from editor.core.renames.upstream import records_in
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.core.toolset import Toolset


class ToolDiff(NamedTuple):
    name: str
    changes: list[Change]
    hints_gained: list[str]
    hints_cleared: list[str]
    tokens_gained: int

    @property
    def breaks_callers(self) -> bool:
        return any(change.effect == "breaking" for change in self.changes)


def tool_diff(
    old: Tool | None, before: Toolset, new: Tool | None, after: Toolset, ignored: Collection[str] = ()
) -> ToolDiff:
    """`before` and `after` are the catalogs that the two stand in; `ignored` holds the rules that are off."""
    had = _hints_by_rule(old, before, ignored)
    has = _hints_by_rule(new, after, ignored)
    return ToolDiff(
        next((tool.name for tool in (new, old) if tool), ""),
        tool_changes(old.raw if old else None, new.raw if new else None),
        list(has - had),
        list(had - has) if new else [],
        (tool_tokens(new) if new else 0) - (tool_tokens(old) if old else 0),
    )


def _hints_by_rule(tool: Tool | None, toolset: Toolset, ignored: Collection[str]) -> Counter[str]:
    findings = check_tool(tool, toolset) if tool else ()
    return Counter(finding.rule for finding in findings if finding.severity != "info" and finding.rule not in ignored)


def catalog_diff(before: Toolset, after: Toolset) -> list[ToolDiff]:
    """For catalogs whose tools have only their names to go by. The server's instructions come first, with no name."""
    unmatched: dict[str, list[Tool]] = {}
    for tool in before.tools:
        unmatched.setdefault(tool.name, []).append(tool)
    earlier = {tool: unmatched[tool.name].pop(0) for tool in after.tools if unmatched.get(tool.name)}
    removed = [tool for tools in unmatched.values() for tool in tools]
    renames = renamed_tools(removed, [tool for tool in after.tools if tool not in earlier])
    earlier |= {new: old for old, new in renames.items()}
    pairs: list[tuple[Tool | None, Tool | None]] = [(earlier.get(tool), tool) for tool in after.tools]
    pairs += [(tool, None) for tool in removed if tool not in renames]
    instructions = tool_changes({"instructions": before.instructions}, {"instructions": after.instructions})
    diffs = [ToolDiff("", instructions, hints_gained=[], hints_cleared=[], tokens_gained=0)]
    old_records, new_records = records_in(before.envelope), records_in(after.envelope)
    for old, new in pairs:
        if old and new and old.json == new.json:
            diff = ToolDiff(new.name, changes=[], hints_gained=[], hints_cleared=[], tokens_gained=0)
        else:
            diff = tool_diff(old, before, new, after)
        # A rename is listed as one, and its routing only keeps calls going where they went.
        if old and new and not any(change.is_a_rename for change in diff.changes):
            diff.changes.extend(routing_changes(old_records.get(old.name, {}), new_records.get(new.name, {})))
        diffs.append(diff)
    return [diff for diff in diffs if diff.changes]
