"""The export page and its downloads."""

from collections import defaultdict
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from editor.core.formats.export import Export, Format
from editor.core.formats.registry import FORMATS
from editor.core.hints.findings import Fix
from editor.core.i18n import gettext
from editor.core.jsondoc.edits import edited
from editor.core.text.quoting import listed
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.services import batches
from editor.services.revisions import head_revisions
from editor.services.snapshots import Snapshot, snapshot_of
from editor.views.common.lookups import find_catalog
from editor.views.common.responses import as_download
from editor.views.common.tool_rows import tool_rows
from editor.views.hints.bulk_fixes import apply_and_tell

_MOST_PREVIEWED_CHARACTERS = 60_000


class Order(NamedTuple):
    """What the query asks for."""

    format: Format
    strict: bool
    ids: list[int]
    toolset: Toolset

    def export(self) -> Export:
        return self.format.export(self.toolset, self.strict)


@require_safe
def export_page(request: HttpRequest, catalog_id: int, format_id: str = "") -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    order = _order(request, snapshot, format_id)
    export, rows = order.export(), {row.id: row for row in tool_rows(catalog, snapshot)}
    notices = list(export.notices)
    if unfinished := head_revisions(catalog).filter(entry__deleted_at=None).exclude(unfinished="{}"):
        names = listed(Tool(revision.raw).name for revision in unfinished)
        notices.append(
            gettext("Unfinished text in {names} is not exported; the last valid version of that field is.").format(
                names=names
            )
        )
    context = {
        "catalog": catalog,
        "tab": "export",
        "formats": FORMATS.values(),
        "order": order,
        "rows": rows.values(),
        "selected": set(order.ids) if "tool" in request.GET else set(),
        "notices": notices,
        "refusals": [(None if index is None else rows[order.ids[index]], hint) for index, hint in export.refusals],
        "fixable": sum(1 for _, hint in export.refusals if hint.fixes and hint.fixes[0].safe),
        "preview": export.text[:_MOST_PREVIEWED_CHARACTERS],
        "is_cut": len(export.text) > _MOST_PREVIEWED_CHARACTERS,
        "size": len(export.text.encode()),
    }
    return render(request, "export/page.html", context, status=422 if format_id else 200)


@require_safe
def download(request: HttpRequest, catalog_id: int, format_id: str) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    order = _order(request, snapshot_of(catalog), format_id)
    if (export := order.export()).refusals:
        return export_page(request, catalog_id, format_id)
    return attachment(export.text, order.format, catalog.server_name or catalog.name, "draft")


def attachment(text: str, format: Format, name: str, version: str) -> HttpResponse:
    stem = "-".join(filter(None, [slugify(name, allow_unicode=True)[:80] or "tools", version, format.id]))
    return as_download(text, format.media_type, f"{stem}.{format.suffix}")


def _order(request: HttpRequest, snapshot: Snapshot, format_id: str = "") -> Order:
    if (format := FORMATS.get(format_id or request.GET.get("format", "mcp"))) is None:
        raise Http404
    wanted = set(request.GET.getlist("tool"))
    pairs = [pair for pair in snapshot.tools.items() if not wanted or str(pair[0]) in wanted]
    toolset = snapshot.toolset.with_tools(tool for _, tool in pairs)
    return Order(
        format, bool(request.GET.get("strict") and format.has_strict_mode), [entry_id for entry_id, _ in pairs], toolset
    )


@require_POST
def apply_fixes(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Apply the fix of one refusal, named `entry:pointer`, or every safe one."""
    catalog = find_catalog(request, catalog_id, "editor")
    order, only = _order(request, snapshot_of(catalog)), request.POST.get("only")
    chosen: dict[int, list[Fix]] = defaultdict(list)
    for index, hint in order.export().refusals:
        if (
            index is not None
            and hint.fixes
            and (only == f"{order.ids[index]}:{hint.pointer}" if only else hint.fixes[0].safe)
        ):
            chosen[index].append(hint.fixes[0])
    raws = {index: order.toolset.tools[index].raw for index in chosen}
    steps = [
        batches.Step(order.ids[index], raw, edited(raw, [edit for fix in chosen[index] for edit in fix.edits]))
        for index, raw in raws.items()
    ]
    apply_and_tell(request, catalog, steps)
    return redirect(reverse("export", args=[catalog_id], query=request.GET))
