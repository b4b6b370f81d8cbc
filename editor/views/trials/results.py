"""A trial's results as a page shows them: totals, a confusion matrix, and the requests that had a problem."""

from collections import Counter
from typing import Any, NamedTuple

from django.http import HttpRequest

from editor.core.tool import Tool
from editor.core.trials.results import Result
from editor.core.trials.truncation import truncation_warning
from editor.services.draft.snapshots import Snapshot

_MAX_IN_MATRIX = 20
_MAX_LISTED = 200


class Cell(NamedTuple):
    """A place in the matrix, given by two tools' names. An empty name stands for no tool."""

    expected: str
    chosen: str


class Matrix(NamedTuple):
    """Each row is an expected tool, with how often each column's tool was chosen. `unshown` tools did not fit."""

    columns: list[str]
    rows: list[tuple[str, list[tuple[str, int]]]]
    unshown: int


class CellTool(NamedTuple):
    """One of the selected cell's tools. `other` names the tool that it was confused with, or is empty."""

    entry_id: int
    tool: Tool
    other: str
    other_description: str


def results_context(request: HttpRequest, results: list[Result], snapshot: Snapshot) -> dict[str, Any]:
    """`expected` and `chosen` in the query select a cell, whose requests are listed in place of the problems."""
    if "expected" in request.GET:
        cell = Cell(request.GET.get("expected", ""), request.GET.get("chosen", ""))
        listed = [result for result in results if _is_in_cell(result, cell)]
    else:
        cell = None
        listed = [result for result in results if result.wrong or result.faults or result.errors]
    return {
        "right": sum(result.right for result in results),
        "answered": sum(result.answered for result in results),
        "errors": sum(len(result.errors) for result in results),
        "truncation_warning": truncation_warning(results),
        "matrix": _matrix(results),
        "cell": cell,
        "cell_tools": _cell_tools(cell, snapshot) if cell else [],
        "listed": listed[:_MAX_LISTED],
        "unlisted": max(0, len(listed) - _MAX_LISTED),
    }


def _is_in_cell(result: Result, cell: Cell) -> bool:
    return (result.request.expect or "") == cell.expected and result.counts[cell.chosen or None] > 0


def _matrix(results: list[Result]) -> Matrix:
    counts: Counter[Cell] = Counter()
    for result in results:
        for chosen, count in result.counts.items():
            counts[Cell(result.request.expect or "", chosen or "")] += count

    # The tools in the most frequent mistakes come first, so that they are the ones that fit.
    cells = sorted(counts, key=lambda cell: (cell.expected == cell.chosen, -counts[cell]))
    names = list(dict.fromkeys(name for cell in cells for name in cell))
    columns = names[:_MAX_IN_MATRIX]

    rows = []
    for expected in columns:
        row = [(chosen, counts[Cell(expected, chosen)]) for chosen in columns]
        if any(count for _, count in row):
            rows.append((expected, row))
    return Matrix(columns, rows, unshown=len(names) - len(columns))


def _cell_tools(cell: Cell, snapshot: Snapshot) -> list[CellTool]:
    """The cell's tools that the catalog still has."""
    entry_ids = {tool.name: entry_id for entry_id, tool in snapshot.tools.items() if tool.name}
    names = [name for name in dict.fromkeys(cell) if name in entry_ids]
    found = []
    for name in names:
        entry_id = entry_ids[name]
        other = next((each for each in names if each != name), "")
        other_description = snapshot.tools[entry_ids[other or name]].description
        found.append(CellTool(entry_id, snapshot.tools[entry_id], other, other_description))
    return found
