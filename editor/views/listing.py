"""A catalog's tools as the rows of a list."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from editor.core.findings import Finding
from editor.core.tool import Tool
from editor.models import Catalog
from editor.services.snapshots import Snapshot


class HintCount(NamedTuple):
    errors: int
    warnings: int
    advice: int

    @property
    def open(self) -> int:
        return self.errors + self.warnings

    @property
    def level(self) -> str:
        return "error" if self.errors else "warning" if self.warnings else "clear"


class ToolRow(NamedTuple):
    id: int
    url: str
    tool: Tool
    findings: list[Finding]
    hints: HintCount


def count_hints(findings: Iterable[Finding]) -> HintCount:
    counts = Counter(finding.severity for finding in findings)
    return HintCount(counts["error"], counts["warning"], counts["info"])


def tool_rows(catalog: Catalog, snapshot: Snapshot) -> list[ToolRow]:
    # Reversing a thousand addresses would take longer than the rest of the page.
    prefix = catalog.get_absolute_url()
    return [
        ToolRow(entry_id, f"{prefix}tools/{entry_id}/", tool, findings, count_hints(findings))
        for entry_id, tool, findings in zip(snapshot.ids, snapshot.toolset.tools, snapshot.findings, strict=True)
    ]
