"""The page for getting edits into a server's code, and its downloads."""

import shlex

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from editor.core.diff.lines import Line, hunks
from editor.core.errors import InputError
from editor.core.formats.mcp import as_it_is
from editor.core.jsondoc.codec import pretty
from editor.core.source.folder import source_text
from editor.core.source.patch import FileChange, unified_diff
from editor.models import Catalog
from editor.services.source import briefs, server_jobs, shipping, source_patches
from editor.services.source.local_servers import server_of
from editor.services.source.source_patches import Patch
from editor.views.common.lookups import find_catalog
from editor.views.common.responses import as_download


@require_safe
def source_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """With a source folder, the patch and what it leaves. Without one, what `toolbrief apply` needs."""
    catalog = find_catalog(request, catalog_id)
    server = server_of(catalog)
    context: dict[str, object] = {"catalog": catalog, "server": server}
    if server:
        context["command"] = shlex.join(server.command)
    if server is None or server.folder is None:
        context["patch"] = current_patch(catalog)
        context["has_upstream"] = catalog.entries.exclude(upstream="").exists()
        return render(request, "export/ship.html", context)
    # While a job runs, the files and the catalog are out of step. The page loads again when it ends.
    if not server_jobs.is_running(catalog):
        try:
            context["patch"] = patch = current_patch(catalog)
            context["files"] = [(file.path, _hunks(file)) for file in patch.files]
        except InputError as error:
            context["problem"] = error
    return render(request, "export/source.html", context)


@require_safe
def count(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """The count on a large catalog's Export tab."""
    catalog = find_catalog(request, catalog_id)
    return render(request, "export/_tab_count.html", {"to_ship": shipping.count_to_ship(catalog)})


@require_safe
def patch_file(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    return as_download(unified_diff(current_patch(catalog).files), "text/x-diff", "toolbrief.patch")


@require_safe
def brief(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """What is left, as a Markdown file."""
    catalog = find_catalog(request, catalog_id)
    return as_download(briefs.brief(catalog, current_patch(catalog).left), "text/markdown", "changes-to-ship.md")


@require_safe
def tools_file(request: HttpRequest, catalog_id: int, side: str) -> HttpResponse:
    """One of the two files that `toolbrief apply` takes."""
    catalog = find_catalog(request, catalog_id)
    toolset = source_patches.old_tools(catalog) if side == "old" else source_patches.new_tools(catalog)
    return as_download(pretty(as_it_is(toolset), end="\n"), "application/json", f"{side}.json")


def current_patch(catalog: Catalog) -> Patch:
    server = server_of(catalog)
    return source_patches.patch_for(catalog, server.folder if server else None)


def _hunks(file: FileChange) -> list[list[Line]]:
    return hunks(source_text(file.before), source_text(file.after))
