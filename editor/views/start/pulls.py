"""Pulling from a URL in the browser. The pull runs on its own thread, and its page asks how it is going."""

import secrets
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import activate
from django.views.decorators.http import require_POST

from editor.core.errors import InputError
from editor.core.i18n import active_language, counted, gettext
from editor.core.text.secrets import looks_secret
from editor.core.toolset import Toolset
from editor.models import AllowedHost
from editor.services import catalogs
from editor.services.jobs import JobRegistry, request_credentials
from editor.views.common.lookups import find_catalog, posted_number, signed_in
from editor.views.common.responses import input_problem
from editor.views.start.page import show_imported
from editor.views.tools.imports import show_plan

if TYPE_CHECKING:
    from editor.mcp.remote import Remote


@dataclass
class Pull:
    """Lives in memory only, and holds no credential once it has ended."""

    user: object
    catalog_id: int | None
    plain_url: str
    count: int | None = None
    outcome: tuple[Toolset, list[str]] | str | None = None


_pulls: JobRegistry[str, Pull] = JobRegistry(most_at_once=8)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    # Imported here because the SDK is slow to load, and most runs of the editor never need it.
    from editor.mcp.remote import Remote, header_from

    catalog = (
        find_catalog(request, posted_number(request, "catalog"), "editor") if request.POST.get("catalog") else None
    )
    try:
        headers = dict(header_from(line) for line in request.POST.getlist("header") if line.strip())
        allowed = set(AllowedHost.objects.values_list("name", flat=True)) if settings.TEAM else None
        remote = Remote(request.POST.get("url", ""), headers, allowed)
    except InputError as error:
        return input_problem(request, error)
    url, key = remote.url, secrets.token_hex(16)
    plain_url = f"{url.scheme}://{remote.label}{'/' if looks_secret(url.path) else url.path}"
    credentials = request_credentials(str(url), headers)
    pull = Pull(signed_in(request), catalog.pk if catalog else None, plain_url)
    if not _pulls.add(key, pull):
        return input_problem(request, gettext("Too many pulls are running. Try again in half a minute."))
    _pulls.start(key, partial(_run, pull, remote, active_language()), f"Pull from {plain_url}", credentials)
    return render(request, "start/_pulling.html", {"key": key, "pull": pull})


@require_POST
def progress(request: HttpRequest) -> HttpResponse:
    pull = _pulls.get(key := request.POST.get("pull", ""))
    if pull is None or pull.user != signed_in(request):
        return input_problem(request, gettext("That pull has been lost. Start it again."))
    if pull.outcome is None:
        return render(request, "start/_pulling.html", {"key": key, "pull": pull})
    _pulls.forget(key)
    if isinstance(pull.outcome, str):
        return input_problem(request, pull.outcome)
    toolset, notices = pull.outcome
    summary = gettext("Pulled {tools} from {plain_url}.").format(
        tools=counted(len(toolset.tools), "tool"), plain_url=pull.plain_url
    )
    if pull.catalog_id:
        catalog = find_catalog(request, pull.catalog_id, "editor")
        catalogs.set_source(signed_in(request), catalog, pull.plain_url)
        return show_plan(request, catalog, toolset, [summary, *notices])
    catalog = catalogs.create_catalog(toolset.server or gettext("Pulled tools"), toolset, signed_in(request))
    catalogs.set_source(signed_in(request), catalog, pull.plain_url)
    return show_imported(request, catalog, summary, notices)


def _run(pull: Pull, remote: "Remote", language: str) -> None:
    from editor.mcp import pulling

    activate(language)
    try:
        pull.outcome = pulling.pull(remote, progress=lambda count: setattr(pull, "count", count))
    except InputError as error:
        pull.outcome = str(error)
        raise  # The registry logs it.
    except Exception as error:  # The page must hear of it, and the message might quote a credential.
        pull.outcome = gettext("The pull failed unexpectedly ({name}).").format(name=type(error).__name__)
        raise
