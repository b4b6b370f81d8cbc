"""The suggestions that wait for a person, and accepting or rejecting them. suggestion_runs.py brings them in."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from editor.core.i18n import gettext
from editor.core.jsondoc.values import text_or_empty
from editor.core.siblings.mentions import pointed_to
from editor.core.suggestions import wording
from editor.models import Catalog, SampleRequest, SuggestedEdit, SuggestedPair, SuggestedRequest, SuggestionState
from editor.services.draft import batches
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.saving import StaleError, writing
from editor.services.trials.samples import store_requests


def open_edits(catalog: Catalog) -> QuerySet[SuggestedEdit]:
    """In the catalog's order, without those for deleted tools. An edit's `old` text may have changed since."""
    edits = SuggestedEdit.objects.filter(entry__catalog=catalog, entry__deleted_at=None, state=SuggestionState.OPEN)
    return edits.order_by("entry__position", "entry", "pk")


def open_requests(catalog: Catalog) -> QuerySet[SuggestedRequest]:
    """Without those for deleted tools, and those that the catalog has got in another way meanwhile."""
    requests = catalog.suggested_requests.filter(Q(entry=None) | Q(entry__deleted_at=None), state=SuggestionState.OPEN)
    return requests.exclude(text__in=catalog.requests.values("text")).order_by("pk")


def suggested_pairs(catalog: Catalog) -> dict[tuple[int, int], SuggestedPair]:
    """By their entry ids, settled or not."""
    pairs = SuggestedPair.objects.filter(first__catalog=catalog, first__deleted_at=None, second__deleted_at=None)
    return {(pair.first_id, pair.second_id): pair for pair in pairs.order_by("pk")}


def open_pairs(catalog: Catalog, snapshot: Snapshot) -> list[tuple[int, int]]:
    """The suggested pairs that are not settled, and whose tools do not yet point to each other."""

    def points(one: int, other: int) -> bool:
        return snapshot.tools[other].name in pointed_to(snapshot.tools[one], snapshot.toolset)

    return [
        (one, other)
        for one, other in suggested_pairs(catalog)
        if one in snapshot.tools and other in snapshot.tools and (one, other) not in snapshot.settled_entries
        if not (points(one, other) and points(other, one))
    ]


def checked_again(edit: SuggestedEdit, snapshot: Snapshot) -> wording.SuggestedEdit:
    """What the edit would do to the catalog as it is now. Raises `Dropped` if it can no longer be accepted."""
    tool = snapshot.tools.get(edit.entry_id)
    if tool is None:
        raise wording.Dropped(wording.DropReason.UNKNOWN_TOOL)
    if text_or_empty(tool.at(edit.pointer)) != edit.old:
        raise wording.Dropped(wording.DropReason.STALE)
    return wording.checked_edit(tool, snapshot.toolset, edit.pointer, edit.new, edit.reason)


def accept_edit(actor: User | None, catalog: Catalog, edit_id: int) -> str:
    """Returns the batch's name, for undoing it. It is empty if the edit is no longer open or no longer fits."""
    with writing(actor, catalog):
        edit = find_edit(catalog, edit_id)
        if edit.state != SuggestionState.OPEN:
            return ""
        snapshot = snapshot_of(catalog)
        try:
            checked_again(edit, snapshot)
        except wording.Dropped:
            return ""
        tool = snapshot.tools[edit.entry_id]
        step = batches.Step(edit.entry_id, tool.raw, wording.with_text(tool, edit.pointer, edit.new).raw)
        batch = batches.apply_steps(actor, catalog, [step])
        edit.entry.revisions.filter(number=edit.entry.head_number).update(origin=edit.origin)
        _set_state(edit, SuggestionState.ACCEPTED)
    return batch


def reject_edit(actor: User | None, catalog: Catalog, edit_id: int) -> None:
    with writing(actor, catalog):
        edit = find_edit(catalog, edit_id)
        if edit.state == SuggestionState.OPEN:
            _set_state(edit, SuggestionState.REJECTED)


def reopen_edit(actor: User | None, catalog: Catalog, edit_id: int, batch: str) -> None:
    """Takes back a rejection, or an acceptance together with its `batch`."""
    with writing(actor, catalog):
        edit = find_edit(catalog, edit_id)
        if edit.state == SuggestionState.ACCEPTED:
            put_back = batches.undo_batch(actor, catalog, batch)[0] if batch else 0
            if not put_back:
                raise StaleError(gettext("The tool has been edited since. Its History has the earlier text."))
        _set_state(edit, SuggestionState.OPEN)


def find_edit(catalog: Catalog, edit_id: int) -> SuggestedEdit:
    edit = SuggestedEdit.objects.filter(entry__catalog=catalog, pk=edit_id).first()
    if edit is None:
        raise StaleError(gettext("A newer suggestion has replaced this one. Reload the page."))
    return edit


def accept_requests(actor: User | None, catalog: Catalog, request_ids: Collection[int]) -> None:
    """Those that are no longer open are passed over, so none takes the place of a request that a person wrote."""
    with writing(actor, catalog):
        accepted = list(open_requests(catalog).filter(pk__in=request_ids))
        rows = [
            SampleRequest(catalog=catalog, text=one.text, entry_id=one.entry_id, origin=one.origin) for one in accepted
        ]
        store_requests(catalog, rows)
        catalog.suggested_requests.filter(pk__in=[each.pk for each in accepted]).update(state=SuggestionState.ACCEPTED)


def reject_requests(actor: User | None, catalog: Catalog, request_ids: Collection[int]) -> None:
    with writing(actor, catalog):
        open_requests(catalog).filter(pk__in=request_ids).update(state=SuggestionState.REJECTED)


def _set_state(edit: SuggestedEdit, state: SuggestionState) -> None:
    edit.state = state
    edit.save(update_fields=["state"])
