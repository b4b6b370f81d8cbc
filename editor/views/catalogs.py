"""A catalog's own pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from editor.core.jsontext import compact
from editor.core.tool import Tool
from editor.core.wording import shortened
from editor.services import catalogs
from editor.services.snapshots import head_revisions, snapshot_of
from editor.views.autosave import answer_save, new_page_token, posted_base
from editor.views.listing import count_hints, tool_rows
from editor.views.lookups import find_catalog


@require_safe
def catalog_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    rows = tool_rows(catalog, snapshot_of(catalog))
    hints = count_hints(finding for row in rows for finding in row.findings)
    return render(request, "catalog/page.html", {"catalog": catalog, "rows": rows, "hints": hints, "tab": "tools"})


@require_safe
def settings_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    deleted = head_revisions(catalog).exclude(entry__deleted_at=None).order_by("-entry__deleted_at")
    context = {
        "catalog": catalog,
        "tab": "settings",
        "base": compact(catalogs.details_of(catalog)),
        "page": new_page_token(),
        "deleted": [(revision.entry_id, Tool(revision.raw)) for revision in deleted],
    }
    return render(request, "catalog/settings.html", context)


@require_POST
def save_details(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    typed = {field: text for field in catalogs.DETAILS if (text := request.POST.get(field)) is not None}
    return answer_save(request, lambda origin: catalogs.save_details(catalog, typed, posted_base(request), origin))


@require_POST
def delete(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    catalogs.set_deleted(catalog, True)
    undo = reverse("catalog-restore", args=[catalog.pk])
    messages.success(request, f"Deleted {shortened(str(catalog))}.", extra_tags=undo)
    return redirect("start")


@require_POST
def restore(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, deleted_too=True)
    catalogs.set_deleted(catalog, False)
    return redirect(catalog)
