"""Getting edits into a running server: through its code, or through the proxy."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from editor.core.formats.registry import FORMATS
from editor.core.jsondoc.codec import pretty
from editor.services import shipping
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import find_catalog, signed_in
from editor.views.common.responses import as_download

# Each client's file, and the key that holds its servers.
_CLIENT_FILES = (
    ("Claude Code", ".mcp.json", "mcpServers"),
    ("Cursor", ".cursor/mcp.json", "mcpServers"),
    ("VS Code", ".vscode/mcp.json", "servers"),
)


@require_safe
def ship_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    edits = [
        (
            edit,
            [
                (change, shipping.as_text(change.field.old), shipping.as_text(change.field.new))
                for change in edit.changes
            ],
        )
        for edit in shipping.changes_to_ship(catalog)
    ]
    return render(request, "export/ship.html", {"catalog": catalog, "tab": "ship", "edits": edits})


@require_safe
def brief(request: HttpRequest, catalog_id: int) -> HttpResponse:
    return as_download(shipping.brief(find_catalog(request, catalog_id)), "text/markdown", "changes-to-ship.md")


@require_safe
def connect_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id)
    rehearses = "rehearse" in request.GET
    is_draft = rehearses or not catalog.releases.exists()
    path = (
        reverse("api-draft", args=[catalog_id, "mcp"])
        if is_draft
        else reverse("api-release", args=[catalog_id, "latest", "mcp"])
    )
    behind = ["--url", catalog.source_url] if catalog.source_url else ["--", "YOUR-SERVER-COMMAND"]
    arguments = ["rehearse", absolute(request, path)] if rehearses else ["proxy", absolute(request, path), *behind]
    server: dict[str, object] = {"type": "stdio", "command": "toolbrief", "args": arguments}
    if signed_in(request) and (is_draft or not catalog.releases_are_public):
        server["env"] = {"TOOLBRIEF_TOKEN": "YOUR-API-TOKEN"}
    name = slugify(catalog.server_name or catalog.name)[:40] or "tools"
    context = {
        "catalog": catalog,
        "tab": "export",
        "formats": FORMATS.values(),
        "connection": "rehearse" if rehearses else "proxy",
        "is_draft": is_draft,
        "configurations": [(client, file, pretty({key: {name: server}})) for client, file, key in _CLIENT_FILES],
    }
    return render(request, "export/connect.html", context)
