"""Clearing the changes to ship that a pull cannot clear: error messages, dropped tools and edits to shared code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from editor.core.i18n import gettext
from editor.forms.base import cleaned
from editor.forms.tools import TickOffErrorsForm
from editor.models import Role
from editor.services.source import shipping
from editor.services.source.source_patches import sharing_steps
from editor.views.common.lookups import find_catalog, find_entry, signed_in
from editor.views.export.source_code import current_patch
from editor.views.hints.bulk_fixes import show_or_apply
from editor.views.tools.actions import delete_with_undo


@require_POST
def tick_off_errors(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    shipping.tick_off_errors(signed_in(request), entry, cleaned(TickOffErrorsForm(request.POST))["digest"])
    messages.success(request, gettext("The error messages are ticked off."))
    return redirect("ship", catalog_id)


@require_POST
def delete_dropped(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Deletes a tool that the server has dropped."""
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    if not entry.deleted_at:
        delete_with_undo(request, entry)
    return redirect("ship", catalog_id)


@require_http_methods(["GET", "POST"])
def share_edits(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """An edit to code that several tools share can be written once all of them have it."""
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    steps = sharing_steps(catalog, current_patch(catalog))
    heading = gettext("Make the same edits in the tools that share the code")
    return show_or_apply(request, catalog, steps, {}, heading, reverse("ship", args=[catalog_id]))
