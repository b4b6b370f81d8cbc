"""Applying fixes to stored tools."""

from collections.abc import Mapping, Sequence

from editor.core.edits import edited
from editor.core.errors import InputError
from editor.core.findings import Fix
from editor.models import Catalog
from editor.services.saving import Origin, writing
from editor.services.snapshots import Snapshot
from editor.services.tools import save_tool


def apply_fixes(catalog: Catalog, snapshot: Snapshot, fixes: Mapping[int, Sequence[Fix]]) -> None:
    """`fixes` is by the tools' places in the snapshot. Either every tool is changed or none."""
    with writing(catalog):
        entries = catalog.entries.in_bulk([snapshot.ids[index] for index in fixes])
        for index, tool_fixes in fixes.items():
            entry, tool = entries[snapshot.ids[index]], snapshot.toolset.tools[index]
            head = entry.head()
            if head.digest != snapshot.heads[entry.pk]:
                raise InputError(f"{tool.name} has just been changed, so nothing was applied. Look again.")
            raw = edited(tool.raw, [edit for fix in tool_fixes for edit in fix.edits])
            save_tool(entry, raw, head.unfinished_texts, Origin(head.number))
