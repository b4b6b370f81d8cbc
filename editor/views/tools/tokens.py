"""What a catalog costs in tokens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from editor.core.tokens import count_tokens, tool_tokens
from editor.core.tool import Tool
from editor.forms.base import cleaned
from editor.forms.tools import TokenBudgetForm
from editor.services.draft import catalogs
from editor.services.draft.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import is_from_htmx
from editor.views.common.tool_rows import tool_rows
from editor.views.tools.table import render_table

_MAX_ROWS = 300


@require_http_methods(["GET", "POST"])
def tokens_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """The Tools tab with its chart unfolded, or the chart alone for a page that has just unfolded it."""
    catalog = find_catalog(request, catalog_id)
    if request.method == "POST":
        budget = cleaned(TokenBudgetForm(request.POST))["budget"] or 0
        catalogs.set_token_budget(signed_in(request), catalog, budget)
        return redirect("tokens", catalog_id)

    snapshot = snapshot_of(catalog)
    rows = sorted(tool_rows(catalog, snapshot), key=lambda row: -tool_tokens(row.tool))
    chart: dict[str, object] = {
        "catalog": catalog,
        "bars": [(row, _description_tokens(row.tool)) for row in rows[:_MAX_ROWS]],
        "largest": tool_tokens(rows[0].tool) if rows else 1,
        "tool_count": len(rows),
    }
    if is_from_htmx(request):
        return render(request, "tools/_token_chart.html", chart)
    return render_table(request, catalog, chart)


def _description_tokens(tool: Tool) -> int:
    """The description's part of a tool's bar, which is never longer than the whole bar."""
    return min(count_tokens(tool.description), tool_tokens(tool))
