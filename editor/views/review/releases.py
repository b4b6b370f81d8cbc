"""The list of a catalog's releases."""

import json

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from editor.core.formats.registry import FORMATS
from editor.models import Release
from editor.models.labels import shown_name
from editor.services.releases import release_as_json
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import find_catalog

_RELEASES_PER_PAGE = 30
_MOST_NAMES_LISTED = 30


@require_safe
def releases_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    releases = catalog.releases.select_related("author").defer("manifest", "revisions")
    page = Paginator(releases, _RELEASES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "catalog": catalog,
        "page": page,
        "releases": [(release, release_as_json(release), _changes_by_kind(release)) for release in page],
        "formats": FORMATS.values(),
        "latest_url": absolute(request, reverse("api-release", args=[catalog_id, "latest", "mcp"])),
    }
    return render(request, "review/releases.html", context)


def _changes_by_kind(release: Release) -> list[tuple[str, int, str]]:
    """Each kind of change in the release, with the number of tools that had it and their names."""
    changes = []
    for kind, names in json.loads(release.summary).items():
        if not names:
            continue
        listed = [shown_name(name) for name in names[:_MOST_NAMES_LISTED]]
        if len(names) > _MOST_NAMES_LISTED:
            listed.append("…")
        changes.append((kind, len(names), ", ".join(listed)))
    return changes
