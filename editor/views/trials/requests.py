"""A catalog's sample requests: listing, adding, importing and exporting them."""

import secrets
from collections.abc import Iterable

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from editor.core.errors import InputError
from editor.core.i18n import counted, gettext, number
from editor.core.siblings.ranking import ranked_siblings, ranker_of
from editor.core.text.quoting import shortened
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.core.trials.requests import as_csv, as_json, read_requests
from editor.forms.base import cleaned
from editor.forms.start import PasteForm
from editor.forms.trials import AddRequestForm, RemoveRequestForm
from editor.models.choices import Role
from editor.services.draft.snapshots import snapshot_of
from editor.services.trials import samples
from editor.views.common.lookups import find_catalog, find_entry, signed_in
from editor.views.common.responses import as_download, input_problem

_REQUESTS_PER_PAGE = 200
_MAX_UNCOVERED_LISTED = 200
_UNDOS_KEPT = 20


@require_safe
def requests_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Lists the requests, and the tools that none of them expects. `as` in the query downloads them instead."""
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    requests = samples.requests_of(catalog, snapshot.tools)
    if request.GET.get("as") == "json":
        return as_download(as_json(list(requests.values())), "application/json", "requests.json")
    if request.GET.get("as") == "csv":
        return as_download(as_csv(list(requests.values())), "text/csv", "requests.csv")

    covered = {sample.expect for sample in requests.values()}
    uncovered = {entry_id: tool for entry_id, tool in snapshot.tools.items() if tool.name not in covered}
    origins = dict(catalog.requests.values_list("pk", "origin"))
    rows = [(key, sample, origins.get(key, "")) for key, sample in requests.items()]
    context = {
        "catalog": catalog,
        "page": Paginator(rows, _REQUESTS_PER_PAGE).get_page(request.GET.get("page")),
        "uncovered_tools": list(uncovered.items())[:_MAX_UNCOVERED_LISTED],
        "uncovered_count": len(uncovered),
        "uncovered_pairs": _confusable_pairs(uncovered.values(), snapshot.toolset)[:_MAX_UNCOVERED_LISTED],
    }
    return render(request, "trials/requests.html", context)


@require_POST
def import_requests(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    try:
        text, notices = PasteForm(request.POST, request.FILES).text_and_notices()
        requests = read_requests(text, snapshot_of(catalog).toolset.names)
        changed = samples.import_requests(signed_in(request), catalog, requests)
    except InputError as error:
        return input_problem(request, error)
    messages.success(request, gettext("Read {requests}.").format(requests=counted(len(requests), "request")))
    if changed:
        message = gettext("Earlier requests that got another tool or other arguments: {count}.")
        _offer_undo(request, catalog_id, message.format(count=number(len(changed))), changed)
    for notice in notices:
        messages.warning(request, notice)
    return HttpResponseClientRedirect(reverse("trials", args=[catalog_id]))


@require_POST
def add_for_tool(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Adds a request that expects the tool which is open in the editor."""
    entry = find_entry(request, catalog_id, entry_id, Role.EDITOR)
    text = cleaned(AddRequestForm(request.POST))["text"].strip()
    samples.add_for_tool(signed_in(request), entry, text)
    return HttpResponse(status=204)


@require_POST
def remove(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    removed = samples.remove_request(signed_in(request), catalog, cleaned(RemoveRequestForm(request.POST))["request"])
    if removed:
        message = gettext("Removed “{request}”.").format(request=shortened(removed["text"]))
        _offer_undo(request, catalog_id, message, [removed])
    return redirect("requests", catalog_id)


@require_POST
def undo(request: HttpRequest, catalog_id: int, batch: str) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    undos = request.session.get(_undos_key(catalog_id), {})
    if batch not in undos:
        raise InputError(gettext("That can no longer be undone."))
    samples.restore_requests(signed_in(request), catalog, undos.pop(batch))
    request.session.modified = True
    return redirect("requests", catalog_id)


def _offer_undo(request: HttpRequest, catalog_id: int, message: str, before: list[samples.StoredRequest]) -> None:
    """Requests have no revisions, so the session keeps them as they were."""
    batch = secrets.token_hex(8)
    undos = request.session.get(_undos_key(catalog_id), {}) | {batch: before}
    request.session[_undos_key(catalog_id)] = dict(list(undos.items())[-_UNDOS_KEPT:])
    messages.success(request, message, extra_tags=reverse("requests-undo", args=[catalog_id, batch]))


def _undos_key(catalog_id: int) -> str:
    return f"request-undos:{catalog_id}"


def _confusable_pairs(tools: Iterable[Tool], toolset: Toolset) -> list[tuple[str, ...]]:
    """The name of each tool with that of its closest confusable sibling, in alphabetical order and without repeats."""
    pairs = set()
    for tool in tools:
        for name, chance in ranked_siblings(tool, toolset)[:1]:
            is_sure = chance >= ranker_of(toolset).weights.sure
            if toolset.settled.get(tool.name, {}).get(name, is_sure):
                pairs.add(tuple(sorted([tool.name, name])))
    return sorted(pairs)
