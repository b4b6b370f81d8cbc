"""The Suggestions page, and the two ways to ask. `tool` in the query narrows each of them to one entry."""

import json

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.trials.providers import configured_models
from editor.forms.base import cleaned
from editor.forms.start import PasteForm
from editor.forms.suggestions import AskForm
from editor.models import Catalog, Role, RunState
from editor.services.access import may
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.hints import suggestion_runs, suggestions
from editor.views.common.lookups import current_role, find_catalog, number_in, signed_in
from editor.views.common.responses import go_to, input_problem
from editor.views.hints.suggestion_cards import edits_context, requests_context


@require_safe
def suggestions_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    entry_id = _entry_asked_about(request, snapshot)
    pairs = [pair for pair in suggestions.open_pairs(catalog, snapshot) if entry_id in (None, *pair)]
    context = {
        "catalog": catalog,
        "entry_id": entry_id,
        "tool": snapshot.tools[entry_id] if entry_id else None,
        "pair_count": len(pairs),
        **_run_context(catalog, entry_id),
        **edits_context(catalog, snapshot, entry_id),
        **requests_context(catalog, snapshot),
    }
    if may(current_role(request), Role.EDITOR) and not context["is_running"]:
        context |= _asking_context(snapshot, entry_id)
    return render(request, "hints/suggestions.html", context)


@require_safe
def question(request: HttpRequest, catalog_id: int, number: int) -> HttpResponse:
    """One question as plain text, to read or to copy."""
    snapshot = snapshot_of(find_catalog(request, catalog_id, Role.EDITOR))
    questions = suggestion_runs.questions_for(snapshot, _entry_asked_about(request, snapshot))
    if not 1 <= number <= len(questions):
        raise Http404
    return HttpResponse(questions[number - 1].text, "text/plain; charset=utf-8")


@require_POST
def paste_answer(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    try:
        entry_id = _entry_asked_about(request, snapshot_of(catalog))
        text, _ = PasteForm(request.POST, request.FILES).text_and_notices()
        suggestion_runs.read_pasted(signed_in(request), catalog, entry_id, text)
    except InputError as error:
        return input_problem(request, error)
    return go_to(request, _page_url(catalog, entry_id))


@require_POST
def start(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    entry_id = _entry_asked_about(request, snapshot_of(catalog))
    posted = cleaned(AskForm(request.POST))
    suggestion_runs.start_run(signed_in(request), catalog, entry_id, posted["model"], posted["digest"])
    return go_to(request, _page_url(catalog, entry_id))


@require_safe
def progress(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """htmx polls this while a run lasts. When it ends, the page is reloaded."""
    catalog = find_catalog(request, catalog_id)
    run = suggestion_runs.live_runs(catalog).first()
    if run is None:
        return HttpResponseClientRefresh()
    return render(request, "hints/_suggestion_progress.html", {"catalog": catalog, "run": run})


@require_POST
def cancel(request: HttpRequest, catalog_id: int) -> HttpResponse:
    suggestion_runs.cancel_run(signed_in(request), find_catalog(request, catalog_id, Role.EDITOR))
    return HttpResponseClientRefresh()


def _entry_asked_about(request: HttpRequest, snapshot: Snapshot) -> int | None:
    if "tool" not in request.GET:
        return None
    entry_id = number_in(request.GET["tool"])
    if entry_id not in snapshot.tools:
        raise InputError(gettext("That tool has been deleted, or is not in this catalog."))
    return entry_id


def _page_url(catalog: Catalog, entry_id: int | None) -> str:
    return reverse("suggestions", args=[catalog.pk]) + (f"?tool={entry_id}" if entry_id else "")


def _run_context(catalog: Catalog, entry_id: int | None) -> dict[str, object]:
    """The run that is under way, or else the last one about the same subject."""
    if live := suggestion_runs.live_runs(catalog).first():
        return {"run": live, "is_running": True}
    run = catalog.suggestion_runs.filter(entry=entry_id).last()
    if run is None:
        return {"is_running": False}
    return {
        "run": run,
        "is_running": False,
        "state": RunState.INTERRUPTED if run.state == RunState.RUNNING else run.state,
        "dropped": suggestion_runs.dropped_in(run),
        "errors": sorted(json.loads(run.errors)),
    }


def _asking_context(snapshot: Snapshot, entry_id: int | None) -> dict[str, object]:
    questions = suggestion_runs.questions_for(snapshot, entry_id)
    sizes = [(len(question.tools), question.tokens) for question in questions]
    return {
        "models": configured_models(),
        "questions": sizes,
        "digest": suggestion_runs.questions_digest(questions),
        "asked_tools": sum(tools for tools, _ in sizes),
        "tokens": sum(tokens for _, tokens in sizes),
    }
