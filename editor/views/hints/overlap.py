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

_MOST_CLUSTERS = 120
_CLOSEST_SIBLINGS = 2

# Sizes are in pixels. The stylesheet gives the rows the same height.
_ROW_HEIGHT = 26
_PICTURE_WIDTH = 64
_LEFT_MARGIN = 2
# An arc bulges to the left by at least this much, and by one pixel more for every few that it spans.
_LEAST_BULGE = 12
_SPAN_PER_BULGE = 5

# The tools that each tool is linked with, in both directions.
Links = dict[Tool, list[Tool]]


class HalfArc(NamedTuple):
    """An SVG path from one tool to the middle of its link with another."""

    path: str
    names_other: bool


class Member(NamedTuple):
    """A tool in a cluster, with the linked siblings that its text names and those that it does not."""

    row: ToolRow
    named: list[str]
    unnamed: list[str]


class Cluster(NamedTuple):
    """Tools that are linked, directly or through one another."""

    members: list[Member]
    arcs: list[HalfArc]
    height: int


@require_safe
def overlap_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    rows = {row.tool: row for row in tool_rows(catalog, snapshot)}
    links = _links(snapshot.toolset)
    groups = sorted(_connected_groups(links), key=len, reverse=True)
    context = {
        "catalog": catalog,
        "tab": "overlap",
        "clusters": [_cluster(group, links, rows, snapshot.toolset) for group in groups[:_MOST_CLUSTERS]],
        "left_out": max(0, len(groups) - _MOST_CLUSTERS),
        "width": _PICTURE_WIDTH,
    }
    return render(request, "hints/overlap.html", context)


def _links(toolset: Toolset) -> Links:
    links: Links = {}
    for tool in toolset.tools:
        for overlap in overlaps_of(tool, toolset)[:_CLOSEST_SIBLINGS]:
            if overlap.sibling not in links.setdefault(tool, []):
                links[tool].append(overlap.sibling)
                links.setdefault(overlap.sibling, []).append(tool)
    return links


def _connected_groups(links: Links) -> Iterator[list[Tool]]:
    """Each group is walked depth first, which keeps linked tools near each other and the arcs short."""
    seen: set[Tool] = set()
    for first in links:
        group = []
        stack = [first]
        while stack:
            tool = stack.pop()
            if tool not in seen:
                seen.add(tool)
                group.append(tool)
                stack += sorted(links[tool], key=lambda other: -len(links[other]))
        if group:
            yield group


def _cluster(group: list[Tool], links: Links, rows: dict[Tool, ToolRow], toolset: Toolset) -> Cluster:
    y_of = {tool: index * _ROW_HEIGHT + _ROW_HEIGHT // 2 for index, tool in enumerate(group)}
    members = []
    arcs = []
    for tool in group:
        mentioned = pointed_to(tool, toolset)
        named = [other.name for other in links[tool] if other.name in mentioned]
        unnamed = [other.name for other in links[tool] if other.name not in mentioned]
        members.append(Member(rows[tool], named, unnamed))
        for other in links[tool]:
            arcs.append(HalfArc(_half_arc_path(y_of[tool], y_of[other]), other.name in mentioned))
    # Solid arcs come last, so that they are drawn over the dashed ones.
    arcs.sort(key=lambda arc: arc.names_other)
    return Cluster(members, arcs, len(group) * _ROW_HEIGHT)


def _half_arc_path(own_y: int, other_y: int) -> str:
    bulge = _LEAST_BULGE + abs(own_y - other_y) // _SPAN_PER_BULGE
    apex_x = max(_LEFT_MARGIN, _PICTURE_WIDTH - bulge)
    middle_y = (own_y + other_y) // 2
    return f"M{_PICTURE_WIDTH},{own_y} Q{apex_x},{own_y} {apex_x},{middle_y}"
