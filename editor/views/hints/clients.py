"""Which clients take a catalog, and what they refuse or cut."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from editor.core.clients.breaches import breaches
from editor.core.clients.table import all_clients
from editor.core.hints.findings import Hint
from editor.forms.base import cleaned
from editor.forms.hints import ClientsForm
from editor.services import catalogs
from editor.services.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.tool_rows import ToolRow, tool_rows

_MOST_ROWS = 300


class Cell(NamedTuple):
    """What one client refuses or cuts in one tool."""

    client: str
    hints: list[Hint]

    @property
    def level(self) -> str:
        if any(hint.severity == "error" for hint in self.hints):
            return "error"
        return "warning" if self.hints else "clear"


class GridRow(NamedTuple):
    row: ToolRow
    cells: list[Cell]

    def works_everywhere(self) -> bool:
        return not any(cell.hints for cell in self.cells)


@require_http_methods(["GET", "POST"])
def clients_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """The grid has a column for each target client, or for every client while none is chosen."""
    catalog = find_catalog(request, catalog_id)
    if request.method == "POST":
        catalogs.set_clients(signed_in(request), catalog, cleaned(ClientsForm(request.POST))["client"])
        return redirect("clients", catalog_id)

    snapshot = snapshot_of(catalog)
    chosen = snapshot.toolset.targets.clients
    shown = [client for client in all_clients().values() if client.id in chosen or not chosen]
    grid = []
    for row in tool_rows(catalog, snapshot):
        cells = [Cell(client.id, list(breaches(row.tool, snapshot.toolset, client))) for client in shown]
        grid.append(GridRow(row, cells))
    context = {
        "catalog": catalog,
        "clients": [(client, client.id in chosen) for client in all_clients().values()],
        "columns": [(client, _count_working(grid, column)) for column, client in enumerate(shown)],
        # Tools with a problem come first.
        "grid": sorted(grid, key=GridRow.works_everywhere)[:_MOST_ROWS],
        "total": len(grid),
    }
    return render(request, "hints/clients.html", context)


def _count_working(grid: list[GridRow], column: int) -> int:
    return sum(not row.cells[column].hints for row in grid)
