"""The review page: what has changed since the last release, and the decisions on it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.i18n import gettext
from editor.forms.base import cleaned
from editor.forms.review import DecisionForm, ReleaseForm, ReviewRequestForm
from editor.models import Role
from editor.services import releases, reviews, threads, trials
from editor.services.access import people_who_may
from editor.services.pending import Item, Pending
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import go_to, is_from_htmx
from editor.views.review.cards import card_heading, full_cards
from editor.views.review.threads import shown_threads

_ITEMS_PER_PAGE = 150


@require_safe
def review_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    user = signed_in(request)
    threads.mark_mentions_read(user, catalog)
    pending = Pending(catalog)
    page = Paginator(_items_in_review_order(pending), _ITEMS_PER_PAGE).get_page(request.GET.get("page"))
    threads_by_key = shown_threads(catalog)
    cards = full_cards(request, pending, list(page), threads_by_key)

    keys_on_page = {item.key for item in page}
    other_threads = []
    for key, item_threads in threads_by_key.items():
        if key not in keys_on_page:
            other_threads += item_threads

    reviewers = people_who_may(catalog, Role.REVIEWER)
    undecided = []
    if user:
        reviewers = reviewers.exclude(pk=user.pk)
        undecided = [card for card in cards if card.may_decide and card.item.awaits(user.pk)]

    context = _gate_context(pending) | {
        "cards": cards,
        "page": page,
        "comparisons": trials.against_release(pending) if pending.items else [],
        "undecided": undecided,
        "other_threads": other_threads,
        "reviewers": reviewers,
        "asked": _awaited_reviewer_ids(pending),
    }
    return render(request, "review/page.html", context)


@require_POST
def request_review(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    usernames = cleaned(ReviewRequestForm(request.POST))["reviewer"]
    reviews.request_review(signed_in(request), catalog, usernames)
    if usernames:
        messages.success(request, gettext("Asked {names} to review.").format(names=", ".join(usernames)))
    else:
        messages.success(request, gettext("Tick the people to ask."))
    return redirect("review", catalog_id)


@require_POST
def decide(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.REVIEWER)
    posted = cleaned(DecisionForm(request.POST))
    versions = posted["item"]
    reviews.decide(signed_in(request), catalog, posted["since"], versions, posted["decision"] == "approve")
    if not is_from_htmx(request):
        return redirect("review", catalog_id)
    pending = Pending(catalog)
    # Only the outcome is sent back, so the forms keep the versions of the diffs that are on the page.
    cards = [card_heading(request, pending, pending.items[key]) for key in versions if key in pending.items]
    return render(request, "review/_decided.html", _gate_context(pending) | {"cards": cards})


@require_POST
def make_release(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    posted = cleaned(ReleaseForm(request.POST))
    release = releases.make_release(signed_in(request), catalog, posted["digest"], posted["note"])
    messages.success(request, gettext("Made release {number}.").format(number=release.number))
    return go_to(request, reverse("releases", args=[catalog_id]))


def _items_in_review_order(pending: Pending) -> list[Item]:
    """Items with a request for changes come first, and tools that are unedited since their import come last."""

    def position(item: Item) -> tuple[bool, bool]:
        is_unedited_import = item.key in pending.imported and not pending.imported[item.key]
        return not item.objectors, is_unedited_import

    return sorted(pending.items.values(), key=position)


def _awaited_reviewer_ids(pending: Pending) -> list[int]:
    """The people who were asked to review and still have something to decide."""
    asked = pending.catalog.review_requests.values_list("reviewer", flat=True)
    return [user_id for user_id in asked if any(item.awaits(user_id) for item in pending.items.values())]


def _gate_context(pending: Pending) -> dict[str, Any]:
    """The context of review/_gate.html, which says what prevents a release."""
    return {"catalog": pending.catalog, "pending": pending, "obstacles": releases.obstacles(pending)}
