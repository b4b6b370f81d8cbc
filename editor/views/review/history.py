"""A catalog's history, and one tool's revisions."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from editor.core.diff.catalogs import ToolDiff, tool_diff
from editor.core.i18n import gettext
from editor.core.tool import Tool
from editor.forms.base import cleaned
from editor.forms.review import RestoreRevisionForm
from editor.models import Entry, Role
from editor.services.draft import tools
from editor.services.draft.snapshots import snapshot_of
from editor.services.review.history import history_of
from editor.views.common.lookups import find_catalog, find_entry, number_in, signed_in
from editor.views.review.threads import shown_threads

_LINES_PER_PAGE = 100
_BEFORE_FIRST_REVISION = 0


@require_safe
def history_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    page = Paginator(history_of(catalog), _LINES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "review/history.html", {"catalog": catalog, "page": page})


@require_safe
def tool_history(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Compares revision `from` with revision `to`. By default it shows what the latest run of saves changed."""
    entry = find_entry(request, catalog_id, entry_id)
    catalog = entry.catalog
    moments = history_of(catalog, entry)
    before_latest_saves = next((moment.first - 1 for moment in moments if moment.first), _BEFORE_FIRST_REVISION)
    old_number = _query_number(request, "from", before_latest_saves)
    new_number = _query_number(request, "to", entry.head_number)
    context = {
        "catalog": catalog,
        "entry": entry,
        "name": Tool(entry.head().raw).name,
        "moments": moments,
        "old_number": old_number,
        "new_number": new_number,
        "restorable": [number for number in (old_number, new_number) if _is_restorable(entry, number)],
        "diff": _revision_diff(entry, old_number, new_number),
        "threads": shown_threads(catalog, catalog.threads.filter(entry=entry)).get(entry.pk, []),
    }
    return render(request, "review/tool_history.html", context)


@require_POST
def restore(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    revision = get_object_or_404(entry.revisions, number=cleaned(RestoreRevisionForm(request.POST))["number"])
    tools.restore_revision(signed_in(request), entry, revision.number)
    messages.success(request, gettext("Restored revision {number}.").format(number=revision.number))
    return redirect(entry)


def _query_number(request: HttpRequest, name: str, default: int) -> int:
    number = number_in(request.GET.get(name, ""))
    return default if number is None else number


def _is_restorable(entry: Entry, number: int) -> bool:
    """The current revision can be restored only when the tool is deleted."""
    if number == _BEFORE_FIRST_REVISION:
        return False
    return number != entry.head_number or entry.deleted_at is not None


def _revision_diff(entry: Entry, old_number: int, new_number: int) -> ToolDiff | None:
    old = _tool_at(entry, old_number)
    new = _tool_at(entry, new_number)
    if old is None and new is None:
        return None
    snapshot = snapshot_of(entry.catalog)
    before = snapshot.with_draft(entry.pk, old) if old else snapshot.toolset
    after = snapshot.with_draft(entry.pk, new) if new else snapshot.toolset
    return tool_diff(old, before, new, after)


def _tool_at(entry: Entry, number: int) -> Tool | None:
    if number == _BEFORE_FIRST_REVISION:
        return None
    return Tool(get_object_or_404(entry.revisions, number=number).raw)
