"""Asking for review, deciding, and what waits for each person."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.models import Catalog, Decision, Mention, ReviewRequest, Role
from editor.services.access import people_who_may, visible_catalogs
from editor.services.pending import SERVER, Item, Pending
from editor.services.saving import StaleError, writing


class Waiting(NamedTuple):
    """A person's inbox."""

    reviews: list[tuple[ReviewRequest, int]]
    """Each request for review, with the number of changes that the person has not decided on."""
    mentions: list[Mention]
    answered: list[tuple[Catalog, str]]
    """Each catalog whose review the person asked for and that has an outcome, with that outcome."""

    @property
    def total(self) -> int:
        return len(self.reviews) + len(self.mentions) + len(self.answered)


def request_review(actor: User | None, catalog: Catalog, usernames: Iterable[str]) -> None:
    with writing(actor, catalog):
        reviewers = {user.username: user for user in people_who_may(catalog, Role.REVIEWER)}
        for name in usernames:
            if name not in reviewers or actor is None:
                raise InputError(
                    gettext("{name} cannot review this catalog. An owner can give them a role.").format(name=name)
                )
            catalog.review_requests.update_or_create(reviewer=reviewers[name], defaults={"author": actor})


def decide(actor: User | None, catalog: Catalog, since: int, versions: Mapping[int, str], approves: bool) -> None:
    """Decides on all of the items or on none. `since` and `versions` are what the reviewer's page showed."""
    with writing(actor, catalog, Role.REVIEWER):
        if actor is None:
            raise InputError(gettext("Working alone, a release needs no approval."))
        pending = Pending(catalog)
        decisions = []
        for key, version in versions.items():
            item = _item_as_shown(pending, since, key, version)
            if approves and actor.pk in item.authors:
                message = gettext("You changed {name}, so someone else must approve it.")
                raise InputError(message.format(name=pending.name_of(item)))
            decision = Decision(
                catalog=catalog,
                entry_id=None if key == SERVER else key,
                reviewer=actor,
                approves=approves,
                since_release=since,
                version=version,
                seen=compact(item.new.raw if item.new else None),
            )
            decisions.append(decision)
        Decision.objects.bulk_create(decisions)


def _item_as_shown(pending: Pending, since: int, key: int, version: str) -> Item:
    """Raises StaleError if the item has changed, or a release has been made, since the page was shown."""
    item = pending.items.get(key)
    if item is None or item.version != version or since != pending.since:
        message = gettext("{subject} has changed since this page was shown. Reload, and look at what is new.")
        raise StaleError(message.format(subject=pending.name_of(item) if item else gettext("A tool")))
    return item


def waiting_for(user: User) -> Waiting:
    reviews = []
    requests = user.review_requests.filter(catalog__memberships__user=user, catalog__deleted_at=None)
    for request in requests.select_related("catalog", "author"):
        undecided = sum(item.awaits(user.pk) for item in Pending(request.catalog).items.values())
        if undecided:
            reviews.append((request, undecided))

    mentions = user.mentions.filter(
        comment__thread__catalog__memberships__user=user, comment__thread__catalog__deleted_at=None
    ).select_related("comment__author", "comment__thread__catalog")

    answered = []
    for catalog in visible_catalogs(user).filter(review_requests__author=user, deleted_at=None).distinct():
        if outcome := Pending(catalog).outcome:
            answered.append((catalog, outcome))
    return Waiting(reviews, list(mentions), answered)
