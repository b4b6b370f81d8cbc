"""Suggested edits and requests as the page shows them, and a person's decisions on them."""

from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from editor.core.diff.fields import FieldChange
from editor.core.i18n import gettext
from editor.core.suggestions.wording import Dropped
from editor.core.text.placeholders import PLACEHOLDER
from editor.core.tool import Tool
from editor.forms.base import cleaned
from editor.forms.suggestions import EditDecisionForm, RequestsDecisionForm
from editor.models import Catalog, Role, SuggestedEdit, SuggestionState
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.hints import suggestions
from editor.views.common.lookups import find_catalog, number_in, signed_in
from editor.views.hints.count import with_recount

# Each edit is checked again when it is shown, which takes a lint of its tool.
_MAX_EDITS_LISTED = 50
_MAX_REQUESTS_LISTED = 200


@dataclass
class EditCard:
    edit: SuggestedEdit
    name: str
    obstacle: str = ""
    """Why an open edit can no longer be accepted."""
    hints_cleared: list[str] = field(default_factory=list)
    tokens_gained: int = 0

    @property
    def place(self) -> str:
        return FieldChange(self.edit.pointer, self.edit.old, self.edit.new).label

    @property
    def has_a_blank(self) -> bool:
        return bool(PLACEHOLDER.search(self.edit.new))


def edits_context(catalog: Catalog, snapshot: Snapshot, entry_id: int | None) -> dict[str, object]:
    edits = suggestions.open_edits(catalog)
    if entry_id:
        edits = edits.filter(entry=entry_id)
    return {"cards": [_card(edit, snapshot) for edit in edits[:_MAX_EDITS_LISTED]], "edit_count": edits.count()}


def requests_context(catalog: Catalog, snapshot: Snapshot) -> dict[str, object]:
    """One tool's page lists them all too, since an answer about it brings requests for its siblings and for none."""
    requests = suggestions.open_requests(catalog)
    names = {key: tool.name for key, tool in snapshot.tools.items()}
    rows = [(each, names.get(each.entry_id or 0)) for each in requests[:_MAX_REQUESTS_LISTED]]
    return {"request_rows": rows, "request_count": requests.count()}


@require_POST
def decide_edit(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Answers with the edit's card as it now stands, which says so if the edit could not be accepted."""
    catalog, actor = find_catalog(request, catalog_id, Role.EDITOR), signed_in(request)
    posted = cleaned(EditDecisionForm(request.POST))
    batch = ""
    if posted["answer"] == "accept":
        batch = suggestions.accept_edit(actor, catalog, posted["edit"])
    elif posted["answer"] == "reject":
        suggestions.reject_edit(actor, catalog, posted["edit"])
    else:
        suggestions.reopen_edit(actor, catalog, posted["edit"], posted["batch"])
    card = _card(suggestions.find_edit(catalog, posted["edit"]), snapshot_of(catalog))
    context = {"catalog": catalog, "card": card, "batch": batch, "is_answer": True}
    return with_recount(render(request, "hints/_suggested_edit.html", context))


@require_POST
def decide_requests(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Answers with the list of those that are left."""
    catalog, actor = find_catalog(request, catalog_id, Role.EDITOR), signed_in(request)
    posted = cleaned(RequestsDecisionForm(request.POST))
    chosen = posted["accept"] or posted["reject"]
    ids = [key for key in map(number_in, posted["shown"] if chosen == "all" else [chosen]) if key]
    if posted["accept"]:
        suggestions.accept_requests(actor, catalog, ids)
    else:
        suggestions.reject_requests(actor, catalog, ids)
    # The row that moves up into the decided one's place takes the focus.
    focus = posted["shown"].index(chosen) + 1 if chosen in posted["shown"] else None
    context = {"catalog": catalog, "focus": focus, **requests_context(catalog, snapshot_of(catalog))}
    # "Try before accepting" listens for the same event, and needs these requests.
    return with_recount(render(request, "hints/_suggested_requests.html", context))


def _card(edit: SuggestedEdit, snapshot: Snapshot) -> EditCard:
    tool = snapshot.tools.get(edit.entry_id)
    card = EditCard(edit, (tool or Tool(edit.entry.head().raw)).name)
    if edit.state != SuggestionState.OPEN:
        return card
    try:
        checked = suggestions.checked_again(edit, snapshot)
    except Dropped as dropped:
        card.obstacle = gettext(dropped.reason.value) if tool else gettext("about a tool that has been deleted")
        return card
    open_rules = {finding.rule for finding in snapshot.findings_of(edit.entry_id).open}
    card.hints_cleared = [rule for rule in dict.fromkeys(checked.hints_cleared) if rule in open_rules]
    card.tokens_gained = checked.tokens_gained
    return card
