"""Asking for review, deciding, and what waits for each person."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.models import Catalog, Decision, Mention, ReviewRequest, Role
from editor.services.access import people_who_may, visible_catalogs
from editor.services.pending import Pending
from editor.services.saving import StaleError, writing


class Waiting(NamedTuple):
    reviews: list[tuple[ReviewRequest, int]]
    """Each with the number of changes that the person has not decided on."""
    mentions: list[Mention]
    answered: list[tuple[Catalog, str]]
    """The person's own requests that have an outcome, with it."""

    @property
    def total(self) -> int:
        return len(self.reviews) + len(self.mentions) + len(self.answered)


def request_review(actor: User | None, catalog: Catalog, usernames: Iterable[str]) -> None:
    with writing(actor, catalog):
        able = {user.username: user for user in people_who_may(catalog, Role.REVIEWER)}
        for name in usernames:
            if name not in able or actor is None:
                raise InputError(
                    gettext("{name} cannot review this catalog. An owner can give them a role.").format(name=name)
                )
            catalog.review_requests.update_or_create(reviewer=able[name], defaults={"author": actor})


def decide(actor: User | None, catalog: Catalog, since: int, versions: Mapping[int, str], approves: bool) -> None:
    """`versions` are those that the reviewer's page showed. Either all of them are decided or none."""
    with writing(actor, catalog, Role.REVIEWER):
        pending = Pending(catalog)
        if actor is None:
            raise InputError(gettext("Working alone, a release needs no approval."))
        decisions = []
        for key, version in versions.items():
            item = pending.items.get(key)
            if item is None or item.version != version or since != pending.since:
                subject = pending.name_of(item) if item else gettext("A tool")
                raise StaleError(
                    gettext("{subject} has changed since this page was shown. Reload, and look at what is new.").format(
                        subject=subject
                    )
                )
            if approves and actor.pk in item.authors:
                raise InputError(
                    gettext("You changed {name}, so someone else must approve it.").format(name=pending.name_of(item))
                )
            seen = compact(item.new.raw if item.new else None)
            decisions.append(
                Decision(
                    catalog=catalog,
                    entry_id=key or None,
                    reviewer=actor,
                    approves=approves,
                    since_release=since,
                    version=version,
                    seen=seen,
                )
            )
        Decision.objects.bulk_create(decisions)


def waiting_for(user: User) -> Waiting:
    requests = user.review_requests.filter(catalog__memberships__user=user, catalog__deleted_at=None)
    counts = [
        (request, sum(item.awaits(user.pk) for item in Pending(request.catalog).items.values()))
        for request in requests.select_related("catalog", "author")
    ]
    mentions = user.mentions.filter(
        comment__thread__catalog__memberships__user=user, comment__thread__catalog__deleted_at=None
    )
    own = visible_catalogs(user).filter(review_requests__author=user, deleted_at=None).distinct()
    return Waiting(
        [pair for pair in counts if pair[1]],
        list(mentions.select_related("comment__author", "comment__thread__catalog")),
        [(catalog, outcome) for catalog in own if (outcome := Pending(catalog).outcome)],
    )
