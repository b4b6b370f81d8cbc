"""Refresh, "Write to source" and its undo. Each starts a job, and its page polls until that has ended."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.forms.base import cleaned
from editor.forms.export import PatchForm
from editor.models import Catalog, Role
from editor.services.source import local_servers, server_jobs, source_writes
from editor.services.source.local_servers import LocalServer
from editor.views.common.lookups import find_catalog
from editor.views.common.responses import go_to, input_problem, is_from_htmx
from editor.views.tools.imports import show_plan


@require_POST
def refresh(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog, server = _find_server(request, catalog_id)
    return _start(request, catalog, "refresh", partial(source_writes.refresh, server, catalog))


@require_POST
def write(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog, server = _find_server(request, catalog_id)
    digest = cleaned(PatchForm(request.POST))["digest"]
    return _start(request, catalog, "write", partial(source_writes.write, server, catalog, digest))


@require_POST
def undo(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog, server = _find_server(request, catalog_id)
    digest = cleaned(PatchForm(request.POST))["digest"]
    return _start(request, catalog, "undo", partial(source_writes.undo, server, catalog, digest))


@require_safe
def progress(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog, server = _find_server(request, catalog_id)
    is_running = server_jobs.is_running(catalog)
    job = server_jobs.job_of(catalog)
    if is_running:
        return render(request, "export/_working.html", {"catalog": catalog, "job": job})
    if job and job.error:
        # For a terminal's sake, the server's own error output was put on one line.
        context = {"catalog": catalog, "job": job, "error": job.error.replace(" ⏎ ", "\n")}
        return render(request, "export/_failure.html", context, status=422)
    if job and job.kind == "refresh" and server.has_conflicts:
        return go_to(request, reverse("refresh-conflicts", args=[catalog.pk]))
    if job and job.summary:
        messages.success(request, job.summary)
    return HttpResponseClientRefresh()


@require_safe
def conflicts(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """The import page's choices, for a pull that could not be merged without them."""
    catalog, server = _find_server(request, catalog_id)
    if not local_servers.waits_for_choices(server, catalog):
        return go_to(request, catalog.get_absolute_url())
    if is_from_htmx(request):
        why = gettext("The server and the catalog have changed the same fields, so its tools have not been merged yet.")
        return show_plan(request, catalog, server.pulled, [why])
    return render(request, "export/conflicts.html", {"catalog": catalog})


def _find_server(request: HttpRequest, catalog_id: int) -> tuple[Catalog, LocalServer]:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    server = local_servers.server_of(catalog)
    if server is None:
        raise InputError(gettext("Toolbrief was not started on this catalog’s server, so it has no command to run."))
    return catalog, server


def _start(request: HttpRequest, catalog: Catalog, kind: str, work: Callable[[], str]) -> HttpResponse:
    job = server_jobs.start(catalog, kind, work)
    if job is None:
        return input_problem(request, gettext("The server is being started for another page. Try again in a moment."))
    return render(request, "export/_working.html", {"catalog": catalog, "job": job})
