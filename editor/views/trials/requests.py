"""A catalog's sample requests: listing, adding, importing and exporting them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from editor.core.errors import InputError
from editor.core.i18n import counted, gettext
from editor.core.parsing.encodings import decode
from editor.core.siblings.overlap import overlaps_of
from editor.core.trials.requests import Request, as_csv, as_json, read_requests
from editor.services import samples
from editor.services.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog, find_entry, posted_bytes, posted_number, signed_in, typed
from editor.views.common.responses import as_download, input_problem

_MOST_GAPS = 200


@require_safe
def requests_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    requests = samples.requests_of(catalog, snapshot.tools)
    if (form := request.GET.get("as")) in ("json", "csv"):
        text, kind = (as_json, "application/json") if form == "json" else (as_csv, "text/csv")
        return as_download(text(list(requests.values())), kind, f"requests.{form}")
    covered = {sample.expect for sample in requests.values()}
    bare = {key: tool for key, tool in snapshot.tools.items() if tool.name not in covered}
    pairs = {
        tuple(sorted((tool.name, near.sibling.name)))
        for tool in bare.values()
        for near in overlaps_of(tool, snapshot.toolset)[:1]
    }
    context = {
        "catalog": catalog,
        "tab": "trials",
        "page": Paginator(list(requests.items()), 200).get_page(request.GET.get("page")),
        "bare": list(bare.items())[:_MOST_GAPS],
        "bare_count": len(bare),
        "pairs": sorted(pairs)[:_MOST_GAPS],
    }
    return render(request, "trials/requests.html", context)


@require_POST
def import_requests(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, "editor")
    try:
        text, notices = typed(request, "text"), list[str]()
        if request.FILES.get("file"):
            text, _, notices = decode(posted_bytes(request))
        requests = read_requests(text, snapshot_of(catalog).toolset.names)
        samples.add_requests(signed_in(request), catalog, requests)
    except InputError as error:
        return input_problem(request, error)
    for notice in notices:
        messages.warning(request, notice)
    messages.success(request, gettext("Read {requests}.").format(requests=counted(len(requests), "request")))
    return HttpResponseClientRedirect(reverse("trials", args=[catalog_id]))


@require_POST
def add_for_tool(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, "editor")
    samples.add_requests(signed_in(request), entry.catalog, [Request(typed(request, "text").strip(), None)], entry.pk)
    return HttpResponse(status=204)


@require_POST
def remove(request: HttpRequest, catalog_id: int) -> HttpResponse:
    samples.remove_request(
        signed_in(request), find_catalog(request, catalog_id, "editor"), posted_number(request, "request")
    )
    return redirect("requests", catalog_id)
