"""The start page, and the ways to begin a catalog."""

import time
from pathlib import PurePath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from editor.core.errors import InputError, located
from editor.core.i18n import counted, gettext
from editor.core.parsing import Reading, read_bytes, read_text
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog
from editor.services import catalogs
from editor.services.access import visible_catalogs
from editor.services.pending import Pending
from editor.services.tools import BLANK_TOOL
from editor.views.common.lookups import posted_bytes, signed_in, typed
from editor.views.common.responses import go_to, input_problem, is_from_htmx
from editor.views.hints.count import first_tally


@require_safe
def start_page(request: HttpRequest) -> HttpResponse:
    return render(request, "start/page.html", _start_context(request))


@require_POST
def import_catalog(request: HttpRequest) -> HttpResponse:
    try:
        reading = posted_reading(request)
        name = typed(request, "name").strip() or reading.toolset.server or _unused(request, gettext("Imported tools"))
        catalog = catalogs.create_catalog(name, reading.toolset, signed_in(request))
    except InputError as error:
        if is_from_htmx(request):
            return input_problem(request, error)
        context = {
            **_start_context(request),
            "problem": error,
            "text": typed(request, "text"),
            "name": typed(request, "name"),
        }
        return render(request, "start/page.html", context, status=422)
    return show_imported(request, catalog, reading_summary(reading), reading.notices)


def show_imported(request: HttpRequest, catalog: Catalog, summary: str, notices: list[str]) -> HttpResponse:
    messages.success(request, summary)
    for notice in notices:
        messages.warning(request, notice)
    return go_to(request, catalog.get_absolute_url())


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    if request.POST.get("from") == "sample":
        catalog = catalogs.create_sample(signed_in(request))
    else:
        catalog = catalogs.create_catalog(
            _unused(request, gettext("Untitled catalog")),
            Toolset([Tool(BLANK_TOOL)]),
            signed_in(request),
            imported=False,
        )
    return redirect(catalog.entries.all()[0])


def reading_summary(reading: Reading) -> str:
    return gettext("Read {tools} from {recognised}.").format(
        tools=counted(len(reading.toolset.tools), "tool"), recognised=reading.recognised
    )


def posted_reading(request: HttpRequest) -> Reading:
    if upload := request.FILES.get("file"):
        with located(upload.name):
            return read_bytes(posted_bytes(request), PurePath(upload.name or "").stem)
    return read_text(typed(request, "text"))


def _unused(request: HttpRequest, name: str) -> str:
    taken = set(visible_catalogs(signed_in(request)).filter(name__startswith=name).values_list("name", flat=True))
    return next(each for each in (name, *(f"{name} {n + 2}" for n in range(len(taken)))) if each not in taken)


def _start_context(request: HttpRequest) -> dict[str, object]:
    rows, visible, began = [], visible_catalogs(signed_in(request)), time.monotonic()
    for catalog in visible.filter(deleted_at=None).order_by("-updated_at"):
        pending = Pending(catalog)
        rows.append({"catalog": catalog, "tally": first_tally(pending.snapshot, began), "pending": pending})
    return {"rows": rows, "deleted": visible.exclude(deleted_at=None).order_by("-deleted_at")}
