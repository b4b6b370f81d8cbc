"""What no pull can take off the list of changes to ship, and so a person does."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from editor.core.i18n import gettext
from editor.forms.base import cleaned
from editor.forms.tools import TickOffErrorsForm
from editor.models import Role
from editor.services import shipping
from editor.views.common.lookups import find_entry, signed_in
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
