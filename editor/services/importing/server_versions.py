"""What the server is known to have for each of a catalog's entries."""

import json
from collections.abc import Collection

from editor.core.jsondoc.values import JsonObject
from editor.core.tool import ERRORS, Tool
from editor.models import Entry


def server_versions(entries: Collection[Entry], ours: dict[int, Tool]) -> dict[int, Tool]:
    """By entry id. `ours` has at least the live entries' tools.

    A tool that was deleted and then written again under its name is one tool to the server, so the live entry gets it.
    """
    live = [entry for entry in entries if not entry.deleted_at and entry.pk in ours]
    versions = {entry.pk: _upstream(entry, ours[entry.pk]) for entry in live if entry.upstream}
    names = {version.name for version in versions.values()}
    unknown_to_server = {ours[entry.pk].name: entry.pk for entry in live if not entry.upstream}
    for entry in entries:
        if entry.deleted_at and entry.upstream:
            version = Tool(json.loads(entry.unmerged_upstream or entry.upstream))
            if version.name not in names:
                names.add(version.name)
                versions[unknown_to_server.get(version.name, entry.pk)] = version
    return versions


def as_served(tool: Tool) -> JsonObject:
    """The tool without its error messages, which no server lists."""
    return {key: value for key, value in tool.raw.items() if key != ERRORS}


def _upstream(entry: Entry, ours: Tool) -> Tool:
    """Most tools are unedited, and need not be parsed again."""
    latest = entry.unmerged_upstream or entry.upstream
    return ours if ours.json == latest else Tool(json.loads(latest))
