"""Asking for review, and what waits for each person: requests, their outcomes and unread comments."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Max, OuterRef, Subquery

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.models import Catalog, Decision, Mention, ReviewRequest, Role, Thread
from editor.services.access import people_who_may, visible_catalogs
from editor.services.draft.snapshots import snapshot_for_summary
from editor.services.listing.review_summaries import current_reviews, summarize_review, unanswered
from editor.services.review.items import SERVER
from editor.services.review.pending import Pending
from editor.services.saving import writing

# Cards further down than this may never come into sight, so their comments stay unread.
_MAX_CARDS_READ_WITH_OUTCOME = 3


class Asked(NamedTuple):
    names: list[str]
    """The people whose inboxes the request has reached."""
    reasons: list[str]
    """A sentence for each of the others, which says why it has not."""


class WaitingReview(NamedTuple):
    request: ReviewRequest
    """The latest request."""
    askers: list[str]
    changes: int
    """Zero if all that waits is as it was first imported."""


class UnreadThread(NamedTuple):
    unread: Mention
    """The latest comment that names the reader, or else the latest of all."""
    others: int
    """How many more of the thread's comments are unread."""
    newest_comment_id: int


class Waiting(NamedTuple):
    """A person's inbox."""

    reviews: list[WaitingReview]
    answered: list[tuple[Catalog, str]]
    """Each catalog whose review the person asked for and that has an outcome which they have not opened."""
    threads: list[UnreadThread]
    is_complete: bool = True
    """False if a catalog has changed since its summary was stored, and so is left out of `reviews` and `answered`."""

    @property
    def newest_comment_id(self) -> int:
        return max((thread.newest_comment_id for thread in self.threads), default=0)

    @property
    def total(self) -> int:
        return len(self.reviews) + len(self.answered) + len(self.threads)


def request_review(actor: User | None, catalog: Catalog, usernames: Iterable[str]) -> Asked:
    asked = Asked([], [])
    with writing(actor, catalog):
        reviewers = {user.username: user for user in people_who_may(catalog, Role.REVIEWER)}
        pending = None
        for name in dict.fromkeys(usernames):
            if name not in reviewers or actor is None:
                raise InputError(
                    gettext("{name} cannot review this catalog. An owner can give them a role.").format(name=name)
                )
            pending = pending or Pending(catalog)
            if reason := _why_not_to_ask(pending, reviewers[name]):
                asked.reasons.append(reason)
                continue
            # What was decided before the request is no answer to it.
            seen = {"seen_decision": _last_decision(catalog, actor)}
            catalog.review_requests.update_or_create(reviewer=reviewers[name], author=actor, defaults=seen)
            asked.names.append(name)
    return asked


def _why_not_to_ask(pending: Pending, reviewer: User) -> str:
    """An empty string if the person has something to decide."""
    items = pending.items.values()
    if any(item.awaits(reviewer.pk) or reviewer.username in item.objectors for item in items):
        return ""
    if not items:
        message = gettext("{name} was not asked: there are no changes to review.")
    elif any(reviewer.username in item.approvers for item in items):
        message = gettext("{name} was not asked: they have already approved all that they can.")
    elif all(item.authors == {reviewer.pk} for item in items):
        message = gettext("{name} was not asked: the changes are their own, so someone else must approve them.")
    else:
        message = gettext("{name} was not asked: no change needs their approval.")
    return message.format(name=reviewer.username)


def awaited_reviewer_ids(pending: Pending) -> list[int]:
    """The people who have a request for this review in their inbox."""
    requests = pending.catalog.review_requests.all()
    return sorted({request.reviewer_id for request in requests if unanswered(pending, request)})


def _last_decision(catalog: Catalog, reader: User) -> int:
    """The id of the latest decision that someone else has made, or 0."""
    return catalog.decisions.exclude(reviewer=reader).aggregate(last=Max("pk"))["last"] or 0


def waiting_for(user: User, *, refresh: bool = False) -> Waiting:
    """Reads stored summaries, and loads no catalog. With `refresh`, it works out those that are out of date."""
    requests, answered = _requests_to(user), _answered_catalogs(user)
    catalogs = {*requests, *answered}
    summaries = current_reviews(catalogs)
    if refresh:
        for catalog in catalogs:
            if catalog.pk not in summaries:
                summaries[catalog.pk] = summarize_review(Pending(catalog, snapshot_for_summary(catalog)))
    waiting = Waiting([], [], _unread_threads(user), is_complete=len(summaries) == len(catalogs))
    for catalog, latest_first in requests.items():
        summary = summaries.get(catalog.pk)
        if summary and str(user.pk) in summary.awaited:
            askers = [request.author.username for request in latest_first]
            waiting.reviews.append(WaitingReview(latest_first[0], askers, summary.awaited[str(user.pk)]))
    for catalog in answered:
        summary = summaries.get(catalog.pk)
        if summary and summary.outcome:
            waiting.answered.append((catalog, summary.outcome))
    return waiting


def _requests_to(user: User) -> dict[Catalog, list[ReviewRequest]]:
    """The latest come first."""
    by_catalog: dict[Catalog, list[ReviewRequest]] = {}
    requests = user.review_requests.filter(catalog__memberships__user=user, catalog__deleted_at=None)
    for request in requests.select_related("catalog", "author").order_by("-created_at"):
        by_catalog.setdefault(request.catalog, []).append(request)
    return by_catalog


def _answered_catalogs(user: User) -> list[Catalog]:
    """Those whose review the person asked for, and where someone else has decided since they last looked."""
    asked_in = visible_catalogs(user).filter(review_requests__author=user, deleted_at=None)
    others_decisions = Decision.objects.filter(catalog=OuterRef("pk")).exclude(reviewer=user)
    last_decision = Subquery(others_decisions.order_by("-pk").values("pk")[:1])
    catalogs = asked_in.annotate(seen=Max("review_requests__seen_decision"), last=last_decision).order_by("pk")
    return [catalog for catalog in catalogs if (catalog.last or 0) > catalog.seen]


def _unread_threads(user: User) -> list[UnreadThread]:
    """Threads that name the user come first, and then the newest."""
    rows = user.mentions.filter(
        comment__thread__catalog__memberships__user=user, comment__thread__catalog__deleted_at=None
    ).select_related("comment__author", "comment__thread__catalog")
    by_thread: dict[int, list[Mention]] = {}
    for unread in rows.order_by("-is_by_name", "-comment_id"):
        by_thread.setdefault(unread.comment.thread_id, []).append(unread)
    return [UnreadThread(each[0], len(each) - 1, max(row.comment_id for row in each)) for each in by_thread.values()]


def mark_thread_read(user: User | None, thread: Thread) -> None:
    if user:
        user.mentions.filter(comment__thread=thread).delete()


def mark_outcome_read(user: User | None, catalog: Catalog) -> None:
    """The comments that explain a request for changes count as read too, since their cards open the review page."""
    if user is None:
        return
    catalog.review_requests.filter(author=user).update(seen_decision=_last_decision(catalog, user))
    unread = user.mentions.filter(comment__thread__catalog=catalog, comment__thread__is_resolved=False)
    objected = [item for item in Pending(catalog).items.values() if item.objectors]
    for item in objected[:_MAX_CARDS_READ_WITH_OUTCOME]:
        entry_id = None if item.key == SERVER else item.key
        unread.filter(comment__thread__entry=entry_id, comment__author__username__in=item.objectors).delete()


def mark_comments_read(user: User, up_to: int) -> None:
    """`up_to` is the id of the newest comment that the inbox showed, so one that has come since stays unread."""
    user.mentions.filter(comment__pk__lte=up_to).delete()
