"""Threads, as fragments of the review page, of a tool's page and of its history."""

import json
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from editor.core.diff.fields import FieldChange
from editor.core.i18n import gettext
from editor.core.jsondoc.values import text_or_empty
from editor.core.schema.parameters import readable_place
from editor.core.tool import Tool
from editor.forms.base import cleaned
from editor.forms.review import NewThreadForm, ThreadActionForm
from editor.models import Catalog, Entry, Role, Thread
from editor.services.draft.revisions import load_tools
from editor.services.review import threads
from editor.services.review.items import SERVER
from editor.services.review.pending import Pending
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import is_from_htmx


class ShownThread(NamedTuple):
    """A thread, with what review/_thread.html shows about it."""

    thread: Thread
    subject: str
    field: str
    old_text: str | None
    """The field's text when the thread began, if it has changed since."""
    suggestion: FieldChange | None
    is_applied: bool
    is_on_deleted_tool: bool


def shown_threads(catalog: Catalog, only: QuerySet[Thread] | None = None) -> dict[int, list[ShownThread]]:
    """The catalog's threads by entry id, or under SERVER. Open threads come first."""
    server = Tool({"name": gettext("Server"), "instructions": catalog.instructions})
    selected = catalog.threads.all() if only is None else only
    discussed = catalog.entries.filter(deleted_at=None, pk__in=selected.values("entry"))
    tools = load_tools(dict(discussed.values_list("pk", "head_digest")), {})
    by_key: dict[int, list[ShownThread]] = {}
    for thread in selected.order_by("is_resolved", "pk").prefetch_related("comments__author"):
        key = thread.entry_id or SERVER
        subject = server if key == SERVER else tools.get(key)
        is_deleted = subject is None
        if subject is None:
            subject = Tool(threads.subject_of(catalog, thread.entry))
        by_key.setdefault(key, []).append(_shown_thread(thread, subject, is_deleted))
    return by_key


def discussion_of(entry: Entry) -> dict[str, object]:
    """The context of editor/_discussion.html. Most tools have none, which two small queries find out."""
    catalog = entry.catalog
    open_threads = catalog.threads.filter(entry=entry, is_resolved=False)
    shown = shown_threads(catalog, open_threads).get(entry.pk, []) if open_threads.exists() else []
    item = None
    if catalog.decisions.filter(entry=entry, approves=False).exists():
        item = Pending(catalog).items.get(entry.pk)
    return {"open_threads": shown, "objectors": item.objectors if item else []}


def _shown_thread(thread: Thread, subject: Tool, is_deleted: bool) -> ShownThread:
    quoted = json.loads(thread.quoted)
    suggested = json.loads(thread.suggested)
    current = text_or_empty(subject.at(thread.pointer))
    return ShownThread(
        thread=thread,
        subject=subject.name,
        field=readable_place(thread.pointer),
        old_text=quoted if thread.pointer and current != quoted else None,
        suggestion=None if suggested is None else FieldChange(thread.pointer, quoted, suggested),
        is_applied=current == suggested,
        is_on_deleted_tool=is_deleted,
    )


@require_http_methods(["GET", "POST"])
def start(request: HttpRequest, catalog_id: int, key: int) -> HttpResponse:
    """GET gives the form, and POST starts the thread. `key` is an entry's id, or SERVER."""
    catalog = find_catalog(request, catalog_id, Role.REVIEWER)
    entry = None if key == SERVER else get_object_or_404(catalog.entries, pk=key)
    if request.method == "GET":
        return _new_thread_form(request, catalog, entry)
    posted = cleaned(NewThreadForm(request.POST))
    suggested = posted["suggested"] if posted["suggest"] else None
    thread = threads.start_thread(
        signed_in(request), catalog, entry, posted["at"], posted["quoted"], posted["body"], suggested
    )
    return _thread_response(request, thread)


@require_POST
def update(request: HttpRequest, catalog_id: int, thread_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.REVIEWER)
    thread = get_object_or_404(catalog.threads, pk=thread_id)
    actor = signed_in(request)
    posted = cleaned(ThreadActionForm(request.POST))
    action = posted["action"]
    if action == "apply":
        threads.apply_suggestion(actor, thread)
    if posted["body"].strip() or action == "reply":
        threads.reply(actor, thread, posted["body"])
    if action in ("resolve", "reopen"):
        threads.set_resolved(actor, thread, action == "resolve")
    if action == "apply":
        # The tool has changed, and with it the diffs on the page. threads.js brings back unsent comments.
        return HttpResponseClientRefresh()
    return _thread_response(request, thread)


def _new_thread_form(request: HttpRequest, catalog: Catalog, entry: Entry | None) -> HttpResponse:
    texts = threads.fields_of(threads.subject_of(catalog, entry), entry)
    context = {
        "catalog": catalog,
        "key": entry.pk if entry else SERVER,
        "fields": [(pointer, readable_place(pointer), text) for pointer, text in texts.items()],
        "first_text": next(iter(texts.values())),
    }
    return render(request, "review/_new_thread.html", context)


def _thread_response(request: HttpRequest, thread: Thread) -> HttpResponse:
    catalog = thread.catalog
    if not is_from_htmx(request):
        return redirect("review", catalog.pk)
    by_key = shown_threads(catalog, catalog.threads.filter(pk=thread.pk))
    shown = by_key[thread.entry_id or SERVER][0]
    return render(request, "review/_thread_answer.html", {"catalog": catalog, "shown": shown})
