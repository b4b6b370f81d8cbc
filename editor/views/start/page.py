"""The start page, and making a catalog from pasted tools, from the sample or blank."""

from collections.abc import Collection

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from editor.core.errors import InputError
from editor.core.i18n import counted, gettext, number
from editor.core.parsing import Reading
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.forms.base import cleaned
from editor.forms.start import CreateCatalogForm, ImportCatalogForm
from editor.models import Catalog
from editor.services.access import owned_catalogs, visible_catalogs
from editor.services.draft import catalogs
from editor.services.draft.tools import BLANK_TOOL
from editor.services.listing.catalog_list import listed_catalogs
from editor.views.common.lookups import signed_in
from editor.views.common.responses import go_to, input_problem, is_from_htmx
from editor.views.start.picker import picker_context, show_picker


@require_safe
def start_page(request: HttpRequest) -> HttpResponse:
    return render(request, "start/page.html", _start_context(request))


@require_POST
def import_catalog(request: HttpRequest) -> HttpResponse:
    form = ImportCatalogForm(request.POST, request.FILES)
    posted = cleaned(form)
    try:
        reading = form.read_tools()
        if reading.api and form.needs_picking(reading):
            return _ask_to_pick(
                request, picker_context(reading, reading.api) | {"name": posted["name"]}, posted["text"]
            )
        unpicked = form.unpicked(reading)
        name = (
            posted["name"].strip()
            or reading.toolset.server
            or catalogs.unused_name(signed_in(request), gettext("Imported tools"))
        )
        catalog = catalogs.create_catalog(name, reading.toolset, signed_in(request), unpicked=unpicked)
    except InputError as error:
        if is_from_htmx(request):
            return input_problem(request, error)
        context = _start_context(request) | {"problem": error, "text": posted["text"], "name": posted["name"]}
        return render(request, "start/page.html", context, status=422)
    return show_imported(request, catalog, reading_summary(reading, unpicked), reading_notices(reading, unpicked))


def _ask_to_pick(request: HttpRequest, context: dict[str, object], pasted: str) -> HttpResponse:
    if is_from_htmx(request):
        return show_picker(request, context)
    return render(request, "start/page.html", _start_context(request) | context | {"text": pasted})


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    """Makes the sample catalog or a blank one, and opens its first tool."""
    actor = signed_in(request)
    if cleaned(CreateCatalogForm(request.POST))["from"] == "sample":
        catalog = catalogs.create_sample(actor)
    else:
        name = catalogs.unused_name(signed_in(request), gettext("Untitled catalog"))
        catalog = catalogs.create_catalog(name, Toolset([Tool(BLANK_TOOL)]), actor, imported=False)
    return redirect(catalog.entries.all()[0])


def show_imported(request: HttpRequest, catalog: Catalog, summary: str, notices: list[str]) -> HttpResponse:
    """Goes to a new catalog's page, which says what was imported."""
    messages.success(request, summary)
    for notice in notices:
        messages.warning(request, notice)
    return go_to(request, catalog.get_absolute_url())


def reading_notices(reading: Reading, unpicked: Collection[str]) -> list[str]:
    """An OpenAPI document's own notices were shown with its operations, and may be about unpicked ones."""
    if not (reading.api and reading.api.operations):
        return reading.notices
    left_out = gettext("Operations that were not picked: {count}. Import the document again to pick them.")
    return [left_out.format(count=number(len(unpicked)))] if unpicked else []


def reading_summary(reading: Reading, unpicked: Collection[str] = ()) -> str:
    tools = counted(len(reading.toolset.tools) - len(unpicked), "tool")
    return gettext("Read {tools} from {recognised}.").format(tools=tools, recognised=reading.recognised)


def _start_context(request: HttpRequest) -> dict[str, object]:
    user = signed_in(request)
    listed = visible_catalogs(user).filter(deleted_at=None).only("name", "updated_at").order_by("-updated_at")
    restorable = owned_catalogs(user).exclude(deleted_at=None).only("name").order_by("-deleted_at")
    return {"rows": listed_catalogs(list(listed)), "deleted": restorable}
