"""Applying every safe fix, and what must hold afterwards."""

from editor.core.clients.table import all_clients
from editor.core.diff.changes import tool_changes
from editor.core.lint.bulk_fixes import apply_fixes
from editor.core.lint.engine import check_catalog
from editor.core.toolset import Targets


def after_safe_fixes(toolset):
    def safe_fixes(place, tool, findings):
        return [fix for finding in findings for fix in finding.hint.fixes[:1] if fix.safe]

    return apply_fixes(toolset, safe_fixes, range(len(toolset.tools)))


def for_every_client(toolset):
    return toolset.with_targets(Targets(tuple(all_clients())))


def error_count(toolset):
    return sum(finding.severity == "error" for findings in check_catalog(toolset) for finding in findings)


def breaking_changes(before, after):
    pairs = [(old, new) for old, new in zip(before.tools, after.tools, strict=True) if old is not new]
    changes = ((old.name, change) for old, new in pairs for change in tool_changes(old.raw, new.raw))
    return [(name, change.field.pointer) for name, change in changes if change.effect == "breaking"]
