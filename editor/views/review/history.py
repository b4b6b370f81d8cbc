"""A catalog's history and releases, and one tool's revisions."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.diff.catalogs import tool_diff
from editor.core.formats.registry import FORMATS
from editor.core.i18n import gettext
from editor.core.tool import Tool
from editor.services import releases, tools
from editor.services.history import history_of
from editor.services.snapshots import snapshot_of
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import find_catalog, find_entry, number_in, posted_number, signed_in
from editor.views.review.threads import shown_threads


@require_safe
def history_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    page = Paginator(history_of(catalog), 100).get_page(request.GET.get("page"))
    return render(request, "review/history.html", {"catalog": catalog, "tab": "history", "page": page})


@require_safe
def tool_history(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Compares revision `from` with revision `to`; by default, the latest run of saves. Revision 0 is no tool."""
    entry = find_entry(request, catalog_id, entry_id)
    catalog, moments = entry.catalog, history_of(entry.catalog, entry)
    latest = next((moment.first - 1 for moment in moments if moment.first), 0)
    numbers = [_number(request, name, default) for name, default in (("from", latest), ("to", entry.head_number))]
    old, new = (Tool(get_object_or_404(entry.revisions, number=number).raw) if number else None for number in numbers)
    snapshot = snapshot_of(catalog)
    before, after = (snapshot.with_draft(entry.pk, tool) if tool else snapshot.toolset for tool in (old, new))
    context = {
        "catalog": catalog,
        "tab": "history",
        "entry": entry,
        "name": Tool(entry.head().raw).name,
        "moments": moments,
        "numbers": numbers,
        "diff": tool_diff(old, before, new, after) if old or new else None,
        "threads": shown_threads(catalog, catalog.threads.filter(entry=entry)).get(entry.pk, []),
    }
    return render(request, "review/tool_history.html", context)


@require_POST
def restore(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, "editor")
    number = get_object_or_404(entry.revisions, number=posted_number(request, "number")).number
    tools.restore_revision(signed_in(request), entry, number)
    messages.success(request, gettext("Restored revision {number}.").format(number=number))
    return redirect(entry)


@require_safe
def releases_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    page = Paginator(catalog.releases.select_related("author").defer("manifest", "revisions"), 30).get_page(
        request.GET.get("page")
    )
    context = {
        "catalog": catalog,
        "tab": "releases",
        "page": page,
        "releases": [(release, releases.release_as_json(release)) for release in page],
        "formats": FORMATS.values(),
        "latest_url": absolute(request, reverse("api-release", args=[catalog_id, "latest", "mcp"])),
    }
    return render(request, "review/releases.html", context)


def _number(request: HttpRequest, name: str, default: int) -> int:
    number = number_in(request.GET.get(name, ""))
    return default if number is None else number
