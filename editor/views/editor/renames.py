"""Following a rename: the offers, the diff of one, and taking or declining it."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from editor.forms.base import cleaned
from editor.forms.editor import RenameForm
from editor.forms.hints import BulkFixForm
from editor.models.choices import Role
from editor.services.draft import batches, renames
from editor.views.common.lookups import find_entry, signed_in
from editor.views.hints.bulk_fixes import apply_and_report


@require_http_methods(["GET", "POST"])
def offers(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """A tool's offers, for its open editor. A POST declines one first."""
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    if request.method == "POST":
        renames.decline(signed_in(request), entry, **cleaned(RenameForm(request.GET)))
    return render(request, "editor/_rename_offers.html", {"entry": entry, "rename_offers": renames.offers_for(entry)})


@require_http_methods(["GET", "POST"])
def mentions(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """A GET shows the changes. A POST makes those that were left ticked, and declines the rest."""
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    rename = cleaned(RenameForm(request.GET))
    offer = renames.offer_for(entry, **rename)
    if request.method == "GET":
        return render(request, "editor/mentions.html", {"catalog": entry.catalog, "entry": entry, "offer": offer})
    steps = batches.chosen_steps(offer.steps, set(cleaned(BulkFixForm(request.POST))["step"]))
    with transaction.atomic():
        # Updating every mention ends the offer by itself. It is not declined then, so that Undo brings it back.
        if len(steps) < len(offer.steps) or offer.is_reused:
            renames.decline(signed_in(request), entry, **rename)
        if steps:
            apply_and_report(request, entry.catalog, steps)
    return redirect(entry)
