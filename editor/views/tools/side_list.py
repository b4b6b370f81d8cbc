"""The list of tools beside the editor. It loads a slice at a time, so that a large catalog costs little."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from editor.core.search import has_all, query_words
from editor.models import Catalog
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.views.common.lookups import find_catalog, number_in
from editor.views.common.tool_rows import tool_rows

_SLICE_LENGTH = 50


@require_safe
def side_list(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """A slice of the tools whose names match `q`.

    `before` or `after` is the index at which the slice ends or starts. With neither, it holds the first matches, or
    the tools around the entry `tool` if there is no filter. `open` goes to the first match instead.
    """
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    own_id = number_in(request.GET.get("tool", "")) or 0
    query = request.GET.get("q", "")
    words = query_words(query)
    ids = snapshot.ids
    if words:
        ids = [entry_id for entry_id, tool in snapshot.tools.items() if has_all(tool.name, words)]
    if "open" in request.GET:
        return redirect("tool", catalog_id, ids[0] if ids and words else own_id)

    before = number_in(request.GET.get("before", ""))
    after = number_in(request.GET.get("after", ""))
    # A slice that extends the list offers more only at its outer end.
    if before is not None:
        context = _slice_context(catalog, snapshot, ids, max(0, before - _SLICE_LENGTH), before)
        context["more_from"] = None
    elif after is not None:
        context = _slice_context(catalog, snapshot, ids, after, after + _SLICE_LENGTH)
        context["more_up_to"] = None
    elif words:
        context = _slice_context(catalog, snapshot, ids, 0, _SLICE_LENGTH)
    else:
        context = side_list_around(catalog, snapshot, own_id)
    return render(request, "editor/_tool_list.html", context | {"query": query})


def side_list_around(catalog: Catalog, snapshot: Snapshot, own_id: int) -> dict[str, Any]:
    """The context for the slice that has this entry as near to its middle as the list's ends allow."""
    index = snapshot.ids.index(own_id) if own_id in snapshot.heads else 0
    last_start = len(snapshot.ids) - _SLICE_LENGTH
    start = max(0, min(index - _SLICE_LENGTH // 2, last_start))
    return _slice_context(catalog, snapshot, snapshot.ids, start, start + _SLICE_LENGTH) | {"own_id": own_id}


def _slice_context(catalog: Catalog, snapshot: Snapshot, ids: list[int], start: int, end: int) -> dict[str, Any]:
    return {
        "catalog": catalog,
        "listed": tool_rows(catalog, snapshot, ids[start:end]),
        "more_up_to": start,
        "more_from": end if end < len(ids) else None,
    }
