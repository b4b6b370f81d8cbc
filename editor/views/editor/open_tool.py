"""A tool as it stands in an open editor."""

from collections.abc import Mapping

from django.db.models import Q

from editor.core.caching import cached_property
from editor.core.form.tool_form import Draft, ToolForm
from editor.core.form.values import as_shown
from editor.core.form.whole_tool import WHOLE_TOOL, form_for
from editor.core.hints.findings import Finding
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import JsonObject
from editor.core.lint.engine import check_tool
from editor.core.lint.fingerprints import fingerprint
from editor.core.schema.parameters import INPUT, Parameter
from editor.core.tool import Tool
from editor.forms.editor import AutosaveForm
from editor.models import Entry
from editor.services.draft.snapshots import Snapshot
from editor.services.hints.findings import ToolFindings

# The fields that hold a schema or the whole tool as JSON text, and where each is in the tool.
SCHEMA_FIELDS = {WHOLE_TOOL: "", "schema": INPUT, "output": "/outputSchema"}


def read_draft(entry: Entry, form: ToolForm, typed: Mapping[str, str]) -> Draft:
    def last_saved() -> JsonObject | None:
        """The revision that the page builds on, or a later one of its own whose answer never reached it."""
        autosave = AutosaveForm(typed)
        if not autosave.is_valid():
            return None
        number, page = autosave.cleaned_data["revision"], autosave.cleaned_data["page"]
        is_own = Q(number=number)
        if page.isalnum():
            is_own |= Q(number__gt=number, page=page)
        revision = entry.revisions.filter(is_own).order_by("number").last()
        return revision.raw if revision else None

    return form.read(typed, last_saved)


class OpenTool:
    """A form and the text typed into it, with the tool that they make and that tool's findings."""

    def __init__(self, entry: Entry, snapshot: Snapshot, form: ToolForm, typed: Mapping[str, str]) -> None:
        self.entry = entry
        self.snapshot = snapshot
        self.form = form
        self.typed = typed
        self.draft = read_draft(entry, form, typed)
        self.fields = form.fields | {name: as_shown(text) for name, text in typed.items() if name in form.fields}
        self.tool = Tool(self.draft.raw)
        self.toolset = snapshot.with_draft(entry.pk, self.tool)

    @classmethod
    def from_raw(
        cls, entry: Entry, snapshot: Snapshot, raw: JsonObject, texts: Mapping[str, str], view: str = "form"
    ) -> "OpenTool":
        """A fresh form for a tool, with `texts` typed over it."""
        if WHOLE_TOOL in texts:
            view = WHOLE_TOOL
        elif "schema" in texts:
            view = "json"
        form = form_for(raw, view)
        return cls(entry, snapshot, form, form.fields_with(texts))

    @cached_property
    def all_findings(self) -> list[Finding]:
        """What the rules find, whatever has been dismissed or switched off."""
        return check_tool(self.tool, self.toolset)

    @cached_property
    def tool_findings(self) -> ToolFindings:
        """Hints on a schema are held back while its JSON is half-written: they would describe older text."""
        unfinished = [at for name, at in SCHEMA_FIELDS.items() if name in self.draft.problems]
        current = [
            finding
            for finding in self.all_findings
            if not any(pointer.is_within(finding.hint.pointer, at) for at in unfinished)
        ]
        return self.snapshot.hint_settings.apply(self.entry.pk, self.tool, current)

    @property
    def findings(self) -> list[Finding]:
        return self.tool_findings.open

    def key_of(self, finding: Finding) -> str:
        """The key by which buttons and dismissals name a finding."""
        return fingerprint(self.tool, finding)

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
        while at and at not in self._row_keys_by_pointer:
            at = at.rpartition("/")[0]
        return self._row_keys_by_pointer.get(at)

    @cached_property
    def _row_keys_by_pointer(self) -> dict[str, str]:
        """The key of each row, by the pointer of every schema that the row edits."""
        keys = {}
        # The types of a plain union have no rows on the page, so they count as part of the union's.
        in_unions = {child for row in self.form.rows if row.union_keyword for child in row.parameter.children}
        hidden = {row.key for row in self.form.rows if row.parameter in in_unions}
        for key, parameter in self.rows.items():
            if key in hidden:
                continue
            for at, _ in parameter.layers[: parameter.borrowed_from]:
                keys[at] = key
        return keys
