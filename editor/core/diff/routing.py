"""Where the proxy sends a tool's calls, in words. The records are those of core/renames/upstream.py."""

from editor.core.diff.changes import Change
from editor.core.diff.fields import FieldChange
from editor.core.i18n import gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import JsonObject, object_or_empty


def routing_changes(old: JsonObject | None, new: JsonObject) -> list[Change]:
    """A change for the tool, and one for each argument, that goes elsewhere now. `old` is None for a new tool."""
    before, after = _sentences(old or {}), _sentences(new)
    at = pointer.child("", gettext("routing"))
    changes = []
    for subject in before | after:
        was, now = before.get(subject, MISSING), after.get(subject, MISSING)
        if was != now:
            changes.append(Change(FieldChange(at, MISSING if old is None else was, now), "model"))
    return changes


def _sentences(record: JsonObject) -> dict[str, str]:
    """By the argument's path, or by an empty one for the tool."""
    if "tool" in record:
        sentences = {"": gettext("Calls go to the server's tool “{name}”.").format(name=record["tool"])}
    else:
        sentences = {"": gettext("Calls go to the server's tool of the same name.")}
    for path, name in object_or_empty(record.get("parameters")).items():
        message = gettext("The argument “{ours}” is sent as “{theirs}”.")
        sentences[path] = message.format(ours=path.removeprefix("/"), theirs=name)
    return sentences
