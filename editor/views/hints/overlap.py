"""The picture of which tools overlap, and which already point to each other."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.overlap import overlaps_of
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.services.snapshots import snapshot_of
from editor.views.common.lookups import find_catalog
from editor.views.common.tool_rows import ToolRow, tool_rows

# In pixels; the stylesheet gives the rows the same height.
_ROW, _WIDTH = 26, 64
_MOST_GROUPS = 120


class HalfArc(NamedTuple):
    """From one tool to the middle of its link with another."""

    path: str
    points: bool


class Cluster(NamedTuple):
    rows: list[tuple[ToolRow, list[str], list[str]]]
    """Each tool, with the neighbours that it names and those that it does not."""
    arcs: list[HalfArc]
    height: int


@require_safe
def overlap_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    rows = {row.tool: row for row in tool_rows(catalog, snapshot)}
    links = _links(snapshot.toolset)
    groups = sorted(_connected(links), key=len, reverse=True)
    context = {
        "catalog": catalog,
        "tab": "overlap",
        "clusters": [_cluster(group, links, rows, snapshot.toolset) for group in groups[:_MOST_GROUPS]],
        "left_out": max(0, len(groups) - _MOST_GROUPS),
        "width": _WIDTH,
    }
    return render(request, "hints/overlap.html", context)


def _links(toolset: Toolset) -> dict[Tool, dict[Tool, None]]:
    links: dict[Tool, dict[Tool, None]] = {}
    for tool in toolset.tools:
        for sibling, _ in overlaps_of(tool, toolset)[:2]:
            links.setdefault(tool, {})[sibling] = links.setdefault(sibling, {})[tool] = None
    return links


def _connected(links: dict[Tool, dict[Tool, None]]) -> Iterator[list[Tool]]:
    """Depth first, which keeps linked tools near each other and the arcs short."""
    seen: set[Tool] = set()
    for first in links:
        group, waiting = [], [first]
        while waiting:
            if (tool := waiting.pop()) not in seen:
                seen.add(tool)
                group.append(tool)
                waiting += sorted(links[tool], key=lambda other: -len(links[other]))
        if group:
            yield group


def _cluster(
    group: list[Tool], links: dict[Tool, dict[Tool, None]], rows: dict[Tool, ToolRow], toolset: Toolset
) -> Cluster:
    heights = {tool: place * _ROW + _ROW // 2 for place, tool in enumerate(group)}
    arcs, listed = [], []
    for tool, own in heights.items():
        named = pointed_to(tool, toolset)
        for other in links[tool]:
            apex = max(2, _WIDTH - 12 - abs(own - heights[other]) // 5)
            path = f"M{_WIDTH},{own} Q{apex},{own} {apex},{(own + heights[other]) // 2}"
            arcs.append(HalfArc(path, other.name in named))
        names = [other.name for other in links[tool]]
        listed.append((rows[tool], [n for n in names if n in named], [n for n in names if n not in named]))
    return Cluster(listed, sorted(arcs, key=lambda arc: arc.points), len(group) * _ROW)
