"""Pulling from a URL in the browser. The pull runs as a job, and its page polls for progress."""

import json
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from editor.core.errors import InputError
from editor.core.formats.mcp import as_it_is
from editor.core.i18n import counted, gettext
from editor.core.jsondoc.codec import compact
from editor.core.text.secrets import looks_secret
from editor.core.toolset import Toolset
from editor.forms.base import cleaned
from editor.forms.start import PullForm, PullProgressForm
from editor.forms.tools import ApplyImportForm
from editor.mcp.variables import arguments_without_credentials
from editor.models import AllowedHost, Pull
from editor.models.choices import Role
from editor.services.draft import catalogs
from editor.services.draft.revisions import digest_of
from editor.services.importing import pulls
from editor.services.jobs import request_credentials
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import go_to, input_problem
from editor.views.start.page import show_imported
from editor.views.tools import imports

if TYPE_CHECKING:
    from editor.mcp.remote import Remote


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    posted = cleaned(PullForm(request.POST))
    catalog = None if posted["catalog"] is None else find_catalog(request, posted["catalog"], Role.EDITOR)
    try:
        remote, credentials = _remote_and_credentials(posted["url"], posted["header"])
        arguments = json.dumps(arguments_without_credentials(str(remote.url), remote.headers))
        pull = Pull(user=signed_in(request), catalog=catalog, plain_url=_plain_url(remote), arguments=arguments)
        pulls.start(pull, partial(_read, remote), credentials)
    except InputError as error:
        return input_problem(request, error)
    return render(request, "start/_pulling.html", {"pull": pull})


@require_POST
def progress(request: HttpRequest) -> HttpResponse:
    """An answer may be lost on its way, so asking again gives the same outcome, and never a second catalog."""
    key = cleaned(PullProgressForm(request.POST))["pull"]
    try:
        pull, outcome = pulls.find(signed_in(request), key)
    except InputError as error:
        return input_problem(request, error)
    if pull.new_catalog:
        return go_to(request, pull.new_catalog.get_absolute_url())
    if outcome:
        return _import_pulled(request, pull, outcome.toolset(), list(outcome.notices))
    return render(request, "start/_pulling.html", {"pull": pull})


@require_POST
def apply_import(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Applies an import's plan. If its tools were pulled, their server only now becomes the catalog's source."""
    response = imports.apply_import(request, catalog_id)
    key = _pull_key(catalog_id, cleaned(ApplyImportForm(request.POST))["incoming"])
    if response.status_code == HTTPStatus.FOUND and key in request.session:
        url, arguments = request.session.pop(key)
        catalogs.set_source(signed_in(request), find_catalog(request, catalog_id), url, arguments)
    return response


def _pull_key(catalog_id: int, incoming: str) -> str:
    """Where the session keeps a pull's source while its plan is on screen. `incoming` is as its form posts it."""
    return f"source:{catalog_id}:{digest_of(incoming)}"


def _remote_and_credentials(url: str, header_lines: list[str]) -> tuple["Remote", set[str]]:
    """The server to pull from, and the secrets to mask if the pull's failure is logged."""
    # Imported here because the SDK is slow to load, and most runs of the editor never need it.
    from editor.mcp.remote import Remote, header_from

    headers = dict(header_from(line) for line in header_lines if line.strip())
    allowed_hosts = set(AllowedHost.objects.values_list("name", flat=True)) if settings.TEAM else None
    remote = Remote(url, headers, allowed_hosts)
    return remote, request_credentials(str(remote.url), headers)


def _plain_url(remote: "Remote") -> str:
    """The URL without anything that could be a credential, so that it can be shown and stored."""
    path = "/" if looks_secret(remote.url.path) else remote.url.path
    return f"{remote.url.scheme}://{remote.label}{path}"


def _import_pulled(request: HttpRequest, pull: Pull, toolset: Toolset, notices: list[str]) -> HttpResponse:
    """Shows the import plan if the pull was for a catalog. Otherwise it makes a new catalog."""
    tools = counted(len(toolset.tools), "tool")
    summary = gettext("Pulled {tools} from {plain_url}.").format(tools=tools, plain_url=pull.plain_url)
    if pull.catalog_id:
        catalog = find_catalog(request, pull.catalog_id, Role.EDITOR)
        source = [pull.plain_url, json.loads(pull.arguments)]
        request.session[_pull_key(catalog.pk, compact(as_it_is(toolset)))] = source
        return imports.show_plan(request, catalog, toolset, [summary, *notices])
    return show_imported(request, pulls.make_catalog(pull, toolset), summary, notices)


def _read(remote: "Remote", record_count: Callable[[int], None]) -> tuple[Toolset, list[str]]:
    from editor.mcp import pulling

    return pulling.pull(remote, progress=record_count)
