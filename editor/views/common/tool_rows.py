"""A catalog's tools as the rows of a list."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from editor.core.caching import cached_property
from editor.core.hints.findings import Finding
from editor.models import Catalog
from editor.services.draft.snapshots import Snapshot


class HintCount(NamedTuple):
    errors: int
    warnings: int
    info: int

    @property
    def open(self) -> int:
        return self.errors + self.warnings

    @property
    def level(self) -> str:
        if self.errors:
            return "error"
        return "warning" if self.warnings else "clear"


class ToolRow:
    """One tool in a list. It is linted only if its findings are asked for."""

    def __init__(self, entry_id: int, catalog_url: str, snapshot: Snapshot) -> None:
        self.id = entry_id
        self.url = f"{catalog_url}tools/{entry_id}/"
        self.tool = snapshot.tools[entry_id]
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
    catalog_url = catalog.get_absolute_url()
    if ids is None:
        ids = snapshot.ids
    return [ToolRow(entry_id, catalog_url, snapshot) for entry_id in ids]
