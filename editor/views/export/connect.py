"""The Proxy and Rehearsal pages, which give each client's configuration."""

import json
import shutil
import sys
import sysconfig
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from editor.core.jsondoc.codec import pretty
from editor.mcp.variables import variables_in
from editor.models import Catalog
from editor.views.common.context_processors import absolute
from editor.views.common.lookups import find_catalog, signed_in

# Each client's name, its configuration file, and the key in that file that holds its servers.
_CLIENT_FILES = (
    ("Claude Code", ".mcp.json", "mcpServers"),
    ("Cursor", ".cursor/mcp.json", "mcpServers"),
    ("VS Code", ".vscode/mcp.json", "servers"),
)
_MAX_SERVER_NAME_LENGTH = 40
_MANAGE_PY = Path(__file__).resolve().parents[3] / "manage.py"


@require_safe
def connect_page(request: HttpRequest, catalog_id: int) -> HttpResponse:
    """Shows each client's configuration for `toolbrief proxy` or, with `?rehearse`, for `toolbrief rehearse`."""
    catalog = find_catalog(request, catalog_id)
    command = "rehearse" if "rehearse" in request.GET else "proxy"
    is_draft = command == "rehearse" or not catalog.releases.exists()
    name = slugify(catalog.server_name or catalog.name)[:_MAX_SERVER_NAME_LENGTH] or "tools"
    servers = {name: _server_configuration(request, catalog, command, is_draft)}
    context = {
        "catalog": catalog,
        "connection": command,
        "is_draft": is_draft,
        "runs_here": not settings.TEAM,
        "has_variables": command == "proxy" and bool(variables_in(_source_arguments(catalog))),
        "configurations": [(client, file, pretty({key: servers})) for client, file, key in _CLIENT_FILES],
    }
    return render(request, "export/connect.html", context)


def _server_configuration(request: HttpRequest, catalog: Catalog, command: str, is_draft: bool) -> dict[str, object]:
    if is_draft:
        manifest_path = reverse("api-draft", args=[catalog.pk, "mcp"])
    else:
        manifest_path = reverse("api-release", args=[catalog.pk, "latest", "mcp"])
    source = _source_arguments(catalog) if command == "proxy" else []
    words = [*_toolbrief_command(), command, absolute(request, manifest_path), *source]
    server: dict[str, object] = {"type": "stdio", "command": words[0], "args": words[1:]}
    environment = {name: f"YOUR-{name.replace('_', '-')}" for name in variables_in(source)}
    if signed_in(request) and (is_draft or not catalog.releases_are_public):
        environment["TOOLBRIEF_TOKEN"] = "YOUR-API-TOKEN"
    if environment:
        server["env"] = environment
    return server


def _source_arguments(catalog: Catalog) -> list[str]:
    arguments: list[str] = json.loads(catalog.source_arguments)
    if arguments:
        return arguments
    # A catalog that an earlier version pulled has only the URL.
    return ["--url", catalog.source_url] if catalog.source_url else ["--", "YOUR-SERVER-COMMAND"]


def _toolbrief_command() -> list[str]:
    """This installation's command by its full path, since a client's PATH lacks our virtual environment."""
    if settings.TEAM:  # The client runs on another machine.
        return ["toolbrief"]
    if script := shutil.which("toolbrief", path=sysconfig.get_path("scripts")):
        return [script]
    if _MANAGE_PY.is_file():
        return [sys.executable, str(_MANAGE_PY)]
    return [shutil.which("toolbrief") or "toolbrief"]
