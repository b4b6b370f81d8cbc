"""What changes as the user types: the hints under each field, and the preview."""

from collections.abc import Mapping
from typing import Any

from editor.core.engine import skipped_rules
from editor.core.preview.views import View, all_views, preview
from editor.core.renaming import mentions, tool_mention_edits
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.overlap import overlaps_of
from editor.core.text.lexicon import phrases
from editor.core.translation import tr, tr_later
from editor.services.snapshots import is_blank
from editor.views.editing.desk import Desk
from editor.views.editing.slots import FOLDED_SLOTS, Placer
from editor.views.editing.trying import standings
from editor.views.listing import count_hints

_NOT_SENT = {
    "title": tr_later("title"),
    "annotations": tr_later("annotations"),
    "outputSchema": tr_later("output schema"),
    "icons": tr_later("icons"),
}
_MOST_SIBLINGS = 300


def results_context(desk: Desk, posted: Mapping[str, Any]) -> dict[str, Any]:
    slots = Placer(desk).slots()
    tool, tab = desk.tool, posted.get("tab", "tool")
    view = all_views().get(posted.get("as", ""), all_views()["plain"])
    former_name = posted.get("former_name", tool.name)
    slots["name"].stale_mentions = _mentions_of(former_name, desk)
    return {
        "entry": desk.entry,
        "tool": tool,
        "slots": slots,
        "hints": count_hints(desk.findings),
        "dismissed": len(desk.judged.dismissed),
        "former_name": former_name,
        "standings": standings(desk, posted.get("opened", "")),
        "unfinished": len(desk.draft.problems),
        "folded_hints": sum(not hint.is_folded for name in FOLDED_SLOTS for hint in slots[name].hints),
        "is_blank": is_blank(tool),
        "checklist": _checklist(desk),
        "skipped": skipped_rules(tool),
        "preview_tab": tab,
        "preview_view": view,
        **(_siblings(desk) if tab == "siblings" else _as_read(desk, view)),
        "preview_is_behind": "schema" in desk.draft.problems,
        "not_sent": [tr(label) for key, label in _NOT_SENT.items() if tool.raw.get(key)],
    }


def _as_read(desk: Desk, view: View) -> dict[str, Any]:
    shown = preview(desk.tool, desk.toolset, view)
    return {
        "preview": shown,
        "losses": [(loss, _field_at(desk, loss.pointer), f"{view.id}:{loss.pointer}") for loss in shown.losses],
    }


def _field_at(desk: Desk, at: str) -> str:
    row = desk.row_at(at)
    return f"{row}.description" if row else at[1:] if at in ("/name", "/description") else "schema"


def _mentions_of(former: str, desk: Desk) -> int:
    """How often the catalog still uses the name that the tool had when its page was opened."""
    toolset, name, stale = desk.toolset, desk.tool.name, 0
    if former and name and former not in toolset.names:
        stale = sum(len(tool_mention_edits(tool, former, name)) for tool in toolset.tools)
        stale += len(list(mentions(toolset.instructions, former)))
    return stale


def _checklist(desk: Desk) -> dict[str, bool]:
    tool, rules = desk.tool, {finding.rule for finding in desk.findings}
    written = bool(tool.prose.words)
    names_sibling = any(name in tool.description for name in pointed_to(tool, desk.toolset))
    draws_line = names_sibling or any(phrases(name).first_in(tool.prose) for name in ("boundary", "only_when"))
    return {
        tr("what it does"): written and "vague-opening" not in rules,
        tr("what comes back"): written and "missing-return" not in rules,
        tr("when not to call"): bool(draws_line) and "missing-sibling" not in rules,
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
