"""Asking for review, and what waits for each person: requests, their outcomes and unread comments."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Max

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.models import Catalog, Comment, Mention, ReviewRequest, Role, Thread
from editor.services.access import people_who_may, visible_catalogs
from editor.services.first_imports import FirstImports
from editor.services.pending import SERVER, Item, Pending
from editor.services.saving import writing

# Cards further down than this may never come into sight, so their comments stay unread.
_MOST_CARDS_READ_WITH_OUTCOME = 3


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
    return sorted({request.reviewer_id for request in requests if _unanswered(pending, request)})


def _unanswered(pending: Pending, request: ReviewRequest) -> list[Item]:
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


def _last_decision(catalog: Catalog, reader: User) -> int:
    """The id of the latest decision that someone else has made, or 0."""
    return catalog.decisions.exclude(reviewer=reader).aggregate(last=Max("pk"))["last"] or 0


def waiting_for(user: User) -> Waiting:
    return Waiting(_waiting_reviews(user), _outcomes(user), _unread_threads(user))


def _waiting_reviews(user: User) -> list[WaitingReview]:
    by_catalog: dict[int, list[ReviewRequest]] = {}
    requests = user.review_requests.filter(catalog__memberships__user=user, catalog__deleted_at=None)
    for request in requests.select_related("catalog", "author").order_by("-created_at"):
        by_catalog.setdefault(request.catalog_id, []).append(request)
    reviews = []
    for latest, *earlier in by_catalog.values():
        if not people_who_may(latest.catalog, Role.REVIEWER).contains(user):
            continue
        pending = Pending(latest.catalog)
        if items := _unanswered(pending, latest):
            askers = [each.author.username for each in (latest, *earlier)]
            reviews.append(WaitingReview(latest, askers, FirstImports(pending).count_among(items)))
    return reviews


def _outcomes(user: User) -> list[tuple[Catalog, str]]:
    asked_in = visible_catalogs(user).filter(review_requests__author=user, deleted_at=None)
    outcomes: list[tuple[Catalog, str]] = []
    for catalog in asked_in.annotate(seen=Max("review_requests__seen_decision")).order_by("pk"):
        if _last_decision(catalog, user) > catalog.seen and (outcome := Pending(catalog).outcome):
            outcomes.append((catalog, outcome))
    return outcomes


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
    for item in objected[:_MOST_CARDS_READ_WITH_OUTCOME]:
        entry_id = None if item.key == SERVER else item.key
        unread.filter(comment__thread__entry=entry_id, comment__author__username__in=item.objectors).delete()


def mark_comments_read(user: User, up_to: int) -> None:
    """`up_to` is the id of the newest comment that the inbox showed, so one that has come since stays unread."""
    user.mentions.filter(comment__pk__lte=up_to).delete()
