"""A tool as it stands in an open editor."""

from collections.abc import Mapping

from editor.core.caching import cached_property
from editor.core.form.tool_form import ToolForm
from editor.core.form.values import as_shown
from editor.core.hints.findings import Finding
from editor.core.jsondoc import pointer
from editor.core.jsondoc.edits import ReplaceText
from editor.core.jsondoc.values import JsonObject
from editor.core.lint.engine import check_tool
from editor.core.lint.fingerprints import fingerprint
from editor.core.renames.mentions import mention_edits
from editor.core.schema.parameters import INPUT, Parameter
from editor.core.tool import Tool
from editor.models import Entry
from editor.services.findings import ToolFindings
from editor.services.snapshots import Snapshot


class OpenTool:
    def __init__(self, entry: Entry, snapshot: Snapshot, form: ToolForm, typed: Mapping[str, str]) -> None:
        self.entry, self.snapshot, self.form = entry, snapshot, form
        self.draft = form.read(typed)
        self.fields = {name: as_shown(typed.get(name, text)) for name, text in form.fields.items()}
        self.tool = Tool(self.draft.raw)
        self.toolset = snapshot.with_draft(entry.pk, self.tool)

    @classmethod
    def opened(
        cls, entry: Entry, snapshot: Snapshot, raw: JsonObject, texts: Mapping[str, str], view: str = "form"
    ) -> "OpenTool":
        """A fresh form for a tool, with `texts` typed over it."""
        form = ToolForm(raw, "json" if "schema" in texts else view)
        return cls(entry, snapshot, form, form.fields_with(texts))

    @cached_property
    def tool_findings(self) -> ToolFindings:
        """Hints on a schema are held back while its JSON is half-written: they would describe older text."""
        stale = [at for name, at in (("schema", INPUT), ("output", "/outputSchema")) if name in self.draft.problems]
        findings = check_tool(self.tool, self.toolset)
        current = [
            finding for finding in findings if not any(pointer.is_within(finding.hint.pointer, at) for at in stale)
        ]
        return self.snapshot.hint_settings.apply(self.entry.pk, self.tool, current)

    @property
    def findings(self) -> list[Finding]:
        return self.tool_findings.open

    def key_of(self, finding: Finding) -> str:
        return fingerprint(self.tool, finding)

    def stale_mentions(self) -> dict[str, list[ReplaceText]]:
        """For each row that has been renamed, the edits that would bring this tool's text up to date."""
        names = {parameter.name for parameter in self.tool.properties}
        renamed = (row for row in self.form.rows if row.key in self.rows and row.parameter.name not in names)
        found = {row.key: mention_edits(self.tool, row.parameter.name, self.rows[row.key].name) for row in renamed}
        return {key: edits for key, edits in found.items() if edits}

    @cached_property
    def rows(self) -> dict[str, Parameter]:
        """Each row's parameter as it is now, by the row's key."""
        current = {parameter.pointer: parameter for parameter in self.tool.parameters}
        pairs = zip(self.form.rows, self.draft.row_pointers, strict=True)
        return {row.key: current[at] for row, at in pairs if at in current}

    @cached_property
    def error_fields(self) -> dict[str, str]:
        """The field of each error message, by its pointer."""
        filled = (name for name, text in self.fields.items() if name.startswith("errors.") and text)
        return dict(zip(self.tool.error_messages, filled, strict=False))

    def row_at(self, at: str) -> str | None:
        """The key of the innermost row that a pointer falls in."""
        while at and at not in self._rows_by_layer:
            at = at.rpartition("/")[0]
        return self._rows_by_layer.get(at)

    @cached_property
    def _rows_by_layer(self) -> dict[str, str]:
        return {at: key for key, row in self.rows.items() for at, _ in row.layers[: row.borrowed_from]}
