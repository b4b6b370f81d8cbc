"""Puts each hint under the field or row that it is about."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from editor.core.caching import cached_property
from editor.core.errors import InputError
from editor.core.form.tool_form import TEXT_FIELDS
from editor.core.form.values import shown_offset
from editor.core.form.whole_tool import WHOLE_TOOL
from editor.core.hints.findings import Finding, Hint, Span
from editor.core.i18n import Message, active_language
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import edited
from editor.core.jsondoc.positions import Node
from editor.core.merging.versions import JSON_FIELDS
from editor.core.schema.parameters import INPUT
from editor.core.tokens import tool_tokens
from editor.core.tool import Tool
from editor.views.editor.open_tool import OpenTool

# The slots inside the fold "Annotations and output schema".
FOLDED_SLOTS = ("annotations", "output", "extra")
_SLOT_POINTERS = {"schema": INPUT, "output": "/outputSchema", "annotations": "/annotations"}
# An underline: the name of a field, and a start and an end in its text.
Mark = tuple[str, int, int]


@dataclass
class ShownHint:
    """A finding, or a problem with the text of a field, as a slot shows it."""

    severity: str
    message: object
    marks: list[Mark]
    finding: Finding | None = None
    key: str = ""
    reason: str | None = None
    """Why it was dismissed, if it was."""
    tokens_saved: int = 0
    """By its fix, if that fix is there to save tokens."""

    @property
    def is_folded(self) -> bool:
        """Info hints and dismissed hints are hidden until the user asks for them."""
        return self.severity == "info" or self.reason is not None

    @property
    def sibling(self) -> str:
        """The look-alike that a `missing-sibling` hint offers to point to."""
        names = self.finding.hint.details.get("siblings") if self.finding and self.finding.hint.fixes else None
        return names[0] if names else ""

    @property
    def css_classes(self) -> str:
        classes = [self.severity]
        if self.is_folded:
            classes.append("folded")
        if self.reason:
            classes.append("dismissed")
        return " ".join(classes)

    def html(self, language: str) -> SafeString:
        finding = self.finding
        text = _HintText(
            severity=self.severity,
            css_classes=self.css_classes,
            message=self.message.text(language) if isinstance(self.message, Message) else str(self.message),
            marks_json=compact(self.marks),
            rule=finding.rule if finding else "",
            key=self.key,
            reason=self.reason,
            sibling=self.sibling,
            fixes=tuple(fix.label.text(language) for fix in finding.hint.fixes) if finding else (),
            tokens_saved=self.tokens_saved,
        )
        return _rendered(text, language)


class _HintText(NamedTuple):
    """All that a hint's template reads."""

    severity: str
    css_classes: str
    message: str
    marks_json: str
    rule: str
    key: str
    reason: str | None
    sibling: str
    fixes: tuple[str, ...]
    tokens_saved: int


@lru_cache(maxsize=2048)
def _rendered(hint: _HintText, language: str) -> SafeString:
    """A keystroke leaves nearly every hint as it was, and a large tool has hundreds."""
    return render_to_string("editor/_hint.html", {"hint": hint})


@dataclass
class Slot:
    """The place under a field or a row."""

    name: str
    language: str
    hints: list[ShownHint] = field(default_factory=list)
    shown_above: list[tuple[str, str]] = field(default_factory=list)
    """The severity and rule of each finding that is shown under an earlier row and covers this row too."""

    @property
    def is_empty(self) -> bool:
        return not (self.hints or self.shown_above)

    @property
    def open_count(self) -> int:
        return sum(not hint.is_folded for hint in self.hints)

    @property
    def hints_html(self) -> tuple[SafeString, ...]:
        return tuple(hint.html(self.language) for hint in self.hints)

    @property
    def swap_html(self) -> SafeString:
        """The slot as the answer to a keystroke has it."""
        return _rendered_slot(self.name, tuple(self.shown_above), self.hints_html, self.language)


@lru_cache(maxsize=2048)
def _rendered_slot(
    name: str, shown_above: tuple[tuple[str, str], ...], hints_html: tuple[SafeString, ...], language: str
) -> SafeString:
    slot = {"name": name, "shown_above": shown_above, "hints_html": hints_html}
    return render_to_string("editor/_slot.html", {"slot": slot, "oob": True})


