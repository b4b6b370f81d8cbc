"""A catalog's table of tools, and the list beside the editor. Each shows a stretch, so size costs little."""

import time
from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from editor.core.search import has_all, query_words
from editor.core.tokens import tool_tokens
from editor.models import Catalog
from editor.services.pending import Pending
from editor.services.snapshots import Snapshot, snapshot_of
from editor.views.common.lookups import find_catalog, number_in
from editor.views.common.tool_rows import ToolRow, tool_rows
from editor.views.hints.count import first_tally

_A_PAGE = 200
_A_STRETCH = 50


@require_safe
def catalog_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """`q` filters, `sort` names a column (after a minus, descending), and `open` goes to the first match."""
    catalog = find_catalog(request, catalog_id)
    pending, words, sort = Pending(catalog), query_words(request.GET.get("q", "")), request.GET.get("sort", "")
    snapshot = pending.snapshot
    rows = tool_rows(catalog, snapshot)
    if words:
        rows = [row for row in rows if has_all(f"{row.tool.name} {row.tool.prose.first_sentence}", words)]
    keys: dict[str, Callable[[ToolRow], Any]] = {
        "name": lambda row: row.tool.name.casefold(),
        "state": lambda row: pending.state_of(row.id),
        "tokens": lambda row: tool_tokens(row.tool),
        "hints": lambda row: row.hints.open,
    }
    if key := keys.get(sort.removeprefix("-")):
        rows.sort(key=key, reverse=sort.startswith("-"))
    if rows and "open" in request.GET:
        return redirect(next((row for row in rows if has_all(row.tool.name, words)), rows[0]).url)
    page = Paginator(rows, _A_PAGE).get_page(request.GET.get("page"))
    context = {
        "catalog": catalog,
        "tab": "tools",
        "page": page,
        "rows": [(row, row.hints, pending.state_of(row.id)) for row in page],
        "sort": sort if key else "",
        "is_in_order": not (key or words),
        "row_before": rows[page.start_index() - 2].id if page.has_previous() else 0,
        "tally": first_tally(snapshot, time.monotonic()),
    }
    return render(request, "tools/table.html", context)


@require_safe
def side_list(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """The names that match `q`, `before` or `after` a place among them; or those around `tool`."""
    catalog, own_id = find_catalog(request, catalog_id), number_in(request.GET.get("tool", "")) or 0
    snapshot, words = snapshot_of(catalog), query_words(request.GET.get("q", ""))
    ids = [key for key, tool in snapshot.tools.items() if has_all(tool.name, words)] if words else snapshot.ids
    if "open" in request.GET:
        return redirect("tool", catalog_id, ids[0] if ids and words else own_id)
    if (end := number_in(request.GET.get("before", ""))) is not None:
        context = _stretch(catalog, snapshot, ids, max(0, end - _A_STRETCH), end) | {"more_from": None}
    elif (start := number_in(request.GET.get("after", ""))) is not None:
        context = _stretch(catalog, snapshot, ids, start, start + _A_STRETCH) | {"more_up_to": None}
    else:
        context = _stretch(catalog, snapshot, ids, 0, _A_STRETCH) if words else around(catalog, snapshot, own_id)
    return render(request, "editor/_tool_list.html", context | {"query": request.GET.get("q", "")})


def around(catalog: Catalog, snapshot: Snapshot, own_id: int) -> dict[str, Any]:
    place = snapshot.ids.index(own_id) if own_id in snapshot.heads else 0
    start = max(0, min(place - _A_STRETCH // 2, len(snapshot.ids) - _A_STRETCH))
    return _stretch(catalog, snapshot, snapshot.ids, start, start + _A_STRETCH) | {"own_id": own_id}


def _stretch(catalog: Catalog, snapshot: Snapshot, ids: list[int], start: int, end: int) -> dict[str, Any]:
    return {
        "catalog": catalog,
        "listed": tool_rows(catalog, snapshot, ids[start:end]),
        "more_up_to": start,
        "more_from": end if end < len(ids) else None,
    }
