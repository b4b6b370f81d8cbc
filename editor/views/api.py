"""The JSON API. docs/api.md is its contract."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from editor.core import limits
from editor.core.errors import InputError
from editor.core.formats.export import Export, Format
from editor.core.formats.mcp import as_it_is
from editor.core.formats.registry import FORMATS
from editor.core.jsondoc.codec import pretty
from editor.core.parsing import read_bytes
from editor.models import Catalog, Release, Role
from editor.services.access import open_catalog, visible_catalogs
from editor.services.draft.snapshots import snapshot_of
from editor.services.importing import pushes
from editor.services.importing.import_kinds import Kind
from editor.services.people import accounts
from editor.services.releasing import releases
from editor.services.review import inbox
from editor.services.saving import writing
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import signed_in
from editor.views.export.downloads import export_download

View = Callable[..., HttpResponse]


class NotFoundError(Exception):
    """The caller may read the catalog, but it lacks what was asked for. Unlike Http404, this can say what."""


def endpoint(view: View) -> View:
    """Passes the caller to the view. In team mode, a 404 becomes a 401 for a caller who is not identified."""

    @csrf_exempt
    @login_not_required
    @wraps(view)
    def authenticated(request: HttpRequest, **route: Any) -> HttpResponse:
        user = _caller(request)
        try:
            return _with_json_405(request, view(request, user, **route))
        except NotFoundError as missing:
            return JsonResponse({"error": str(missing)}, status=404)
        except Http404:
            if user or not settings.TEAM:
                raise
        error = "Send a valid token as `Authorization: Bearer TOKEN`."
        return JsonResponse({"error": error}, status=401, headers={"WWW-Authenticate": "Bearer"})

    return authenticated


def _with_json_405(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Django's own answer to a wrong method has no body."""
    if not isinstance(response, HttpResponseNotAllowed):
        return response
    error = f"This address does not take {request.method}. It takes {response['Allow']}."
    return JsonResponse({"error": error}, status=405, headers={"Allow": response["Allow"]})


def _caller(request: HttpRequest) -> User | None:
    """A token's holder, or the session's user. A session may only read, so a forged request can do nothing."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if settings.TEAM and scheme.lower() == "bearer":
        return accounts.token_holder(secret.strip())
    if request.method in ("GET", "HEAD"):
        return signed_in(request)
    return None


@endpoint
@require_safe
def catalog_list(request: HttpRequest, user: User | None) -> HttpResponse:
    if settings.TEAM and not user:
        raise Http404
    catalogs = visible_catalogs(user).filter(deleted_at=None).order_by("pk")
    return JsonResponse({"catalogs": [{"id": catalog.pk, "name": catalog.name} for catalog in catalogs]})


@endpoint
@require_safe
def release_list(request: HttpRequest, user: User | None, catalog_id: int) -> HttpResponse:
    catalog, _ = open_catalog(user, catalog_id)
    found = catalog.releases.select_related("author").defer(*Release.LARGE_FIELDS)
    return JsonResponse({"releases": [releases.release_as_json(release) for release in found]})


@endpoint
@require_safe
def release(request: HttpRequest, user: User | None, catalog_id: int, number: str, format_id: str) -> HttpResponse:
    catalog = Catalog.objects.filter(pk=catalog_id, releases_are_public=True, deleted_at=None).first()
    if catalog is None:
        catalog, _ = open_catalog(user, catalog_id)
    format = _find_format(format_id)
    found = _find_release(catalog, number)
    export = releases.export_release(found, format, _flag(request, "strict"))
    return _export_response(request, export, format, catalog, str(found.number))


@endpoint
@require_safe
def draft(request: HttpRequest, user: User | None, catalog_id: int, format_id: str) -> HttpResponse:
    catalog, _ = open_catalog(user, catalog_id)
    format = _find_format(format_id)
    toolset = snapshot_of(catalog).toolset
    export = format.export(toolset, _flag(request, "strict"))
    if export.refusals and format.id == "mcp" and "handling=lenient" in request.headers.get("Prefer", ""):
        # The proxy leaves out unfinished tools itself, and tells its user which.
        export = Export(pretty(as_it_is(toolset), end="\n"), [], [])
    return _export_response(request, export, format, catalog, "draft")


@endpoint
@require_POST
def propose(request: HttpRequest, user: User | None, catalog_id: int) -> HttpResponse:
    """Merges the body into the draft, as an import does. It reaches a release only through review."""
    catalog, _ = open_catalog(user, catalog_id, Role.EDITOR)
    # One byte past the limit is enough to reject a larger body.
    reading = read_bytes(request.read(limits.MAX_FILE_BYTES + 1)).without_text()
    on_conflict = request.GET.get("conflicts", "refuse")
    if on_conflict not in ("refuse", "keep", "take"):
        raise InputError("conflicts must be refuse, keep or take.")
    if request.GET.get("from", Kind.SERVER) not in Kind.values:
        raise InputError("from must be server, part or copy.")
    kind = Kind(request.GET["from"]) if "from" in request.GET else None
    try:
        with writing(user, catalog):
            answer = pushes.push(user, catalog, reading, on_conflict, _flag(request, "delete"), kind)
            asked = inbox.request_review(user, catalog, request.GET.getlist("reviewer"))
    except pushes.PushRefusedError as error:
        return JsonResponse({"error": str(error), "conflicts": error.conflicts}, status=409)
    review_url = absolute(request, reverse("review", args=[catalog_id]))
    return JsonResponse(answer | {"notices": [*reading.notices, *asked.reasons], "review": review_url})


def _find_release(catalog: Catalog, number: str) -> Release:
    latest = catalog.releases.values_list("number", flat=True).first()
    if latest is None:
        raise NotFoundError("This catalog has no release yet.")
    found = catalog.releases.filter(number=latest if number == "latest" else int(number)).first()
    if found is None:
        raise NotFoundError(f"This catalog has no release {number}. Its latest is {latest}.")
    return found


def _find_format(format_id: str) -> Format:
    if format_id not in FORMATS:
        raise NotFoundError(f"There is no format `{format_id}`. The formats are {', '.join(FORMATS)}.")
    return FORMATS[format_id]


def _flag(request: HttpRequest, name: str) -> bool:
    return request.GET.get(name) in ("1", "true")


def _export_response(
    request: HttpRequest, export: Export, format: Format, catalog: Catalog, version: str
) -> HttpResponse:
    """The exported file, 304 if the caller has it already, or 422 with the format's refusals."""
    if export.refusals:
        refusals = [{"index": index, "message": hint.message.text()} for index, hint in export.refusals]
        return JsonResponse({"error": f"{format.title} would refuse this catalog.", "refusals": refusals}, status=422)
    response = export_download(export, format, catalog, version)
    response["ETag"] = f'"{hashlib.sha256(response.content).hexdigest()}"'
    response["Cache-Control"] = "private, no-cache"
    response["Toolbrief-Release"] = version
    return get_conditional_response(request, etag=response["ETag"], response=response) or response
