"""The export page and its downloads."""

from collections import defaultdict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from editor.core.edits import edited
from editor.core.findings import Fix
from editor.core.formats import mcp
from editor.core.tool import Tool
from editor.core.wording import listed
from editor.services import batches
from editor.services.snapshots import head_revisions, snapshot_of
from editor.views.batches import apply_and_tell
from editor.views.listing import tool_rows
from editor.views.lookups import find_catalog

_MOST_PREVIEWED_CHARACTERS = 60_000


@require_safe
def export_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    export = mcp.export(snapshot.toolset)
    rows = tool_rows(catalog, snapshot) if export.refusals else []
    notices = list(export.notices)
    if unfinished := head_revisions(catalog).filter(entry__deleted_at=None).exclude(unfinished="{}"):
        names = listed(Tool(revision.raw).name for revision in unfinished)
        notices.append(f"Unfinished text in {names} is not exported; the last valid version of that field is.")
    context = {
        "catalog": catalog,
        "tab": "export",
        "notices": notices,
        "refusals": [(rows[index], hint) for index, hint in export.refusals],
        "fixable": sum(1 for _, hint in export.refusals if hint.fixes and hint.fixes[0].safe),
        "preview": export.text[:_MOST_PREVIEWED_CHARACTERS],
        "is_cut": len(export.text) > _MOST_PREVIEWED_CHARACTERS,
        "size": len(export.text.encode()),
        "tools": len(snapshot.ids),
    }
    return render(request, "export/page.html", context)


@require_safe
def download(request: HttpRequest, catalog_id: int, format_id: str) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    if format_id != "mcp":
        raise Http404
    export = mcp.export(snapshot_of(catalog).toolset)
    if export.refusals:
        response = export_page(request, catalog_id)
        response.status_code = 422
        return response
    name = slugify(catalog.server_name or catalog.name, allow_unicode=True)[:80] or "tools"
    disposition = content_disposition_header(True, f"{name}.{format_id}.json")
    return HttpResponse(export.text, "application/json; charset=utf-8", headers={"Content-Disposition": disposition})


@require_POST
def apply_fixes(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Apply the fix of one refusal, named `entry:pointer`, or every safe one."""
    catalog = find_catalog(request, catalog_id)
    snapshot, only = snapshot_of(catalog), request.POST.get("only")
    chosen: dict[int, list[Fix]] = defaultdict(list)
    for index, hint in mcp.export(snapshot.toolset).refusals:
        if hint.fixes and (only == f"{snapshot.ids[index]}:{hint.pointer}" if only else hint.fixes[0].safe):
            chosen[index].append(hint.fixes[0])
    raws = {index: snapshot.toolset.tools[index].raw for index in chosen}
    steps = [
        batches.Step(snapshot.ids[index], raw, edited(raw, [edit for fix in chosen[index] for edit in fix.edits]))
        for index, raw in raws.items()
    ]
    apply_and_tell(request, catalog, steps)
    return redirect("export", catalog_id)
