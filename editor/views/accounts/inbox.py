"""The inbox. Its links pass through here, so that opening a row clears that row alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.forms.base import cleaned
from editor.forms.review import MarkReadForm
from editor.services.review import inbox
from editor.views.accounts.account import team_only
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.review.threads import ShownThread, shown_threads


@team_only
@require_safe
def inbox_page(request: HttpRequest) -> HttpResponse:
    """A page that is not complete asks for itself again with `refresh`."""
    waiting = _waiting(request, refresh="refresh" in request.GET)
    threads = [row.unread.comment.thread for row in waiting.threads]
    shown: dict[int, ShownThread] = {}
    for catalog in {thread.catalog for thread in threads}:
        unread = catalog.threads.filter(pk__in=[thread.pk for thread in threads])
        for group in shown_threads(catalog, unread).values():
            shown.update((each.thread.pk, each) for each in group)
    rows = [(row, shown[row.unread.comment.thread_id]) for row in waiting.threads]
    return render(request, "accounts/inbox.html", {"waiting": waiting, "threads": rows})


@team_only
@require_safe
def count(request: HttpRequest) -> HttpResponse:
    """The header's link asks for this when it has no complete count to show."""
    return render(request, "common/_inbox_link.html", {"waiting": _waiting(request, refresh=True), "oob": True})


def _waiting(request: HttpRequest, *, refresh: bool) -> inbox.Waiting:
    user = signed_in(request)
    return inbox.waiting_for(user, refresh=refresh) if user else inbox.Waiting([], [], [])


@require_safe
def open_thread(request: HttpRequest, catalog_id: int, thread_id: int) -> HttpResponse:
    thread = get_object_or_404(find_catalog(request, catalog_id).threads, pk=thread_id)
    inbox.mark_thread_read(signed_in(request), thread)
    return redirect(f"{reverse('review', args=[catalog_id])}#thread-{thread.pk}")


@require_safe
def open_outcome(request: HttpRequest, catalog_id: int) -> HttpResponse:
    inbox.mark_outcome_read(signed_in(request), find_catalog(request, catalog_id))
    return redirect("review", catalog_id)


@team_only
@require_POST
def mark_read(request: HttpRequest) -> HttpResponse:
    if user := signed_in(request):
        inbox.mark_comments_read(user, cleaned(MarkReadForm(request.POST))["up_to"])
    return redirect("inbox")
