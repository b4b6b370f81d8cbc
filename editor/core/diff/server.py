"""What changed in a manifest beside its tools."""

from editor.core.diff.changes import Change, tool_changes
from editor.core.formats.mcp import SERVER_KEY
from editor.core.i18n import gettext
from editor.core.jsondoc.values import JsonObject, object_or_empty


def server_changes(old: JsonObject, new: JsonObject) -> list[Change]:
    return tool_changes(_readable(old), _readable(new))


def _readable(details: JsonObject) -> JsonObject:
    """Names the members of the imported envelope in words, and leaves out those that every export writes anyway."""
    readable = dict(details)
    envelope = object_or_empty(readable.pop("other", None))
    if envelope.get("ttlMs"):
        readable[gettext("cache lifetime, ms")] = envelope["ttlMs"]
    if envelope.get("cacheScope") != "private":
        readable[gettext("cache scope")] = envelope.get("cacheScope")
    metadata = dict(object_or_empty(envelope.get("_meta")))
    # An export takes the name and the instructions from the catalog, where they have rows of their own.
    ours = object_or_empty(metadata.pop(SERVER_KEY, None))
    readable[gettext("server details")] = {
        key: ours[key] for key in ours if key not in ("name", "instructions")
    } or None
    readable[gettext("metadata")] = metadata or None
    return readable
