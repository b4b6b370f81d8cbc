"""A catalog's releases: the list, one release with its diff, its downloads, and restoring it."""

import json
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from editor.core.formats.registry import FORMATS
from editor.core.i18n import gettext
from editor.forms.base import cleaned
from editor.forms.releases import CompareForm, RestoreReleaseForm
from editor.models import Catalog, ChangeKind, Release, Role
from editor.models.labels import shown_name
from editor.services.access import may
from editor.services.draft.snapshots import snapshot_of
from editor.services.releasing.comparing import Difference, differences, unreleased_among
from editor.services.releasing.contents import draft_contents, no_contents, release_contents
from editor.services.releasing.releases import export_release
from editor.services.releasing.restoring import restore_release
from editor.services.saving import StaleError
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import current_role, find_catalog, signed_in
from editor.views.export.downloads import export_download, find_format

_RELEASES_PER_PAGE = 30
_MAX_NAMES_LISTED = 30
_DIFFERENCES_PER_PAGE = 150
# When more tools than this are added or removed, each one's full text is folded away.
_MAX_WHOLE_TOOLS = 3


@require_safe
def releases_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    releases = catalog.releases.select_related("author").defer(*Release.LARGE_FIELDS)
    page = Paginator(releases, _RELEASES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "catalog": catalog,
        "page": page,
        "releases": [(release, _changes_by_kind(release)) for release in page],
        "formats": FORMATS.values(),
        "latest_url": absolute(request, reverse("api-release", args=[catalog_id, "latest", "mcp"])),
    }
    return render(request, "review/releases.html", context)


@require_safe
def release_page(request: HttpRequest, catalog_id: int, number: int) -> HttpResponse:
    """Shows what the release changed or, with `?from=`, how it differs from any other."""
    catalog = find_catalog(request, catalog_id)
    release = get_object_or_404(catalog.releases, number=number)
    since = cleaned(CompareForm(request.GET))["from"] or number - 1
    loaded = snapshot_of(catalog).by_digest
    old = release_contents(get_object_or_404(catalog.releases, number=since), loaded) if since else no_contents()
    context = _differences_context(request, differences(old, release_contents(release, loaded))) | {
        "catalog": catalog,
        "release": release,
        "since": since,
        "may_restore": may(current_role(request), Role.EDITOR),
        "others": catalog.releases.exclude(number=number).values_list("number", flat=True),
        "formats": FORMATS.values(),
    }
    return render(request, "review/release.html", context)


@require_safe
def download(request: HttpRequest, catalog_id: int, number: int, format_id: str) -> HttpResponse:
    """The exported file or, if the format refuses the release, a page with the reasons."""
    catalog = find_catalog(request, catalog_id)
    release = get_object_or_404(catalog.releases, number=number)
    format = find_format(format_id)
    export = export_release(release, format)
    if not export.refusals:
        return export_download(export, format, catalog, str(number))
    tools = list(release_contents(release).tools.items())
    refusals = []
    for index, hint in export.refusals:
        # A refusal without an index is about the whole catalog.
        key, tool = (None, None) if index is None else tools[index]
        refusals.append((key, tool, hint))
    context = {
        "catalog": catalog,
        "release": release,
        "format": format,
        "formats": FORMATS.values(),
        "refusals": refusals,
    }
    return render(request, "review/release_refused.html", context, status=422)


@require_http_methods(["GET", "HEAD", "POST"])
def restore(request: HttpRequest, catalog_id: int, number: int) -> HttpResponse:
    """Shows what restoring would change in the draft, and does it once that is confirmed."""
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    release = get_object_or_404(catalog.releases, number=number)
    if request.method != "POST":
        return _restore_page(request, catalog, release)
    try:
        restore_release(signed_in(request), catalog, release, cleaned(RestoreReleaseForm(request.POST))["digest"])
    except StaleError as problem:
        return _restore_page(request, find_catalog(request, catalog_id), release, problem)
    messages.success(request, gettext("Restored release {number} into the draft.").format(number=number))
    return redirect("review", catalog_id)


def _restore_page(
    request: HttpRequest, catalog: Catalog, release: Release, problem: StaleError | None = None
) -> HttpResponse:
    snapshot = snapshot_of(catalog)
    draft = draft_contents(snapshot)
    latest = catalog.releases.all()[0]
    found = differences(draft, release_contents(release, snapshot.by_digest))
    unreleased = unreleased_among(found, release_contents(latest, snapshot.by_digest), draft)
    # What would be lost comes first.
    keys = {difference.key for difference in unreleased}
    found.sort(key=lambda difference: difference.key not in keys)
    context = _differences_context(request, found) | {
        "catalog": catalog,
        "release": release,
        "is_latest": release == latest,
        "digest": snapshot.digest,
        "unreleased_names": _listed([difference.name for difference in unreleased]),
        "unreleased_keys": keys if len(keys) < len(found) else set(),
        "problem": problem,
    }
    return render(request, "review/release_restore.html", context, status=409 if problem else 200)


def _differences_context(request: HttpRequest, found: list[Difference]) -> dict[str, Any]:
    """The context of review/_differences.html."""
    return {
        "page": Paginator(found, _DIFFERENCES_PER_PAGE).get_page(request.GET.get("page")),
        "folds_whole_tools": sum(difference.is_whole_tool for difference in found) > _MAX_WHOLE_TOOLS,
    }


def _changes_by_kind(release: Release) -> list[tuple[str, int, str]]:
    """Each kind of change in the release, with the number of tools that had it and their names."""
    changes = []
    for kind, names in json.loads(release.summary).items():
        # A first release lists the server's details as changed, though there was nothing before it.
        if names and (release.number > 1 or kind == ChangeKind.ADDED):
            changes.append((kind, len(names), _listed([shown_name(name) for name in names])))
    return changes


def _listed(names: list[str]) -> str:
    rest = ["…"] if len(names) > _MAX_NAMES_LISTED else []
    return ", ".join(names[:_MAX_NAMES_LISTED] + rest)
