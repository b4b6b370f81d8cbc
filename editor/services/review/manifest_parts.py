"""Assigns everything else in a manifest to a tool or to the server, so that all of it gets reviewed."""

import json
import threading
from collections.abc import Container
from typing import NamedTuple

from cachetools import LRUCache, cached

from editor.core.formats import mcp
from editor.core.jsondoc.values import JsonObject, object_or_empty
from editor.core.toolset import Toolset
from editor.models import Release

_ALWAYS_WRITTEN = mcp.envelope(Toolset([]))


class ManifestParts(NamedTuple):
    details: JsonObject
    """What is reviewed as the server's: `server`, `instructions`, and the rest as `other`. Each only if it is there."""
    routing: dict[str, JsonObject]
    """What is reviewed with each tool, by its name: the record of core/renames/upstream.py."""


def draft_parts(toolset: Toolset) -> ManifestParts:
    return divide(mcp.envelope(toolset), toolset.names)


@cached(LRUCache(256), key=lambda release: release.digest, lock=threading.Lock())
def release_parts(release: Release) -> ManifestParts:
    """Cached, because every page of a catalog needs this and a manifest can be large."""
    envelope = json.loads(release.manifest)
    names = {tool["name"] for tool in envelope.pop("tools")}
    return divide(envelope, names)


def divide(envelope: JsonObject, names: Container[str]) -> ManifestParts:
    """Takes out what has a place of its own. Whatever remains, known or not, stays in `other`."""
    other = {key: value for key, value in envelope.items() if (key, value) not in _ALWAYS_WRITTEN.items()}
    meta = dict(object_or_empty(other.pop("_meta", None)))
    server = dict(object_or_empty(meta.pop(mcp.SERVER_KEY, None)))
    details = {"server": server.pop("name", ""), "instructions": server.pop("instructions", "")}
    records = object_or_empty(server.pop("renamed", None))
    if strays := {name: record for name, record in records.items() if name not in names}:
        server["renamed"] = strays
    if server:
        meta[mcp.SERVER_KEY] = server
    if meta:
        other["_meta"] = meta
    details["other"] = other
    return ManifestParts(
        {key: value for key, value in details.items() if value},
        {name: record for name, record in records.items() if name in names},
    )
