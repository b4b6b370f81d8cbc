"""What changes as the user types: the hints under each field, and the preview."""

from typing import Any

from editor.core.form.whole_tool import WHOLE_TOOL
from editor.core.i18n import gettext, gettext_noop
from editor.core.lint.engine import skipped_rules
from editor.core.preview.views import View, all_views, preview
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.ranking import WORTH_A_LOOK, look_alikes, ranked_siblings
from editor.core.text.phrases import phrases
from editor.core.text.placeholders import placeholders
from editor.core.tool import Tool
from editor.services.hints.findings import is_blank
from editor.views.common.tool_rows import count_hints
from editor.views.editor.open_tool import OpenTool
from editor.views.editor.request_ranks import request_ranks
from editor.views.editor.slots import FOLDED_SLOTS, fill_slots

# The keys of a tool that never reach the model, and their labels.
_NOT_SENT = {
    "title": gettext_noop("title"),
    "annotations": gettext_noop("annotations"),
    "outputSchema": gettext_noop("output schema"),
    "icons": gettext_noop("icons"),
}
_MAX_SIBLINGS = 300


def results_context(open_tool: OpenTool, view_id: str, tab: str, opened: str = "") -> dict[str, Any]:
    """The arguments after `open_tool` are the fields of a PreviewForm or a CheckForm."""
    tool = open_tool.tool
    view = all_views().get(view_id, all_views()["plain"])
    slots = fill_slots(open_tool)
    near = [open_tool.toolset.tool_named(name) for name, _ in look_alikes(tool, open_tool.toolset)]
    settled = open_tool.toolset.settled.get(tool.name, {})
    preview_context = _siblings_preview(open_tool) if tab == "siblings" else _tool_preview(open_tool, view)
    return {
        "entry": open_tool.entry,
        "tool": tool,
        "slots": slots,
        "slots_html": [slot.swap_html for slot in slots.values() if not slot.is_empty],
        "hints": count_hints(open_tool.findings),
        "dismissed": len(open_tool.tool_findings.dismissed),
        "request_ranks": request_ranks(open_tool, opened),
        "unfinished": len(open_tool.draft.problems),
        "folded_hints": sum(slots[name].open_count for name in FOLDED_SLOTS),
        "is_blank": is_blank(tool),
        "checklist": _checklist(open_tool),
        "look_alikes": near,
        "not_confusable": [name for name, is_confusable in settled.items() if not is_confusable],
        "skipped": skipped_rules(tool),
        "preview_tab": tab,
        "preview_view": view,
        **preview_context,
        "preview_is_behind": "schema" in open_tool.draft.problems or WHOLE_TOOL in open_tool.draft.problems,
        "not_sent": [gettext(label) for key, label in _NOT_SENT.items() if tool.raw.get(key)],
    }


def _tool_preview(open_tool: OpenTool, view: View) -> dict[str, Any]:
    shown = preview(open_tool.tool, open_tool.toolset, view)
    return {
        "preview": shown,
        "losses": [(loss, _field_at(open_tool, loss.pointer), f"{view.id}:{loss.pointer}") for loss in shown.losses],
    }


def _field_at(open_tool: OpenTool, at: str) -> str:
    """The field in which to edit what a pointer names."""
    if open_tool.form.view == WHOLE_TOOL:
        return WHOLE_TOOL
    if row_key := open_tool.row_at(at):
        return f"{row_key}.description"
    if at in ("/name", "/description"):
        return at.removeprefix("/")
    return "schema"


def _checklist(open_tool: OpenTool) -> dict[str, bool]:
    """Whether the description says each of the three things that it should, by the item's label."""
    tool = open_tool.tool
    rules = {finding.rule for finding in open_tool.all_findings}
    has_words = bool(tool.prose.words)
    names_sibling = any(name in tool.description for name in pointed_to(tool, open_tool.toolset))
    sets_boundary = names_sibling or any(phrases(name).first_in(tool.prose) for name in ("boundary", "only_when"))
    is_unfinished = any(placeholders(tool.prose, "boundary"))
    return {
        gettext("what it does"): has_words and "vague-opening" not in rules,
        gettext("what comes back"): has_words and "missing-return" not in rules,
        gettext("when not to call"): bool(sets_boundary) and not is_unfinished and "missing-sibling" not in rules,
    }


def _siblings_preview(open_tool: OpenTool) -> dict[str, Any]:
    """The whole catalog; or, of a very large one, the stretch around this tool and its nearest siblings."""
    tools = open_tool.toolset.tools
    ranked = ranked_siblings(open_tool.tool, open_tool.toolset)
    near = [open_tool.toolset.tool_named(name) for name, chance in ranked if chance >= WORTH_A_LOOK]
    start = max(0, min(tools.index(open_tool.tool) - _MAX_SIBLINGS // 2, len(tools) - _MAX_SIBLINGS))
    shown = [tool for index, tool in enumerate(tools) if start <= index < start + _MAX_SIBLINGS or tool in near]
    return {
        "siblings": [(tool, _css_class(tool, open_tool.tool, near)) for tool in shown],
        "near": near,
        "siblings_left_out": len(tools) - len(shown),
    }


def _css_class(tool: Tool, own_tool: Tool, near: list[Tool]) -> str:
    if tool is own_tool:
        return "this"
    return "near" if tool in near else ""
