"""The review page's cards: one for each item that has changed since the last release."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.http import HttpRequest

from editor.core.diff.catalogs import ToolDiff
from editor.core.diff.changes import Change, tool_changes
from editor.core.hints.findings import Finding
from editor.core.jsondoc.values import JsonObject
from editor.models import Decision, Role
from editor.services.access import may
from editor.services.pending import SERVER, Item, Pending
from editor.views.common.lookups import current_role, signed_in
from editor.views.review.threads import ShownThread

# When more tools than this were imported, each one's full text is folded away.
_MOST_IMPORTED_IN_FULL = 8


@dataclass
class Card:
    item: Item
    name: str
    state: str
    may_decide: bool
    own_decision_class: str
    """The CSS class that hides the button for what the reader has already decided."""
    diff: ToolDiff | None = None
    is_partial: bool = False
    """Whether the diff starts from what the reader last decided on, rather than from the release."""
    is_folded: bool = False
    edits: list[Change] = field(default_factory=list)
    """For a tool that was imported after the last release, what has been changed since the import."""
    dismissed: list[tuple[Finding, str]] = field(default_factory=list)
    threads: list[ShownThread] = field(default_factory=list)


def card_heading(request: HttpRequest, pending: Pending, item: Item) -> Card:
    """A card without its diff or threads, which is all that a decision changes."""
    user = signed_in(request)
    return Card(
        item=item,
        name=pending.name_of(item),
        state=pending.state_of(item.key),
        may_decide=user is not None and may(current_role(request), Role.REVIEWER) and user.pk not in item.authors,
        own_decision_class=_own_decision_class(user, item),
    )


def full_cards(
    request: HttpRequest, pending: Pending, items: Sequence[Item], threads: dict[int, list[ShownThread]]
) -> list[Card]:
    upstreams = _upstreams_of_edited_imports(pending, items)
    cards = []
    for item in items:
        earlier = None if "whole" in request.GET else _outdated_decision(signed_in(request), item)
        card = card_heading(request, pending, item)
        card.diff = pending.diff(item, earlier)
        card.is_partial = earlier is not None
        card.threads = threads.get(item.key, [])
        if item.new and item.key != SERVER and not card.is_partial:
            if item.key in upstreams:
                card.edits = tool_changes(upstreams[item.key], item.new.raw)
            card.is_folded = item.key in pending.imported and len(pending.imported) > _MOST_IMPORTED_IN_FULL
            card.dismissed = pending.snapshot.findings_of(item.key).dismissed
        cards.append(card)
    return cards


def _own_decision_class(user: User | None, item: Item) -> str:
    if user and user.username in item.approvers:
        return "approved-by-me"
    if user and user.username in item.objectors:
        return "changes-requested-by-me"
    return ""


def _outdated_decision(user: User | None, item: Item) -> Decision | None:
    """The user's latest decision on the item, if the item has been edited since."""
    decision = item.decisions.get(user.pk) if user else None
    if decision and decision.version != item.version:
        return decision
    return None


def _upstreams_of_edited_imports(pending: Pending, items: Sequence[Item]) -> dict[int, JsonObject | None]:
    """Each tool as it was imported, by entry, for the new tools that have been edited since."""
    entry_ids = [item.key for item in items if pending.imported.get(item.key)]
    return {entry.pk: entry.upstream_raw for entry in pending.catalog.entries.filter(pk__in=entry_ids)}
