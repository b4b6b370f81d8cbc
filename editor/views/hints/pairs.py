"""The pairs of look-alike tools that are still to be settled, and those that have been."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.siblings.line import sibling_line
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.ranking import WORTH_A_LOOK, are_aliases, look_alikes
from editor.core.tool import Tool
from editor.forms.base import cleaned
from editor.forms.hints import PairForm
from editor.models import Catalog, SuggestedPair
from editor.models.choices import Role
from editor.services.draft import batches
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.hints import pairs, suggestions
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.hints.count import with_recount

_MAX_LISTED = 60
# Two entry ids, the lower first.
PairKey = tuple[int, int]


class Side(NamedTuple):
    """One tool of a pair."""

    entry_id: int
    url: str
    tool: Tool
    line: str
    """What would be added to its description; empty if it names the other already."""


class Pair(NamedTuple):
    sides: tuple[Side, Side]
    is_confusable: bool | None
    suggestion: SuggestedPair | None

    @property
    def lacks_a_line(self) -> bool:
        return any(side.line for side in self.sides)


@require_safe
def pairs_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    suggested = suggestions.suggested_pairs(catalog)
    likely = dict.fromkeys(suggestions.open_pairs(catalog, snapshot)) | _hinted_pairs(snapshot)
    possible = [key for key in _unsettled_pairs(snapshot) if key not in likely]
    settled = [key for key in snapshot.settled_entries if key not in likely]
    context: dict[str, object] = {"catalog": catalog, "has_suggested": not suggested.keys().isdisjoint(likely)}
    for name, keys in (("likely", list(likely)), ("possible", possible), ("settled", settled)):
        shown = keys if name == "settled" else keys[:_MAX_LISTED]
        context[name] = {
            "pairs": [_pair(catalog, snapshot, key, suggested.get(key)) for key in shown],
            "count": len(keys),
        }
    return render(request, "hints/pairs.html", context)


@require_POST
def settle(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Answers with the pair's card as it now stands."""
    catalog, actor = find_catalog(request, catalog_id, Role.EDITOR), signed_in(request)
    values = cleaned(PairForm(request.POST))
    one, other = values["one"], values["other"]
    context = {"catalog": catalog, "is_answer": True}
    if values["answer"] == "point":
        context["batch"] = pairs.point_to_each_other(actor, catalog, one, other)
    elif values["answer"] == "distinct":
        pairs.settle(actor, catalog, one, other, is_confusable=False)
    else:
        pairs.settle(actor, catalog, one, other, is_confusable=None)
        if values["batch"]:
            _, context["lines_left"] = batches.undo_batch(actor, catalog, values["batch"])
    key = _key(one, other)
    context["pair"] = _pair(catalog, snapshot_of(catalog), key, suggestions.suggested_pairs(catalog).get(key))
    return with_recount(render(request, "hints/_pair.html", context))


def _hinted_pairs(snapshot: Snapshot) -> dict[PairKey, None]:
    """The pairs behind the open `missing-sibling` hints that ask for a line, in the catalog's order."""
    found: dict[PairKey, None] = {}
    for entry_id, findings in zip(snapshot.ids, snapshot.findings, strict=True):
        for finding in findings:
            if finding.rule == "missing-sibling" and finding.hint.fixes:
                for name in finding.hint.details["siblings"]:
                    found[_key(entry_id, snapshot.ids_by_name[name])] = None
    return found


def _unsettled_pairs(snapshot: Snapshot) -> list[PairKey]:
    """The unsettled pairs that are alike enough to list, and in which neither tool names the other. Closest first."""
    toolset = snapshot.toolset
    chances: dict[PairKey, float] = {}
    for entry_id, tool in snapshot.tools.items():
        for name, chance in look_alikes(tool, toolset):
            sibling = toolset.tool_named(name)
            if chance < WORTH_A_LOOK or are_aliases(tool, sibling):
                continue
            if tool.name not in pointed_to(sibling, toolset):
                key = _key(entry_id, snapshot.ids_by_name[name])
                chances[key] = max(chance, chances.get(key, 0))
    return sorted(chances.keys() - snapshot.settled_entries.keys(), key=lambda key: (-chances[key], key))


def _key(one: int, other: int) -> PairKey:
    return min(one, other), max(one, other)


def _pair(catalog: Catalog, snapshot: Snapshot, key: PairKey, suggestion: SuggestedPair | None) -> Pair:
    def side(entry_id: int, sibling_id: int) -> Side:
        tool, sibling = snapshot.tools[entry_id], snapshot.tools[sibling_id]
        line = ""
        if sibling.name not in pointed_to(tool, snapshot.toolset):
            line = sibling_line(tool, sibling).text(tool.language)
        return Side(entry_id, reverse("tool", args=[catalog.pk, entry_id]), tool, line)

    one, other = key
    return Pair((side(one, other), side(other, one)), snapshot.settled_entries.get(key), suggestion)
