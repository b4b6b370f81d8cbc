"""What changes as the user types: the hints under each field, and the preview."""

from collections.abc import Mapping
from typing import Any

from editor.core.i18n import gettext, gettext_noop
from editor.core.lint.engine import skipped_rules
from editor.core.preview.views import View, all_views, preview
from editor.core.renames.mentions import mentions, tool_mention_edits
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.overlap import overlaps_of
from editor.core.text.phrases import phrases
from editor.services.findings import is_blank
from editor.views.common.tool_rows import count_hints
from editor.views.editor.open_tool import OpenTool
from editor.views.editor.slots import FOLDED_SLOTS, Placer
from editor.views.editor.trials import standings

_NOT_SENT = {
    "title": gettext_noop("title"),
    "annotations": gettext_noop("annotations"),
    "outputSchema": gettext_noop("output schema"),
    "icons": gettext_noop("icons"),
}
_MOST_SIBLINGS = 300


def results_context(open_tool: OpenTool, posted: Mapping[str, Any]) -> dict[str, Any]:
    slots = Placer(open_tool).slots()
    tool, tab = open_tool.tool, posted.get("tab", "tool")
    view = all_views().get(posted.get("as", ""), all_views()["plain"])
    former_name = posted.get("former_name", tool.name)
    slots["name"].stale_mentions = _mentions_of(former_name, open_tool)
    return {
        "entry": open_tool.entry,
        "tool": tool,
        "slots": slots,
        "hints": count_hints(open_tool.findings),
        "dismissed": len(open_tool.tool_findings.dismissed),
        "former_name": former_name,
        "standings": standings(open_tool, posted.get("opened", "")),
        "unfinished": len(open_tool.draft.problems),
        "folded_hints": sum(not hint.is_folded for name in FOLDED_SLOTS for hint in slots[name].hints),
        "is_blank": is_blank(tool),
        "checklist": _checklist(open_tool),
        "skipped": skipped_rules(tool),
        "preview_tab": tab,
        "preview_view": view,
        **(_siblings(open_tool) if tab == "siblings" else _as_read(open_tool, view)),
        "preview_is_behind": "schema" in open_tool.draft.problems,
        "not_sent": [gettext(label) for key, label in _NOT_SENT.items() if tool.raw.get(key)],
    }


def _as_read(open_tool: OpenTool, view: View) -> dict[str, Any]:
    shown = preview(open_tool.tool, open_tool.toolset, view)
    return {
        "preview": shown,
        "losses": [(loss, _field_at(open_tool, loss.pointer), f"{view.id}:{loss.pointer}") for loss in shown.losses],
    }


def _field_at(open_tool: OpenTool, at: str) -> str:
    row = open_tool.row_at(at)
    return f"{row}.description" if row else at[1:] if at in ("/name", "/description") else "schema"


def _mentions_of(former: str, open_tool: OpenTool) -> int:
    """How often the catalog still uses the name that the tool had when its page was opened."""
    toolset, name, stale = open_tool.toolset, open_tool.tool.name, 0
    if former and name and former not in toolset.names:
        stale = sum(len(tool_mention_edits(tool, former, name)) for tool in toolset.tools)
        stale += len(list(mentions(toolset.instructions, former)))
    return stale


def _checklist(open_tool: OpenTool) -> dict[str, bool]:
    tool, rules = open_tool.tool, {finding.rule for finding in open_tool.findings}
    written = bool(tool.prose.words)
    names_sibling = any(name in tool.description for name in pointed_to(tool, open_tool.toolset))
    draws_line = names_sibling or any(phrases(name).first_in(tool.prose) for name in ("boundary", "only_when"))
    return {
        gettext("what it does"): written and "vague-opening" not in rules,
        gettext("what comes back"): written and "missing-return" not in rules,
        gettext("when not to call"): bool(draws_line) and "missing-sibling" not in rules,
    }


def _siblings(open_tool: OpenTool) -> dict[str, Any]:
    """The whole catalog; or, of a very large one, the stretch around this tool and its nearest siblings."""
    tools = open_tool.toolset.tools
    near = {overlap.sibling for overlap in overlaps_of(open_tool.tool, open_tool.toolset)}
    start = max(0, min(tools.index(open_tool.tool) - _MOST_SIBLINGS // 2, len(tools) - _MOST_SIBLINGS))
    shown = [tool for index, tool in enumerate(tools) if start <= index < start + _MOST_SIBLINGS or tool in near]
    return {
        "siblings": [(tool, "this" if tool is open_tool.tool else "near" if tool in near else "") for tool in shown],
        "near": [tool for tool in shown if tool in near],
        "siblings_left_out": len(tools) - len(shown),
    }
