"""What a release or the draft holds, in one shape, so that any two can be compared."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from editor.core.formats import mcp
from editor.core.jsondoc.values import JsonObject, object_or_empty, text_or_empty
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Release
from editor.services.draft.snapshots import Snapshot
from editor.services.review.manifest_parts import divide
from editor.services.review.pending import tools_of


class Contents(NamedTuple):
    tools: dict[int, Tool]
    """By entry id, in the manifest's order."""
    envelope: JsonObject
    """All that the manifest holds beside its tools."""

    @property
    def server_name(self) -> str:
        return text_or_empty(self._server.get("name"))

    @property
    def instructions(self) -> str:
        return text_or_empty(self._server.get("instructions"))

    @property
    def routing(self) -> dict[str, JsonObject]:
        """The records of core/renames/upstream.py by tool name, exactly as the manifest has them."""
        return object_or_empty(self._server.get("renamed"))

    @property
    def details(self) -> JsonObject:
        """The server's part of the manifest, as review sees it."""
        return divide(self.envelope, {tool.name for tool in self.tools.values()}).details

    @property
    def _server(self) -> JsonObject:
        return object_or_empty(object_or_empty(self.envelope.get("_meta")).get(mcp.SERVER_KEY))


def no_contents() -> Contents:
    """What the first release is compared with."""
    return Contents({}, mcp.envelope(Toolset([])))


def draft_contents(snapshot: Snapshot) -> Contents:
    return Contents(snapshot.tools, mcp.envelope(snapshot.toolset))


def release_contents(release: Release, loaded: Mapping[str, Tool] = {}) -> Contents:
    envelope = json.loads(release.manifest)
    del envelope["tools"]
    return Contents(tools_of(release, loaded), envelope)