def fill_slots(open_tool: OpenTool) -> dict[str, Slot]:
    """Every slot of the form, by name, with what belongs in it."""
    row_keys = [row.key for row in open_tool.form.rows]
    error_fields = [name for name in open_tool.fields if name.startswith("errors.")]
    language = active_language()
    slots = {
        name: Slot(name, language)
        for name in (*TEXT_FIELDS, WHOLE_TOOL, "schema", *FOLDED_SLOTS, *row_keys, *error_fields)
    }
    for field_name, problem in open_tool.draft.problems.items():
        slot_name = field_name.partition(".")[0]
        slots[slot_name].hints.append(_problem_hint(field_name, open_tool.fields[field_name], problem))
    locator = _Locator(open_tool)
    open_findings = [(finding, None) for finding in open_tool.findings]
    for finding, reason in (*open_findings, *open_tool.tool_findings.dismissed):
        hint = finding.hint
        shown = ShownHint(
            finding.severity, hint.message, locator.marks(hint), finding, open_tool.key_of(finding), reason
        )
        if hint.fixes and hint.fixes[0].is_tidying:
            tidied = Tool(edited(open_tool.tool.raw, hint.fixes[0].edits))
            shown.tokens_saved = tool_tokens(open_tool.tool) - tool_tokens(tidied)
        slots[locator.slot_at(hint.pointer)].hints.append(shown)
        if not shown.is_folded:
            for at in hint.rows[1:]:
                if row_key := open_tool.row_at(at):
                    slots[row_key].shown_above.append((finding.severity, finding.rule))
    return slots


def _problem_hint(field_name: str, text: str, problem: InputError) -> ShownHint:
    """Underlines the character at which the problem is, or the whole field if that is not known."""
    if problem.offset is None:
        start, end = 0, len(text)
    else:
        start = max(0, min(problem.offset, len(text) - 1))
        end = start + 1
    _, _, keyword = field_name.partition(".")
    message = f"`{keyword}`: {problem}" if keyword else str(problem)
    return ShownHint("error", message, [(field_name, start, end)])


class _Locator:
    """Turns pointers into the tool into the slots and the underlines of its form."""

    def __init__(self, open_tool: OpenTool) -> None:
        self.open_tool = open_tool

    def slot_at(self, at: str) -> str:
        if self.open_tool.form.view == WHOLE_TOOL:
            return WHOLE_TOOL
        if at[1:] in TEXT_FIELDS:
            return at[1:]
        if at in self.open_tool.error_fields:
            return self.open_tool.error_fields[at]
        if row_key := self.open_tool.row_at(at):
            return row_key
        for name, root in _SLOT_POINTERS.items():
            if pointer.is_within(at, root):
                return name
        return "extra"

    def marks(self, hint: Hint) -> list[Mark]:
        """Underlines the hint's words. In a JSON field, a hint without words underlines the key that it is about."""
        marks = [mark for mark in map(self._span_mark, hint.spans) if mark]
        if marks:
            return marks
        slot = self.slot_at(hint.pointer)
        if slot not in self._json_roots:
            return []
        node, _ = self._nearest_node(slot, hint.pointer)
        return [(slot, *node.label_span())]

    def _span_mark(self, span: Span) -> Mark | None:
        slot = self.slot_at(span.pointer)
        if slot in self._json_roots:
            node, is_exact = self._nearest_node(slot, span.pointer)
            start, end = node.span_in_string(span.start, span.end) if is_exact else node.label_span()
            return slot, start, end
        fields = self.open_tool.fields
        name = slot if slot in fields else f"{slot}.{pointer.parent_and_key(span.pointer)[1]}"
        text = self.open_tool.tool.at(span.pointer)
        if name not in fields or name in self.open_tool.draft.problems or not isinstance(text, str):
            return None
        return name, shown_offset(text, span.start), shown_offset(text, span.end)

    def _nearest_node(self, slot: str, at: str) -> tuple[Node, bool]:
        return self._json_roots[slot].nearest(at.removeprefix(_SLOT_POINTERS.get(slot, "")))

    @cached_property
    def _json_roots(self) -> dict[str, Node]:
        """The positions in each JSON field that holds valid JSON, by the field's name."""
        fields, problems = self.open_tool.fields, self.open_tool.draft.problems
        valid = [name for name in JSON_FIELDS if fields.get(name, "").strip() and name not in problems]
        return {name: Node.root(fields[name]) for name in valid}
