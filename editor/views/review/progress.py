"""The parts of the review page that follow each decision: states, counts and the buttons that decide on many."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpRequest

from editor.models import ReviewState
from editor.services.review.first_imports import FirstImports
from editor.views.common.lookups import signed_in
from editor.views.review.cards import Card, card_heading


@dataclass
class ReviewCount:
    """How many of a set of items are approved, are not, and have changes requested."""

    approved: int
    left: int
    objected: int


class Progress:
    """`shown` and `imported` hold versions by key: of the items on the page, and of all in the card of imports.

    A button decides on those versions alone, so it never covers an edit that was made after the page was shown.
    """

    def __init__(
        self, request: HttpRequest, imports: FirstImports, shown: Mapping[int, str], imported: Mapping[int, str]
    ) -> None:
        self.shown = [f"{key}={version}" for key, version in shown.items()]
        self.imported = [f"{key}={version}" for key, version in imported.items()]
        self._user = signed_in(request)
        self._versions = {**shown, **imported}
        self._imported_keys = set(imported)
        items = imports.pending.items
        self._cards = [card_heading(request, imports, items[key]) for key in self._versions if key in items]
        self.current = [card for card in self._cards if shown.get(card.item.key) == card.item.version]
        """The page's cards whose items have not been edited since."""
        self.is_one_page_of_many = not items.keys() <= self._versions.keys()
        self.of_edits = _count(imports, [key for key in items if key not in imports.untouched])
        self.of_imported = _count(imports, list(imported))

    @property
    def undecided(self) -> list[str]:
        """What "Approve all" posts."""
        return self._posted([card for card in self._cards if self._awaits(card)])

    @property
    def has_decided_on_some(self) -> bool:
        """Whether "Approve all" would be the wrong name, since it leaves the reader's own decisions as they are."""
        return any(card.own_decision_class for card in self._cards)

    @property
    def imported_to_approve(self) -> list[str]:
        """What the card of imports posts. It withdraws a request for changes only if nothing else waits."""
        cards = [card for card in self._cards if card.item.key in self._imported_keys and card.may_decide]
        waiting = [card for card in cards if self._awaits(card)]
        return self._posted(waiting or [card for card in cards if card.own_decision_class != "approved-by-me"])

    def _awaits(self, card: Card) -> bool:
        return self._user is not None and card.may_decide and card.item.awaits(self._user.pk)

    def _posted(self, cards: list[Card]) -> list[str]:
        return [f"{card.item.key}={self._versions[card.item.key]}" for card in cards]


def _count(imports: FirstImports, keys: list[int]) -> ReviewCount:
    states = [imports.pending.state_of(key) for key in keys]
    approved = states.count(ReviewState.APPROVED)
    return ReviewCount(approved, len(states) - approved, states.count(ReviewState.CHANGES_REQUESTED))
