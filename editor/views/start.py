"""The start page, and the ways to begin a catalog."""

from pathlib import PurePath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from editor.core import limits
from editor.core.errors import InputError
from editor.core.form.values import as_shown
from editor.core.reading import Reading, read_bytes
from editor.core.tool import Tool, Toolset
from editor.core.wording import counted
from editor.services import catalogs
from editor.services.access import visible_catalogs
from editor.services.pending import Pending
from editor.services.tools import BLANK_TOOL
from editor.views.listing import count_hints
from editor.views.lookups import signed_in
from editor.views.responses import go_to, input_problem


@require_safe
def start_page(request: HttpRequest) -> HttpResponse:
    return render(request, "start/page.html", _start_context(request))


@require_POST
def import_catalog(request: HttpRequest) -> HttpResponse:
    try:
        reading = posted_reading(request)
        catalog = catalogs.create_catalog(
            reading.toolset.server or "Imported tools", reading.toolset, signed_in(request)
        )
    except InputError as error:
        if request.headers.get("HX-Request"):
            return input_problem(request, error)
        context = {**_start_context(request), "problem": error, "text": request.POST.get("text", "")}
        return render(request, "start/page.html", context, status=422)
    messages.success(request, reading_summary(reading))
    for notice in reading.notices:
        messages.warning(request, notice)
    return go_to(request, catalog.get_absolute_url())


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    if request.POST.get("from") == "sample":
        catalog = catalogs.create_sample(signed_in(request))
    else:
        catalog = catalogs.create_catalog(
            "Untitled catalog", Toolset([Tool(BLANK_TOOL)]), signed_in(request), imported=False
        )
    return redirect(catalog.entries.all()[0])


def reading_summary(reading: Reading) -> str:
    return f"Read {counted(len(reading.toolset.tools), 'tool')} from {reading.recognised}."


def posted_reading(request: HttpRequest) -> Reading:
    if upload := request.FILES.get("file"):
        try:
            return read_bytes(upload.read(limits.MAX_FILE_BYTES + 1), PurePath(upload.name or "").stem)
        except InputError as error:
            raise InputError(f"{upload.name}: {error}") from None
    return read_bytes(as_shown(request.POST.get("text", "")).encode())


def _start_context(request: HttpRequest) -> dict[str, object]:
    rows, visible = [], visible_catalogs(signed_in(request))
    for catalog in visible.filter(deleted_at=None).order_by("-updated_at"):
        snapshot = (pending := Pending(catalog)).snapshot
        hints = count_hints(finding for findings in snapshot.findings for finding in findings)
        rows.append(
            {
                "catalog": catalog,
                "tools": len(snapshot.ids),
                "hints": hints,
                "tokens": snapshot.tokens,
                "pending": pending,
            }
        )
    return {"rows": rows, "deleted": visible.exclude(deleted_at=None).order_by("-deleted_at")}
