"""The review page: what has changed since the last release, and the decisions on it."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.diff.catalogs import ToolDiff
from editor.core.diff.changes import Change, tool_changes
from editor.core.hints.findings import Finding
from editor.core.i18n import gettext
from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool
from editor.services import releases, reviews, threads, trials
from editor.services.access import may, people_who_may
from editor.services.pending import SERVER, Item, Pending
from editor.views.common.lookups import current_role, find_catalog, posted_number, signed_in
from editor.views.common.responses import go_to, is_from_htmx
from editor.views.review.threads import ShownThread, shown_threads

_A_PAGE = 150
_MOST_IMPORTED_IN_FULL = 8


class Card(NamedTuple):
    item: Item
    name: str
    state: str
    may_decide: bool
    diff: ToolDiff | None = None
    is_partial: bool = False
    """The diff runs from what this reviewer last decided on."""
    threads: list[ShownThread] = []
    edits: list[Change] = []
    """Of a tool that is new to the release, what was changed since it was imported."""
    is_folded: bool = False
    dismissed: list[tuple[Finding, str]] = []


@require_safe
def review_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    actor = signed_in(request)
    threads.mark_mentions_read(actor, catalog)
    pending, discussions = Pending(catalog), shown_threads(catalog)
    # What needs attention comes first, and tools that no one has touched since their import last.
    items = sorted(
        pending.items.values(), key=lambda item: (not item.objectors, pending.imported.get(item.key) is False)
    )
    page = Paginator(items, _A_PAGE).get_page(request.GET.get("page"))
    edited = catalog.entries.filter(pk__in=[item.key for item in page if pending.imported.get(item.key)])
    upstreams = {entry.pk: entry.upstream_raw for entry in edited}
    cards = []
    for item in page:
        earlier = item.decisions.get(actor.pk) if actor and "whole" not in request.GET else None
        since = earlier if earlier and earlier.version != item.version else None
        own = discussions.pop(item.key, [])
        card = _card(request, pending, item)._replace(
            diff=pending.diff(item, since), is_partial=bool(since), threads=own
        )
        cards.append(
            card
            if since or not item.new or item.key == SERVER
            else _with_background(card, item.new, pending, upstreams)
        )
    context = _gate_context(pending) | {
        "tab": "review",
        "cards": cards,
        "page": page,
        "verdicts": trials.against_release(pending) if pending.items else [],
        "undecided": [card for card in cards if card.may_decide and actor and card.item.awaits(actor.pk)],
        "other_threads": [thread for group in discussions.values() for thread in group],
        "reviewers": people_who_may(catalog, "reviewer").exclude(pk=actor.pk if actor else 0),
        "asked": [
            key
            for key in catalog.review_requests.values_list("reviewer", flat=True)
            if any(item.awaits(key) for item in items)
        ],
    }
    return render(request, "review/page.html", context)


@require_POST
def ask(request: HttpRequest, catalog_id: int) -> HttpResponse:
    names = request.POST.getlist("reviewer")
    reviews.request_review(signed_in(request), find_catalog(request, catalog_id, "editor"), names)
    messages.success(
        request,
        gettext("Asked {names} to review.").format(names=", ".join(names))
        if names
        else gettext("Tick the people to ask."),
    )
    return redirect("review", catalog_id)


@require_POST
def decide(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Each `item` is a key and the version that the page showed, as `key=version`."""
    catalog = find_catalog(request, catalog_id, "reviewer")
    try:
        versions = {int(key): version for key, version in (item.split("=") for item in request.POST.getlist("item"))}
    except ValueError:
        raise BadRequest("An item is malformed.") from None
    reviews.decide(
        signed_in(request),
        catalog,
        posted_number(request, "since"),
        versions,
        request.POST.get("decision") == "approve",
    )
    if not is_from_htmx(request):
        return redirect("review", catalog_id)
    pending = Pending(catalog)
    # Only the outcome is sent back. The forms keep the versions of the diffs that are on the page.
    cards = [_card(request, pending, pending.items[key]) for key in versions if key in pending.items]
    return render(request, "review/_decided.html", _gate_context(pending) | {"cards": cards})


@require_POST
def release(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, "editor")
    made = releases.make_release(
        signed_in(request), catalog, request.POST.get("digest", ""), request.POST.get("note", "")
    )
    messages.success(request, gettext("Made release {number}.").format(number=made.number))
    return go_to(request, reverse("releases", args=[catalog_id]))


def _card(request: HttpRequest, pending: Pending, item: Item) -> Card:
    actor = signed_in(request)
    may_decide = actor is not None and may(current_role(request), "reviewer") and actor.pk not in item.authors
    return Card(item, pending.name_of(item), pending.state_of(item.key), may_decide)


def _with_background(card: Card, tool: Tool, pending: Pending, upstreams: dict[int, JsonObject | None]) -> Card:
    key = card.item.key
    return card._replace(
        edits=tool_changes(upstreams[key], tool.raw) if key in upstreams else [],
        is_folded=key in pending.imported and len(pending.imported) > _MOST_IMPORTED_IN_FULL,
        dismissed=pending.snapshot.findings_of(key).dismissed,
    )


def _gate_context(pending: Pending) -> dict[str, Any]:
    return {"catalog": pending.catalog, "pending": pending, "obstacles": releases.obstacles(pending)}
