"""Adding, copying, ordering and deleting tools."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from editor.core.i18n import gettext
from editor.core.text.quoting import shortened
from editor.core.tool import Tool
from editor.forms.base import cleaned
from editor.forms.tools import MoveToolForm
from editor.models import Entry
from editor.models.choices import Role
from editor.services.draft import tools
from editor.views.common.lookups import find_catalog, find_entry, signed_in


@require_POST
def create(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    entries = tools.append_tools(signed_in(request), catalog, [tools.BLANK_TOOL])
    return redirect(entries[0])


@require_POST
def duplicate(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    return redirect(tools.duplicate_tool(signed_in(request), entry))


@require_POST
def move(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    posted = cleaned(MoveToolForm(request.POST))
    after = find_entry(request, catalog_id, posted["after"]) if posted["after"] else None
    tools.move_tool(signed_in(request), entry, after)
    if posted["then"] == "open":
        return redirect(entry)
    return HttpResponse(status=204)


@require_POST
def delete(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Goes on to the next tool, or else the last one, or else the empty catalog."""
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    delete_with_undo(request, entry)
    others = entry.catalog.entries.filter(deleted_at=None)
    return redirect(others.filter(position__gt=entry.position).first() or others.last() or entry.catalog)


def delete_with_undo(request: HttpRequest, entry: Entry) -> None:
    tools.set_deleted(signed_in(request), entry, True)
    name = shortened(Tool(entry.head().raw).name) or gettext("(unnamed)")
    undo_url = reverse("tool-restore", args=[entry.catalog_id, entry.pk])
    messages.success(request, gettext("Deleted {name}.").format(name=name), extra_tags=undo_url)


@require_POST
def restore(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    tools.set_deleted(signed_in(request), entry, False)
    return redirect(entry)
