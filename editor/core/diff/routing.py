"""Where the proxy sends a tool's calls, in words. The records are those of core/renames/upstream.py."""

from editor.core.diff.changes import Change
from editor.core.diff.fields import FieldChange
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import JsonObject, object_or_empty


def routing_changes(old: JsonObject | None, new: JsonObject) -> list[Change]:
    """One change, or none. `old` is None for a new tool."""
    if compact(old or {}) == compact(new):
        return []
    before = MISSING if old is None else routing_in_words(old)
    return [Change(FieldChange(pointer.child("", gettext("routing")), before, routing_in_words(new)), "model")]


def routing_in_words(record: JsonObject) -> str:
    if "tool" in record:
        lines = [gettext("Calls go to the server's tool “{name}”.").format(name=record["tool"])]
    else:
        lines = [gettext("Calls go to the server's tool of the same name.")]
    for path, name in object_or_empty(record.get("parameters")).items():
        message = gettext("The argument “{ours}” is sent as “{theirs}”.")
        lines.append(message.format(ours=path.removeprefix("/"), theirs=name))
    return "\n".join(lines)
