"""A catalog's tools as the rows of a list."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from editor.core.caching import cached_property
from editor.core.hints.findings import Finding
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


class ToolRow:
    """Its tool is checked only if its hints are asked for."""

    def __init__(self, entry_id: int, prefix: str, snapshot: Snapshot) -> None:
        self.id, self.url, self.tool = entry_id, f"{prefix}tools/{entry_id}/", snapshot.tools[entry_id]
        self._snapshot = snapshot

    @cached_property
    def findings(self) -> list[Finding]:
        return self._snapshot.findings_of(self.id).open

    @cached_property
    def hints(self) -> HintCount:
        return count_hints(self.findings)


def count_hints(findings: Iterable[Finding]) -> HintCount:
    counts = Counter(finding.severity for finding in findings)
    return HintCount(counts["error"], counts["warning"], counts["info"])


def tool_rows(catalog: Catalog, snapshot: Snapshot, ids: Iterable[int] | None = None) -> list[ToolRow]:
    # Reversing a thousand addresses would take longer than the rest of the page.
    prefix = catalog.get_absolute_url()
    return [ToolRow(entry_id, prefix, snapshot) for entry_id in (snapshot.ids if ids is None else ids)]
