"""Pulling from a URL in the browser. The pull runs as a job, and its page polls for progress."""

import hashlib
import secrets
import threading
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import activate
from django.views.decorators.http import require_POST

from editor.core.errors import InputError
from editor.core.formats.mcp import as_it_is
from editor.core.i18n import active_language, counted, gettext
from editor.core.jsondoc.codec import compact
from editor.core.text.secrets import looks_secret
from editor.core.toolset import Toolset
from editor.forms.base import cleaned
from editor.forms.start import PullForm, PullProgressForm
from editor.forms.tools import ApplyImportForm
from editor.mcp.variables import arguments_without_credentials
from editor.models import AllowedHost
from editor.models.choices import Role
from editor.services import catalogs
from editor.services.jobs import JobRegistry, request_credentials
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import go_to, input_problem
from editor.views.start.page import show_imported
from editor.views.tools import imports

if TYPE_CHECKING:
    from editor.mcp.remote import Remote


_MOST_AT_ONCE = 8


@dataclass
class Pull:
    """A pull's progress, and then its result or its error. It is kept in memory only, and holds no credential."""

    user: User | None
    catalog_id: int | None
    plain_url: str
    arguments: list[str]
    count: int | None = None
    result: tuple[Toolset, list[str]] | None = None
    error: str | None = None
    new_catalog_url: str | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


_pulls: JobRegistry[str, Pull] = JobRegistry(most_at_once=_MOST_AT_ONCE)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    posted = cleaned(PullForm(request.POST))
    if posted["catalog"] is not None:
        find_catalog(request, posted["catalog"], Role.EDITOR)
    try:
        remote, credentials = _remote_and_credentials(posted["url"], posted["header"])
    except InputError as error:
        return input_problem(request, error)

    key = secrets.token_hex(16)
    arguments = arguments_without_credentials(str(remote.url), remote.headers)
    pull = Pull(signed_in(request), posted["catalog"], _plain_url(remote), arguments)
    if not _pulls.add(key, pull):
        return input_problem(request, gettext("Too many pulls are running. Try again in half a minute."))
    _pulls.start(key, partial(_run, pull, remote, active_language()), f"Pull from {pull.plain_url}", credentials)
    return render(request, "start/_pulling.html", {"key": key, "pull": pull})


@require_POST
def progress(request: HttpRequest) -> HttpResponse:
    """An answer may be lost on its way, so asking again gives the same outcome, and never a second catalog."""
    key = cleaned(PullProgressForm(request.POST))["pull"]
    pull = _pulls.get(key)
    if pull is None or pull.user != signed_in(request):
        return input_problem(request, gettext("That pull has been lost. Start it again."))
    if pull.error is not None:
        return input_problem(request, pull.error)
    with pull.lock:
        if pull.new_catalog_url is not None:
            return go_to(request, pull.new_catalog_url)
        if pull.result is not None:
            return _import_pulled(request, pull, *pull.result)
    return render(request, "start/_pulling.html", {"key": key, "pull": pull})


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
    return f"source:{catalog_id}:{hashlib.sha256(incoming.encode()).hexdigest()}"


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
    actor = signed_in(request)
    tools = counted(len(toolset.tools), "tool")
    summary = gettext("Pulled {tools} from {plain_url}.").format(tools=tools, plain_url=pull.plain_url)
    if pull.catalog_id:
        catalog = find_catalog(request, pull.catalog_id, Role.EDITOR)
        request.session[_pull_key(catalog.pk, compact(as_it_is(toolset)))] = [pull.plain_url, pull.arguments]
        return imports.show_plan(request, catalog, toolset, [summary, *notices])
    catalog = catalogs.create_catalog(toolset.server or gettext("Pulled tools"), toolset, actor)
    catalogs.set_source(actor, catalog, pull.plain_url, pull.arguments)
    pull.new_catalog_url, pull.result = catalog.get_absolute_url(), None
    return show_imported(request, catalog, summary, notices)


def _run(pull: Pull, remote: "Remote", language: str) -> None:
    """The job itself. A failure is recorded for the page, and raised again so that the registry logs it."""
    from editor.mcp import pulling

    def record_count(count: int) -> None:
        pull.count = count

    activate(language)
    try:
        pull.result = pulling.pull(remote, progress=record_count)
    except InputError as error:
        pull.error = str(error)
        raise
    except Exception as error:
        # Only the type is shown, because the message might quote a credential.
        pull.error = gettext("The pull failed unexpectedly ({name}).").format(name=type(error).__name__)
        raise
