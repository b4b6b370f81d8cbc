"""The JSON API. docs/api.md is its contract."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from editor.core import limits
from editor.core.errors import InputError
from editor.core.formats.export import Export, Format
from editor.core.formats.registry import FORMATS
from editor.core.parsing import read_bytes
from editor.models import Catalog
from editor.services import accounts, imports, releases, reviews
from editor.services.access import open_catalog, visible_catalogs
from editor.services.saving import writing
from editor.services.snapshots import snapshot_of
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import signed_in
from editor.views.export.downloads import attachment

View = Callable[..., HttpResponse]


def endpoint(view: View) -> View:
    """Passes the caller to the view. A session may only read, so a forged request can do nothing."""

    @csrf_exempt
    @login_not_required
    @wraps(view)
    def authenticated(request: HttpRequest, **route: Any) -> HttpResponse:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        user = signed_in(request) if request.method in ("GET", "HEAD") else None
        if settings.TEAM and scheme.lower() == "bearer":
            user = accounts.token_holder(secret.strip())
        try:
            return view(request, user, **route)
        except Http404:
            if user or not settings.TEAM:
                raise
        error = "Send a valid token as `Authorization: Bearer TOKEN`."
        return JsonResponse({"error": error}, status=401, headers={"WWW-Authenticate": "Bearer"})

    return authenticated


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
    made = catalog.releases.select_related("author").defer("manifest", "revisions")
    return JsonResponse({"releases": [releases.release_as_json(release) for release in made]})


@endpoint
@require_safe
def release(request: HttpRequest, user: User | None, catalog_id: int, number: str, format_id: str) -> HttpResponse:
    public = Catalog.objects.filter(pk=catalog_id, releases_are_public=True, deleted_at=None).first()
    catalog = public or open_catalog(user, catalog_id)[0]
    found = get_object_or_404(
        catalog.releases.all()[:1] if number == "latest" else catalog.releases.filter(number=number)
    )
    export = releases.export_release(found, _format(format_id), _flag(request, "strict"))
    return _exported(request, export, _format(format_id), catalog, str(found.number))


@endpoint
@require_safe
def draft(request: HttpRequest, user: User | None, catalog_id: int, format_id: str) -> HttpResponse:
    catalog, _ = open_catalog(user, catalog_id)
    export = _format(format_id).export(snapshot_of(catalog).toolset, _flag(request, "strict"))
    return _exported(request, export, _format(format_id), catalog, "draft")


@endpoint
@require_POST
def propose(request: HttpRequest, user: User | None, catalog_id: int) -> HttpResponse:
    """Merges the body into the draft, as an import does. It reaches a release only through review."""
    catalog, _ = open_catalog(user, catalog_id, "editor")
    reading, on_conflict = read_bytes(request.read(limits.MAX_FILE_BYTES + 1)), request.GET.get("conflicts", "refuse")
    if on_conflict not in ("refuse", "keep", "take"):
        raise InputError("conflicts must be refuse, keep or take.")
    with writing(user, catalog):
        plan = imports.plan_import(catalog, reading.toolset)
        conflicts = [{"tool": name, "pointer": at} for name, at in plan.conflicts]
        if conflicts and on_conflict == "refuse":
            return JsonResponse({"error": "Both sides changed these fields.", "conflicts": conflicts}, status=409)
        chosen = plan.automatic_choices(take_conflicts=on_conflict == "take", delete_absent=_flag(request, "delete"))
        imports.apply_import(user, catalog, reading.toolset, plan.digest, chosen)
        reviews.request_review(user, catalog, request.GET.getlist("reviewer"))
    answer = {
        "added": [match.incoming.name for match in plan.added if match.key in chosen],
        "changed": [match.incoming.name for match in plan.changed if any(key in chosen for key, _ in match.choices)],
        "deleted": [tool.name for entry, tool in plan.absent if f"delete.{entry.pk}" in chosen],
        "conflicts": conflicts,
        "notices": reading.notices,
    }
    return JsonResponse({**answer, "review": absolute(request, reverse("review", args=[catalog_id]))})


def _format(format_id: str) -> Format:
    if format_id not in FORMATS:
        raise Http404
    return FORMATS[format_id]


def _flag(request: HttpRequest, name: str) -> bool:
    return request.GET.get(name) in ("1", "true")


def _exported(request: HttpRequest, export: Export, format: Format, catalog: Catalog, version: str) -> HttpResponse:
    if export.refusals:
        refusals = [{"index": index, "message": hint.message.text()} for index, hint in export.refusals]
        return JsonResponse({"error": f"{format.title} would refuse this catalog.", "refusals": refusals}, status=422)
    response = attachment(export.text, format, catalog.server_name or catalog.name, version)
    response["ETag"] = f'"{hashlib.sha256(response.content).hexdigest()}"'
    response["Cache-Control"], response["Toolbrief-Release"] = "private, no-cache", version
    return get_conditional_response(request, etag=response["ETag"], response=response) or response
