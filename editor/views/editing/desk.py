"""A tool as it stands in an open editor."""

import hashlib
from collections.abc import Mapping
from functools import cached_property

from editor.core import pointer
from editor.core.findings import Finding
from editor.core.form.tool_form import ToolForm
from editor.core.form.values import as_shown
from editor.core.jsontext import JsonObject
from editor.core.schema.parameters import INPUT, Parameter
from editor.core.tool import Tool
from editor.models import Entry
from editor.services.snapshots import Snapshot


class Desk:
    def __init__(self, entry: Entry, snapshot: Snapshot, form: ToolForm, typed: Mapping[str, str]) -> None:
        self.entry, self.snapshot, self.form = entry, snapshot, form
        self.draft = form.read(typed)
        self.fields = {name: as_shown(typed.get(name, text)) for name, text in form.fields.items()}
        self.tool = Tool(self.draft.raw)
        self.toolset = snapshot.with_draft(entry.pk, self.tool)

    @classmethod
    def opened(
        cls, entry: Entry, snapshot: Snapshot, raw: JsonObject, texts: Mapping[str, str], view: str = "form"
    ) -> "Desk":
        """A fresh form for a tool, with `texts` typed over it."""
        form = ToolForm(raw, "json" if "schema" in texts else view)
        return cls(entry, snapshot, form, form.fields_with(texts))

    @cached_property
    def findings(self) -> list[Finding]:
        """Hints on a schema are held back while its JSON is half-written: they would describe older text."""
        stale = [at for name, at in (("schema", INPUT), ("output", "/outputSchema")) if name in self.draft.problems]
        findings = self.snapshot.check_draft(self.tool, self.toolset)
        return [finding for finding in findings if not any(pointer.is_within(finding.hint.pointer, at) for at in stale)]

    @cached_property
    def rows(self) -> dict[str, Parameter]:
        """Each row's parameter as it is now, by the row's key."""
        current = {parameter.pointer: parameter for parameter in self.tool.parameters}
        pairs = zip(self.form.rows, self.draft.row_pointers, strict=True)
        return {row.key: current[at] for row, at in pairs if at in current}

    def row_at(self, at: str) -> str | None:
        """The key of the innermost row that a pointer falls in."""
        while at and at not in self._rows_by_layer:
            at = at.rpartition("/")[0]
        return self._rows_by_layer.get(at)

    @cached_property
    def _rows_by_layer(self) -> dict[str, str]:
        return {at: key for key, row in self.rows.items() for at, _ in row.layers[: row.borrowed_from]}


def key_of(finding: Finding) -> str:
    """Names a finding across requests for as long as it says the same."""
    return hashlib.sha256(f"{finding.rule}{finding.hint.pointer}{finding.hint.message.text()}".encode()).hexdigest()[
        :12
    ]
