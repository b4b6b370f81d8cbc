"""Where a catalog's review stands, as the list of catalogs and the inbox show it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.conf import settings

from editor.core.i18n import gettext
from editor.models import Catalog, Comment, ReviewRequest, Role
from editor.services.access import ids_of_people_who_may
from editor.services.listing.summaries import current_figures, stamp_of, store_figures
from editor.services.review.first_imports import FirstImports
from editor.services.review.items import SERVER, Item
from editor.services.review.pending import Pending

_KIND = "review"


class ReviewSummary(NamedTuple):
    release: int
    """The number of the last release, or 0 before the first."""
    changes: int
    outcome: str
    awaited: dict[str, int]
    """For each reviewer with an unanswered request, how many changes wait. JSON makes their ids strings."""

    @property
    def release_name(self) -> str:
        return gettext("Release {number}").format(number=self.release)


def current_reviews(catalogs: Collection[Catalog]) -> dict[int, ReviewSummary]:
    """The stored summaries that are current, by catalog id. No catalog is loaded."""
    reviewers = ids_of_people_who_may(catalogs, Role.REVIEWER)
    stamps = {catalog.pk: _stamp(catalog, reviewers[catalog.pk]) for catalog in catalogs}
    return {key: ReviewSummary(*figures) for key, figures in current_figures(_KIND, stamps).items()}


def summarize_review(pending: Pending) -> ReviewSummary:
    """Works the summary out, and stores it."""
    catalog, imports = pending.catalog, FirstImports(pending)
    requests = catalog.review_requests.filter(reviewer__in=pending.reviewers).order_by("created_at")
    latest_requests = {request.reviewer_id: request for request in requests}
    awaited = {}
    for reviewer_id, request in latest_requests.items():
        if items := unanswered(pending, request):
            awaited[str(reviewer_id)] = imports.count_among(items)
    summary = ReviewSummary(pending.since, len(pending.items), pending.outcome, awaited)
    store_figures(_KIND, catalog, _stamp(catalog, (user.pk for user in pending.reviewers)), summary)
    return summary


def _stamp(catalog: Catalog, reviewer_ids: Iterable[int]) -> str:
    """Lists the reviewers, who can change without a write to the catalog, as when an account is deactivated."""
    return stamp_of(catalog, settings.TEAM, sorted(reviewer_ids))


def unanswered(pending: Pending, request: ReviewRequest) -> list[Item]:
    return [item for item in pending.items.values() if item.awaits(request.reviewer_id) or _asked_again(item, request)]


def _asked_again(item: Item, request: ReviewRequest) -> bool:
    """Whether the reviewer had requested changes before being asked, and has neither decided nor commented since."""
    if not any(
        decision.reviewer_id == request.reviewer_id
        and not decision.approves
        and decision.created_at < request.created_at
        for decision in item.standing
    ):
        return False
    return not Comment.objects.filter(
        thread__catalog=request.catalog_id,
        thread__entry=None if item.key == SERVER else item.key,
        author=request.reviewer_id,
        created_at__gt=request.created_at,
    ).exists()
