"""What changes as the user types: the hints under each field, and the preview."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from editor.core import pointer
from editor.core.engine import skipped_rules
from editor.core.errors import InputError
from editor.core.findings import Finding, Span
from editor.core.form.tool_form import TEXT_FIELDS
from editor.core.form.values import shown_offset
from editor.core.jsonsource import Node
from editor.core.jsontext import compact
from editor.core.preview.plain import tool_text
from editor.core.schema.parameters import INPUT
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.overlap import overlaps_of
from editor.core.text.lexicon import phrases
from editor.services.snapshots import is_blank
from editor.views.editing.desk import Desk, key_of
from editor.views.listing import count_hints

_FOLDED_SLOTS = ("annotations", "output", "extra")
_SLOT_POINTERS = {"schema": INPUT, "output": "/outputSchema", "annotations": "/annotations"}
_NOT_SENT = {"title": "title", "annotations": "annotations", "outputSchema": "output schema", "icons": "icons"}
_MOST_SIBLINGS = 300
Mark = tuple[str, int, int]


@dataclass
class ShownHint:
    severity: str
    message: object
    marks: list[Mark]
    finding: Finding | None = None

    @property
    def key(self) -> str:
        return key_of(self.finding) if self.finding else ""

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


def results_context(desk: Desk, tab: str) -> dict[str, Any]:
    slots = _Placer(desk).slots()
    tool = desk.tool
    return {
        "entry": desk.entry,
        "tool": tool,
        "slots": slots,
        "hints": count_hints(desk.findings),
        "unfinished": len(desk.draft.problems),
        "folded_hints": sum(hint.severity != "info" for name in _FOLDED_SLOTS for hint in slots[name].hints),
        "is_blank": is_blank(tool),
        "checklist": _checklist(desk),
        "skipped": skipped_rules(tool),
        "preview_tab": tab,
        **(_siblings(desk) if tab == "siblings" else {"preview": tool_text(tool)}),
        "preview_is_behind": "schema" in desk.draft.problems,
        "not_sent": [label for key, label in _NOT_SENT.items() if tool.raw.get(key)],
    }


def _checklist(desk: Desk) -> dict[str, bool]:
    tool, rules = desk.tool, {finding.rule for finding in desk.findings}
    written = bool(tool.prose.words)
    names_sibling = any(name in tool.description for name in pointed_to(tool, desk.toolset))
    draws_line = names_sibling or phrases("boundary").first_in(tool.prose)
    return {
        "what it does": written and "vague-opening" not in rules,
        "what comes back": written and "missing-return" not in rules,
        "when not to call": bool(draws_line) and "missing-sibling" not in rules,
    }


def _siblings(desk: Desk) -> dict[str, Any]:
    """The whole catalog; or, of a very large one, the stretch around this tool and its nearest siblings."""
    tools = desk.toolset.tools
    near = {overlap.sibling for overlap in overlaps_of(desk.tool, desk.toolset)}
    start = max(0, min(tools.index(desk.tool) - _MOST_SIBLINGS // 2, len(tools) - _MOST_SIBLINGS))
    shown = [tool for index, tool in enumerate(tools) if start <= index < start + _MOST_SIBLINGS or tool in near]
    return {
        "siblings": [(tool, "this" if tool is desk.tool else "near" if tool in near else "") for tool in shown],
        "near": [tool for tool in shown if tool in near],
        "siblings_left_out": len(tools) - len(shown),
    }


class _Placer:
    """Turns pointers into the slots and fields of this form."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def slots(self) -> dict[str, Slot]:
        desk = self.desk
        names = (*TEXT_FIELDS, "schema", *_FOLDED_SLOTS, *(row.key for row in desk.form.rows))
        slots = {name: Slot(name) for name in names}
        for name, problem in desk.draft.problems.items():
            slots[name.partition(".")[0]].hints.append(self._problem(name, problem))
        for finding in desk.findings:
            hint = finding.hint
            marks = [mark for span in hint.spans for mark in self._marks(span)] or [*self._label_marks(hint.pointer)]
            slots[self._slot_at(hint.pointer)].hints.append(ShownHint(finding.severity, hint.message, marks, finding))
            for key in filter(None, map(desk.row_at, hint.rows)):
                slots[key].pointed_at.append(finding)
        return slots

    def _problem(self, name: str, problem: InputError) -> ShownHint:
        length = len(self.desk.fields[name])
        start = 0 if problem.offset is None else max(0, min(problem.offset, length - 1))
        label = f"`{name.partition('.')[2]}`: " if "." in name else ""
        return ShownHint("error", f"{label}{problem}", [(name, start, length if problem.offset is None else start + 1)])

    def _slot_at(self, at: str) -> str:
        if at[1:] in TEXT_FIELDS:
            return at[1:]
        named = (name for name, root in _SLOT_POINTERS.items() if pointer.is_within(at, root))
        return self.desk.row_at(at) or next(named, "extra")

    def _marks(self, span: Span) -> Iterator[Mark]:
        text, slot = self.desk.tool.at(span.pointer), self._slot_at(span.pointer)
        if slot in self._documents:
            node, is_exact = self._node(slot, span.pointer)
            yield slot, *(node.span_in_string(span.start, span.end) if is_exact else node.label_span())
            return
        name = slot if slot in TEXT_FIELDS else f"{slot}.{pointer.parent_and_key(span.pointer)[1]}"
        if name in self.desk.fields and name not in self.desk.draft.problems and isinstance(text, str):
            yield name, shown_offset(text, span.start), shown_offset(text, span.end)

    def _label_marks(self, at: str) -> Iterator[Mark]:
        if (slot := self._slot_at(at)) in self._documents:
            yield slot, *self._node(slot, at)[0].label_span()

    def _node(self, slot: str, at: str) -> tuple[Node, bool]:
        return self._documents[slot].nearest(at.removeprefix(_SLOT_POINTERS.get(slot, "")))

    @cached_property
    def _documents(self) -> dict[str, Node]:
        fields, problems = self.desk.fields, self.desk.draft.problems
        usable = [
            name for name in ("schema", "output", "extra") if fields.get(name, "").strip() and name not in problems
        ]
        return {name: Node.root(fields[name]) for name in usable}
