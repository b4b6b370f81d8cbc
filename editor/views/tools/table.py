"""A catalog's table of tools, which can be filtered and sorted, and is shown a page at a time."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from editor.core.search import has_all, query_words
from editor.core.tokens import tool_tokens
from editor.models import Catalog
from editor.services.review.first_imports import FirstImports
from editor.services.review.pending import Pending
from editor.views.common.lookups import find_catalog
from editor.views.common.tool_rows import ToolRow, tool_rows

_ROWS_PER_PAGE = 200
# A first click on one of these columns puts the largest number at the top.
_NUMBER_COLUMNS = ("tokens", "hints")


class SortHeader(NamedTuple):
    """`direction` is empty unless the table is sorted by this column. A click asks for `next_sort`."""

    direction: str
    next_sort: str


@require_safe
def catalog_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    return render_table(request, find_catalog(request, catalog_id), chart={})


def render_table(request: HttpRequest, catalog: Catalog, chart: dict[str, object]) -> HttpResponse:
    """`q` filters, `sort` names a column (after a minus, descending), and `open` goes to the best match."""
    pending = Pending(catalog)
    rows = tool_rows(catalog, pending.snapshot)
    imports = FirstImports(pending)
    states = {entry_id: imports.table_mark(entry_id) for entry_id in pending.snapshot.ids}

    words = query_words(request.GET.get("q", ""))
    if words:
        rows = [row for row in rows if has_all(f"{row.tool.name} {row.tool.prose.first_sentence}", words)]

    sort_keys = _sort_keys(states)
    sort = request.GET.get("sort", "")
    if sort_key := sort_keys.get(sort.removeprefix("-")):
        rows.sort(key=sort_key, reverse=sort.startswith("-"))
    else:
        sort = ""

    if rows and "open" in request.GET:
        matches_by_name = (row for row in rows if has_all(row.tool.name, words))
        return redirect(next(matches_by_name, rows[0]).url)

    page = Paginator(rows, _ROWS_PER_PAGE).get_page(request.GET.get("page"))
    rows_before = rows[: (page.number - 1) * _ROWS_PER_PAGE]
    context = {
        "catalog": catalog,
        "page": page,
        "rows": [(row, row.hints, states[row.id]) for row in page],
        "sort": sort,
        "headers": {column: _sort_header(column, sort) for column in sort_keys},
        "can_reorder": not sort and not words,
        # A row that is dragged to the top of this page is moved to follow this one.
        "previous_row_id": rows_before[-1].id if rows_before else 0,
        "shows_states": len(set(states.values())) > 1,
        "tool_count": len(pending.snapshot.ids),
        "tokens": pending.snapshot.tokens,
    }
    return render(request, "tools/table.html", context | chart)


def _sort_keys(states: dict[int, str]) -> dict[str, Callable[[ToolRow], Any]]:
    return {
        "name": lambda row: row.tool.name.casefold(),
        "state": lambda row: (not states[row.id], states[row.id]),
        "tokens": lambda row: tool_tokens(row.tool),
        "hints": lambda row: row.hints.open,
    }


def _sort_header(column: str, sort: str) -> SortHeader:
    descending = f"-{column}"
    if sort == column:
        return SortHeader("ascending", next_sort=descending)
    if sort == descending:
        return SortHeader("descending", next_sort=column)
    return SortHeader("", next_sort=descending if column in _NUMBER_COLUMNS else column)
