"""Which clients take a catalog, and what they refuse or cut."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from editor.core.clients.breaches import breaches
from editor.core.clients.table import all_clients
from editor.core.hints.findings import Hint
from editor.services import catalogs
from editor.services.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.tool_rows import tool_rows

_MOST_ROWS = 300


class Cell(NamedTuple):
    client: str
    hints: list[Hint]

    @property
    def level(self) -> str:
        return "clear" if not self.hints else "error" if any(h.severity == "error" for h in self.hints) else "warning"


@require_http_methods(["GET", "POST"])
def clients_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    if request.method == "POST":
        catalogs.set_clients(signed_in(request), catalog, request.POST.getlist("client"))
        return redirect("clients", catalog_id)
    snapshot = snapshot_of(catalog)
    chosen = snapshot.toolset.targets.clients
    shown = [client for client in all_clients().values() if client.id in chosen or not chosen]
    grid = [
        (row, [Cell(client.id, list(breaches(row.tool, snapshot.toolset, client))) for client in shown])
        for row in tool_rows(catalog, snapshot)
    ]
    troubled = [(row, cells) for row, cells in grid if any(cell.hints for cell in cells)]
    context = {
        "catalog": catalog,
        "tab": "clients",
        "clients": [(client, client.id in chosen) for client in all_clients().values()],
        "columns": [(client, sum(not cells[place].hints for _, cells in grid)) for place, client in enumerate(shown)],
        "grid": [*troubled, *(pair for pair in grid if not any(cell.hints for cell in pair[1]))][:_MOST_ROWS],
        "total": len(grid),
    }
    return render(request, "hints/clients.html", context)
