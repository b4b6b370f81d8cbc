"""Puts each hint under the field or row that it is about."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from editor.core.caching import cached_property
from editor.core.errors import InputError
from editor.core.form.tool_form import TEXT_FIELDS
from editor.core.form.values import shown_offset
from editor.core.hints.findings import Finding, Span
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.positions import Node
from editor.core.schema.parameters import INPUT
from editor.views.editor.open_tool import OpenTool

FOLDED_SLOTS = ("annotations", "output", "extra")
_SLOT_POINTERS = {"schema": INPUT, "output": "/outputSchema", "annotations": "/annotations"}
Mark = tuple[str, int, int]


@dataclass
class ShownHint:
    severity: str
    message: object
    marks: list[Mark]
    finding: Finding | None = None
    key: str = ""
    reason: str | None = None
    """Why it was dismissed, if it was."""

    @property
    def is_folded(self) -> bool:
        return self.severity == "info" or self.reason is not None

    @property
    def marks_json(self) -> str:
        return compact(self.marks)


@dataclass
class Slot:
    """The place under a field or a row."""

    name: str
    hints: list[ShownHint] = field(default_factory=list)
    pointed_at: list[Finding] = field(default_factory=list)
    """Hints that stand elsewhere and cover this row too."""
    stale_mentions: int = 0
    """How often the text still uses the name that this row or tool had."""

    @property
    def is_empty(self) -> bool:
        return not (self.hints or self.pointed_at or self.stale_mentions)


class Placer:
    """Turns pointers into the slots and fields of this form."""

    def __init__(self, open_tool: OpenTool) -> None:
        self.open_tool = open_tool

    def slots(self) -> dict[str, Slot]:
        open_tool = self.open_tool
        names = (
            *TEXT_FIELDS,
            "schema",
            *FOLDED_SLOTS,
            *(row.key for row in open_tool.form.rows),
            *(n for n in open_tool.fields if n.startswith("errors.")),
        )
        slots = {name: Slot(name) for name in names}
        for name, problem in open_tool.draft.problems.items():
            slots[name.partition(".")[0]].hints.append(self._problem(name, problem))
        for finding, reason in (
            *((finding, None) for finding in open_tool.findings),
            *open_tool.tool_findings.dismissed,
        ):
            hint = finding.hint
            marks = [mark for span in hint.spans for mark in self._marks(span)] or [*self._label_marks(hint.pointer)]
            shown = ShownHint(finding.severity, hint.message, marks, finding, open_tool.key_of(finding), reason)
            slots[self._slot_at(hint.pointer)].hints.append(shown)
            for key in filter(None, map(open_tool.row_at, () if shown.is_folded else hint.rows[1:])):
                slots[key].pointed_at.append(finding)
        for key, edits in open_tool.stale_mentions().items():
            slots[key].stale_mentions = len(edits)
        return slots

    def _problem(self, name: str, problem: InputError) -> ShownHint:
        length = len(self.open_tool.fields[name])
        start = 0 if problem.offset is None else max(0, min(problem.offset, length - 1))
        label = f"`{name.partition('.')[2]}`: " if "." in name else ""
        return ShownHint("error", f"{label}{problem}", [(name, start, length if problem.offset is None else start + 1)])

    def _slot_at(self, at: str) -> str:
        if at[1:] in TEXT_FIELDS:
            return at[1:]
        if at in self.open_tool.error_fields:
            return self.open_tool.error_fields[at]
        named = (name for name, root in _SLOT_POINTERS.items() if pointer.is_within(at, root))
        return self.open_tool.row_at(at) or next(named, "extra")

    def _marks(self, span: Span) -> Iterator[Mark]:
        text, slot = self.open_tool.tool.at(span.pointer), self._slot_at(span.pointer)
        if slot in self._documents:
            node, is_exact = self._node(slot, span.pointer)
            yield slot, *(node.span_in_string(span.start, span.end) if is_exact else node.label_span())
            return
        name = slot if slot in self.open_tool.fields else f"{slot}.{pointer.parent_and_key(span.pointer)[1]}"
        if name in self.open_tool.fields and name not in self.open_tool.draft.problems and isinstance(text, str):
            yield name, shown_offset(text, span.start), shown_offset(text, span.end)

    def _label_marks(self, at: str) -> Iterator[Mark]:
        if (slot := self._slot_at(at)) in self._documents:
            yield slot, *self._node(slot, at)[0].label_span()

    def _node(self, slot: str, at: str) -> tuple[Node, bool]:
        return self._documents[slot].nearest(at.removeprefix(_SLOT_POINTERS.get(slot, "")))

    @cached_property
    def _documents(self) -> dict[str, Node]:
        fields, problems = self.open_tool.fields, self.open_tool.draft.problems
        usable = [
            name for name in ("schema", "output", "extra") if fields.get(name, "").strip() and name not in problems
        ]
        return {name: Node.root(fields[name]) for name in usable}
