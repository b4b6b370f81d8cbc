"""The review page: what has changed since the last release, and the decisions on it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.i18n import gettext
from editor.core.text.quoting import listed
from editor.forms.base import cleaned
from editor.forms.review import DecisionForm, ReleaseForm, ReviewRequestForm
from editor.models import Role
from editor.services.access import people_who_may
from editor.services.releasing import releases
from editor.services.review import inbox, reviews
from editor.services.review.first_imports import FirstImports
from editor.services.review.items import SERVER, Item
from editor.services.review.pending import Pending
from editor.services.trials import trials
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import go_to, is_from_htmx
from editor.views.review.cards import Card, full_cards, usernames_by_id
from editor.views.review.progress import Progress
from editor.views.review.threads import shown_threads

_ITEMS_PER_PAGE = 150


@require_safe
def review_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    user = signed_in(request)
    pending = Pending(catalog)
    imports = FirstImports(pending)
    page = Paginator(_items_in_review_order(user, imports), _ITEMS_PER_PAGE).get_page(request.GET.get("page"))
    threads_by_key = shown_threads(catalog)
    cards = full_cards(request, imports, list(page), threads_by_key)

    keys_on_page = {item.key for item in page}
    other_threads = []
    for key, item_threads in threads_by_key.items():
        if key not in keys_on_page:
            other_threads += item_threads

    reviewers = people_who_may(catalog, Role.REVIEWER)
    if user:
        reviewers = reviewers.exclude(pk=user.pk)
    asked = inbox.awaited_reviewer_ids(pending)

    context = (
        _gate_context(pending)
        | _cards_context(request, imports, cards)
        | {
            "page": page,
            "comparisons": trials.against_release(pending) if pending.items else [],
            "other_threads": other_threads,
            "reviewers": reviewers,
            "asked": asked,
            "is_everyone_asked": all(reviewer.pk in asked for reviewer in reviewers),
        }
    )
    return render(request, "review/page.html", context)


@require_POST
def request_review(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    usernames = cleaned(ReviewRequestForm(request.POST))["reviewer"]
    asked = inbox.request_review(signed_in(request), catalog, usernames)
    if asked.names:
        messages.success(request, gettext("Asked {names} to review.").format(names=", ".join(asked.names)))
    for reason in asked.reasons:
        messages.warning(request, reason)
    if not usernames:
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
    progress = Progress(request, FirstImports(pending), posted["shown"] or versions, posted["imported"])
    return render(request, "review/_decided.html", _gate_context(pending) | {"progress": progress})


@require_POST
def make_release(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    posted = cleaned(ReleaseForm(request.POST))
    release = releases.make_release(signed_in(request), catalog, posted["digest"], posted["note"])
    messages.success(request, gettext("Made release {number}.").format(number=release.number))
    return go_to(request, reverse("releases", args=[catalog_id]))


def _items_in_review_order(user: User | None, imports: FirstImports) -> list[Item]:
    """What is as imported comes last. In each part, the items that need a look come first, so no page hides them."""
    items = imports.pending.items.values()
    singled_out = _singled_out(user, [item for item in items if item.key in imports.untouched])

    def place(item: Item) -> tuple[bool, ...]:
        return item.key in imports.untouched, not item.objectors, item.key not in singled_out, item.is_approved

    return sorted(items, key=place)


def _cards_context(request: HttpRequest, imports: FirstImports, cards: list[Card]) -> dict[str, Any]:
    """Splits the page's cards: an edit keeps its own card, and unedited imports become the rows of one card."""
    rows = [card for card in cards if card.item.key in imports.untouched]
    # That card is approved as one, even where its rows run on to other pages.
    imported = [item for key, item in imports.pending.items.items() if rows and key in imports.untouched]
    shown = {card.item.key: card.item.version for card in cards}
    singled_out = _singled_out(signed_in(request), imported)
    rows_in_sight, folded = [], []
    for row in rows:
        if row.has_open_threads or row.dismissed or row.item.key in singled_out:
            rows_in_sight.append(row)
        else:
            folded.append(row)
    return {
        "imports": imports,
        "cards": [card for card in cards if card.item.key not in imports.untouched],
        "rows_in_sight": rows_in_sight,
        "folded_rows": folded,
        "imported_tools": sum(item.key != SERVER for item in imported),
        "importers": sorted(usernames_by_id(author for item in imported for author in item.authors).values()),
        "deleted_names": listed(imports.deleted_names()),
        "progress": Progress(request, imports, shown, {item.key: item.version for item in imported}),
    }


def _singled_out(user: User | None, imported: list[Item]) -> set[int]:
    """The keys of the imported items that stand apart from the rest, such as one that came after the approval."""
    keys: set[int] = set()
    objected = {item.key for item in imported if item.objectors}
    if len(objected) < len(imported):
        keys |= objected
    awaited = {item.key for item in imported if user and item.awaits(user.pk)}
    if len(awaited) <= len(imported) / 2:
        keys |= awaited
    return keys


def _gate_context(pending: Pending) -> dict[str, Any]:
    """The context of review/_gate.html, which says what prevents a release."""
    return {"catalog": pending.catalog, "pending": pending, "obstacles": releases.obstacles(pending)}
