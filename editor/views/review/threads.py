"""Threads, as fragments of the review page and of a tool's history."""

import json
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from editor.core.diff.words import Piece, word_diff
from editor.core.hints.mcp_refusals import readable_place
from editor.core.i18n import gettext
from editor.core.tool import Tool
from editor.models import Catalog, Thread
from editor.services import threads
from editor.services.pending import SERVER
from editor.services.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog, signed_in, typed
from editor.views.common.responses import is_from_htmx


class ShownThread(NamedTuple):
    thread: Thread
    subject: str
    field: str
    old_text: str | None
    """What the field said when the thread began, if it has changed since."""
    suggestion: list[Piece]
    is_applied: bool


def shown_threads(catalog: Catalog, only: QuerySet[Thread] | None = None) -> dict[int, list[ShownThread]]:
    """By entry, open ones first."""
    snapshot, shown = snapshot_of(catalog), dict[int, list[ShownThread]]()
    tools = snapshot.tools
    server = Tool({"name": gettext("Server"), "instructions": catalog.instructions})
    for thread in (
        (catalog.threads.all() if only is None else only)
        .order_by("is_resolved", "pk")
        .prefetch_related("comments__author")
    ):
        tool = tools.get(thread.entry_id, Tool({"name": gettext("(deleted tool)")})) if thread.entry_id else server
        quoted, suggested, now = json.loads(thread.quoted), json.loads(thread.suggested), tool.at(thread.pointer) or ""
        old_text = quoted if thread.pointer and now != quoted else None
        suggestion = [] if suggested is None else word_diff(quoted, suggested)
        shown.setdefault(thread.entry_id or SERVER, []).append(
            ShownThread(thread, tool.name, readable_place(thread.pointer), old_text, suggestion, now == suggested)
        )
    return shown


@require_http_methods(["GET", "POST"])
def start(request: HttpRequest, catalog_id: int, key: int) -> HttpResponse:
    """GET gives the form, for the field at `at`; POST starts the thread."""
    catalog = find_catalog(request, catalog_id, "reviewer")
    entry = None if key == SERVER else get_object_or_404(catalog.entries, pk=key)
    if request.method == "GET":
        fields = threads.fields_of(threads.subject_of(catalog, entry), entry)
        context = {
            "catalog": catalog,
            "key": key,
            "fields": [(at, readable_place(at), text) for at, text in fields.items()],
        }
        return render(request, "review/_new_thread.html", context)
    suggested = typed(request, "suggested") if "suggest" in request.POST else None
    at, quoted = request.POST.get("at", ""), typed(request, "quoted")
    return _fragment(
        request, threads.start_thread(signed_in(request), catalog, entry, at, quoted, typed(request, "body"), suggested)
    )


@require_POST
def update(request: HttpRequest, catalog_id: int, thread_id: int) -> HttpResponse:
    thread = get_object_or_404(find_catalog(request, catalog_id, "reviewer").threads, pk=thread_id)
    action, body = request.POST.get("action"), typed(request, "body")
    if action == "apply":
        threads.apply_suggestion(signed_in(request), thread)
    if body.strip() or action == "reply":
        threads.reply(signed_in(request), thread, body)
    if action in ("resolve", "reopen"):
        threads.set_resolved(signed_in(request), thread, action == "resolve")
    return HttpResponseClientRefresh() if action == "apply" else _fragment(request, thread)


def _fragment(request: HttpRequest, thread: Thread) -> HttpResponse:
    catalog = thread.catalog
    if not is_from_htmx(request):
        return redirect("review", catalog.pk)
    ((shown,),) = shown_threads(catalog, catalog.threads.filter(pk=thread.pk)).values()
    return render(request, "review/_thread.html", {"catalog": catalog, "shown": shown})
