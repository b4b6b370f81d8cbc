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
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import to_utf8
from editor.core.jsondoc.edits import Edit, edited
from editor.core.text.quoting import listed
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.forms.base import cleaned
from editor.forms.export import FixRefusalsForm
from editor.models import Catalog, Role
from editor.services.draft import batches, renames
from editor.services.draft.revisions import head_revisions
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.views.common.lookups import find_catalog
from editor.views.common.responses import as_download
from editor.views.common.tool_rows import tool_rows
from editor.views.hints.bulk_fixes import apply_and_report

_MAX_PREVIEWED_CHARACTERS = 60_000
_MAX_NAME_LENGTH_IN_FILE_NAME = 80


class ExportOptions(NamedTuple):
    """What the query string asks for. `entry_ids` are those of the toolset's tools, in the same order."""

    format: Format
    strict: bool
    entry_ids: list[int]
    toolset: Toolset

    def export(self) -> Export:
        return self.format.export(self.toolset, self.strict)


@require_safe
def export_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    options = _read_options(request, snapshot)
    return _render_page(request, catalog, snapshot, options, options.export())


@require_safe
def download(request: HttpRequest, catalog_id: int, format_id: str) -> HttpResponse:
    """The exported file or, if the format refuses a tool, the export page with the reasons."""
    catalog = find_catalog(request, catalog_id)
    snapshot = snapshot_of(catalog)
    options = _read_options(request, snapshot, format_id)
    export = options.export()
    if export.refusals:
        return _render_page(request, catalog, snapshot, options, export, status=422)
    return export_download(export, options.format, catalog, "draft")


@require_POST
def apply_fixes(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Applies the fix of one refusal, or every safe fix."""
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    options = _read_options(request, snapshot_of(catalog))
    only = cleaned(FixRefusalsForm(request.POST))["only"]
    steps = []
    for index, edits in _edits_by_tool_index(options, only).items():
        raw = options.toolset.tools[index].raw
        steps.append(batches.Step(options.entry_ids[index], raw, edited(raw, edits)))
    apply_and_report(request, catalog, steps)
    return redirect(reverse("export", args=[catalog_id], query=request.GET))


def find_format(format_id: str) -> Format:
    if format_id not in FORMATS:
        raise Http404
    return FORMATS[format_id]


def export_download(export: Export, format: Format, catalog: Catalog, version: str) -> HttpResponse:
    """`version` is a release's number, or "draft"."""
    name = slugify(catalog.server_name or catalog.name, allow_unicode=True)[:_MAX_NAME_LENGTH_IN_FILE_NAME] or "tools"
    return as_download(export.text, format.media_type, f"{name}-{version}-{format.id}.{format.suffix}")


def _read_options(request: HttpRequest, snapshot: Snapshot, format_id: str = "") -> ExportOptions:
    format = find_format(format_id or request.GET.get("format", "mcp"))
    tools = snapshot.tools
    if wanted := set(request.GET.getlist("tool")):
        tools = {entry_id: tool for entry_id, tool in tools.items() if str(entry_id) in wanted}
    return ExportOptions(
        format=format,
        strict=bool(request.GET.get("strict") and format.has_strict_mode),
        entry_ids=list(tools),
        toolset=snapshot.toolset.with_tools(tools.values()),
    )


def _render_page(
    request: HttpRequest,
    catalog: Catalog,
    snapshot: Snapshot,
    options: ExportOptions,
    export: Export,
    status: int = 200,
) -> HttpResponse:
    rows = {row.id: row for row in tool_rows(catalog, snapshot)}
    refusals = []
    for index, hint in export.refusals:
        # A refusal without an index is about the whole catalog.
        row = None if index is None else rows[options.entry_ids[index]]
        refusals.append((row, hint))
    context = {
        "catalog": catalog,
        "formats": FORMATS.values(),
        "options": options,
        "rows": rows.values(),
        "selected": set(options.entry_ids) if "tool" in request.GET else set(),
        "notices": [*export.notices, *_unfinished_text_notices(catalog)],
        "refusals": refusals,
        "fixable": sum(1 for _, hint in export.refusals if hint.fixes and hint.fixes[0].safe),
        "preview": export.text[:_MAX_PREVIEWED_CHARACTERS],
        "rename_offers": renames.offers_in(catalog),
        "is_cut": len(export.text) > _MAX_PREVIEWED_CHARACTERS,
        "size": len(to_utf8(export.text)),
    }
    return render(request, "export/page.html", context, status=status)


def _unfinished_text_notices(catalog: Catalog) -> list[str]:
    unfinished = head_revisions(catalog).filter(entry__deleted_at=None).exclude(unfinished="{}")
    if not unfinished:
        return []
    notice = gettext("Unfinished text in {names} is not exported; the last valid version of that field is.")
    return [notice.format(names=listed(Tool(revision.raw).name for revision in unfinished))]


def _edits_by_tool_index(options: ExportOptions, only: str) -> dict[int, list[Edit]]:
    """The edits that fix the refusal that `only` names or, if it is empty, the edits of every safe fix."""
    edits: dict[int, list[Edit]] = defaultdict(list)
    for index, hint in options.export().refusals:
        if index is None or not hint.fixes:
            continue
        fix = hint.fixes[0]
        is_named = only == f"{options.entry_ids[index]}:{hint.pointer}"
        if is_named or (not only and fix.safe):
            edits[index] += fix.edits
    return edits
