"""What a catalog costs in tokens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from editor.core.tokens import count_tokens, tool_tokens
from editor.services import catalogs
from editor.services.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog, posted_number, signed_in
from editor.views.common.tool_rows import tool_rows

_MOST_ROWS = 300


@require_http_methods(["GET", "POST"])
def tokens_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    if request.method == "POST":
        catalogs.set_token_budget(
            signed_in(request), catalog, posted_number(request, "budget") if request.POST.get("budget") else 0
        )
        return redirect("tokens", catalog_id)
    snapshot = snapshot_of(catalog)
    rows = sorted(tool_rows(catalog, snapshot), key=lambda row: -tool_tokens(row.tool))
    context = {
        "catalog": catalog,
        "tab": "tokens",
        "bars": [(row, min(tool_tokens(row.tool), count_tokens(row.tool.description))) for row in rows[:_MOST_ROWS]],
        "largest": tool_tokens(rows[0].tool) if rows else 1,
        "total": snapshot.tokens,
        "tools": len(rows),
    }
    return render(request, "tools/tokens.html", context)
