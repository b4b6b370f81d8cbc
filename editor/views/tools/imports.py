"""Importing into an existing catalog. The user is shown a plan of the differences, and chooses which to apply."""

import html

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from editor.core.errors import InputError
from editor.core.formats.mcp import as_it_is
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact, to_utf8
from editor.core.parsing import read_text
from editor.core.toolset import Toolset
from editor.forms.base import cleaned
from editor.forms.start import ImportForm
from editor.forms.tools import ApplyImportForm
from editor.models import Catalog
from editor.models.choices import Role
from editor.services.importing import imports
from editor.services.importing.import_kinds import PULL, Kind, Provenance, recognise
from editor.services.importing.import_planning import plan_import
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import input_problem
from editor.views.start.page import reading_notices, reading_summary
from editor.views.start.picker import picker_context, show_picker


@require_http_methods(["GET", "POST"])
def import_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    if request.method == "GET":
        return render(request, "tools/import.html", {"catalog": catalog})
    form = ImportForm(request.POST, request.FILES)
    try:
        reading = form.read_tools()
        unpicked = form.unpicked(reading)
    except InputError as error:
        return input_problem(request, error)
    provenance = recognise(catalog, reading)
    if reading.api and form.needs_picking(reading):
        plan = plan_import(catalog, reading.toolset, provenance)
        return show_picker(request, picker_context(reading, reading.api, plan) | {"catalog": catalog})
    if reading.api:
        provenance = provenance._replace(unpicked=unpicked)
    reading = reading.without_text()
    notices = [reading_summary(reading, unpicked), *reading_notices(reading, unpicked)]
    return show_plan(request, catalog, reading.toolset, notices, provenance)


@require_POST
def plan_again(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """The plan for the same tools, once the user has said that they are of another kind."""
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    form = ApplyImportForm(request.POST)
    return show_plan(request, catalog, read_text(cleaned(form)["incoming"]).toolset, [], form.provenance())


@require_POST
def apply_import(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    form = ApplyImportForm(request.POST)
    posted = cleaned(form)
    incoming = read_text(posted["incoming"]).toolset
    provenance = form.provenance()
    try:
        imports.apply_once(signed_in(request), catalog, incoming, posted["digest"], form.chosen_keys(), provenance)
    except InputError as error:
        # The catalog may have changed since the plan was shown, so it is read again for a new plan.
        context = _plan_context(find_catalog(request, catalog_id), incoming, [str(error)], provenance)
        return _with_tools(render(request, "tools/import.html", context, status=409), incoming)
    messages.success(request, gettext("Imported."))
    return redirect(catalog)


def show_plan(
    request: HttpRequest, catalog: Catalog, incoming: Toolset, notices: list[str], provenance: Provenance = PULL
) -> HttpResponse:
    """Shows the plan as the import page's last step, whichever of its forms was sent."""
    response = render(request, "tools/_import_plan.html", _plan_context(catalog, incoming, notices, provenance))
    response.headers["HX-Retarget"] = "#import"
    return _with_tools(response, incoming)


def _with_tools(plan: HttpResponse, incoming: Toolset) -> HttpResponse:
    """Fills in the field that posts the tools back. A template would copy them several times, as wide characters."""
    value = to_utf8(compact(as_it_is(incoming)))
    for character in "&<>\"'":
        value = value.replace(character.encode(), html.escape(character).encode())
    plan.content = plan.content.replace(b'name="incoming" value=""', b'name="incoming" value="%s"' % value, 1)
    return plan


def _plan_context(catalog: Catalog, incoming: Toolset, notices: list[str], provenance: Provenance) -> dict[str, object]:
    return {
        "catalog": catalog,
        "plan": plan_import(catalog, incoming, provenance),
        "notices": notices,
        "provenance": provenance,
        "kinds": Kind.choices,
    }
