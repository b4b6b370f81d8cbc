"""Adding, copying, ordering and deleting tools."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from editor.core.i18n import gettext
from editor.core.text.quoting import shortened
from editor.core.tool import Tool
from editor.services import tools
from editor.views.common.lookups import find_catalog, find_entry, posted_number, signed_in


@require_POST
def create(request: HttpRequest, catalog_id: int) -> HttpResponse:
    return redirect(
        tools.append_tools(signed_in(request), find_catalog(request, catalog_id, "editor"), [tools.BLANK_TOOL])[0]
    )


@require_POST
def duplicate(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    return redirect(tools.duplicate_tool(signed_in(request), find_entry(request, catalog_id, entry_id, "editor")))


@require_POST
def move(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """`after` is the id of the tool to follow, or 0 to go first."""
    entry = find_entry(request, catalog_id, entry_id, "editor")
    after_id = posted_number(request, "after")
    tools.move_tool(signed_in(request), entry, find_entry(request, catalog_id, after_id) if after_id else None)
    return redirect(entry) if request.POST.get("then") == "open" else HttpResponse(status=204)


@require_POST
def delete(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, "editor")
    tools.set_deleted(signed_in(request), entry, True)
    name = shortened(Tool(entry.head().raw).name) or gettext("(unnamed)")
    messages.success(
        request,
        gettext("Deleted {name}.").format(name=name),
        extra_tags=reverse("tool-restore", args=[catalog_id, entry_id]),
    )
    others = entry.catalog.entries.filter(deleted_at=None)
    return redirect(others.filter(position__gt=entry.position).first() or others.last() or entry.catalog)


@require_POST
def restore(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, "editor")
    tools.set_deleted(signed_in(request), entry, False)
    return redirect(entry)
