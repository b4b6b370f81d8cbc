"""The review page's cards: one for each item that has changed since the last release."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.http import HttpRequest

from editor.core.diff.catalogs import ToolDiff
from editor.core.diff.changes import Change
from editor.core.hints.findings import Finding
from editor.core.tool import Tool
from editor.models import Decision, Role
from editor.services.access import may
from editor.services.review.first_imports import FirstImports
from editor.services.review.items import SERVER, Item
from editor.services.review.origins import origins_since
from editor.views.common.lookups import current_role, signed_in
from editor.views.review.threads import ShownThread


@dataclass
class Card:
    item: Item
    name: str
    state: str
    may_decide: bool
    own_decision_class: str
    """The CSS class that hides the button for what the reader has already decided."""
    authors: list[str] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)
    """The models whose suggestions the change holds."""
    diff: ToolDiff | None = None
    is_partial: bool = False
    """Whether the diff starts from what the reader last decided on, rather than from the release."""
    whole: list[Change] = field(default_factory=list)
    """Where the diff starts from the import, all that the release would gain."""
    dismissed: list[tuple[Finding, str]] = field(default_factory=list)
    threads: list[ShownThread] = field(default_factory=list)

    @property
    def has_open_threads(self) -> bool:
        return any(not shown.thread.is_resolved for shown in self.threads)


def card_heading(request: HttpRequest, imports: FirstImports, item: Item) -> Card:
    """A card without its diff or threads, which is all that a decision changes."""
    user = signed_in(request)
    return Card(
        item=item,
        name=imports.pending.name_of(item),
        state=imports.state_of(item.key),
        may_decide=user is not None and may(current_role(request), Role.REVIEWER) and item.may_approve(user.pk),
        own_decision_class=_own_decision_class(user, item),
    )


def full_cards(
    request: HttpRequest, imports: FirstImports, items: Sequence[Item], threads: dict[int, list[ShownThread]]
) -> list[Card]:
    pending = imports.pending
    as_imported = imports.edited_tools(items)
    importers = imports.importers_without_edits(as_imported) if imports.is_first_review else {}
    usernames = usernames_by_id(author for item in items for author in item.authors)
    released_numbers = {key: revision.number for key, revision in pending.released.items()}
    origins = origins_since(released_numbers, {item.key: item.new for item in items if item.new})
    cards = []
    for item in items:
        earlier = None if "whole" in request.GET else _outdated_decision(signed_in(request), item)
        card = card_heading(request, imports, item)
        card.diff = pending.diff(item, earlier)
        card.is_partial = earlier is not None
        card.origins = sorted(origins.get(item.key, ()))
        card.threads = threads.get(item.key, [])
        # Whoever only imported a tool did not make the edit that its card leads with.
        authors = item.authors - {importers.get(item.key)} or item.authors
        card.authors = sorted(usernames[author] for author in authors)
        if not card.is_partial and not item.withdraws:
            _lead_with_edits(card, card.diff, imports, as_imported.get(item.key))
            if item.key in pending.snapshot.heads:
                card.dismissed = pending.snapshot.findings_of(item.key).dismissed
        cards.append(card)
    return cards


def usernames_by_id(user_ids: Iterable[int]) -> dict[int, str]:
    return dict(User.objects.filter(pk__in=set(user_ids)).values_list("pk", "username"))


def _lead_with_edits(card: Card, whole: ToolDiff, imports: FirstImports, as_imported: Tool | None) -> None:
    """For what was imported and then edited, the diff starts from the import, and the whole is folded under it."""
    if as_imported:
        card.diff = imports.diff_from(as_imported, card.item)
        card.whole = whole.changes
    elif card.item.key == SERVER and (edits := imports.server_edits(whole.changes)):
        card.diff = whole._replace(changes=edits)
        card.whole = whole.changes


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
