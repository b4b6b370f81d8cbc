"""The edits that the server's own code does not have yet."""

from typing import NamedTuple

from django.contrib.auth.models import User

from editor.core.diff.alike import alike
from editor.core.diff.changes import Change, tool_changes
from editor.core.diff.fields import FieldChange
from editor.core.diff.nullable_enums import is_given_inside
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact, pretty
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.renames.alignment import aligned
from editor.core.tool import ERRORS, Tool
from editor.models import Catalog, Entry
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints.findings import is_blank
from editor.services.importing.server_versions import as_served, server_versions
from editor.services.saving import StaleError, writing


class Edited(NamedTuple):
    """A tool that differs from the upstream's, or the instructions if `entry_id` is None."""

    entry_id: int | None
    name: str
    """The name that the server's code has."""
    changes: list[Change]
    is_dropped: bool = False
    """The server had the tool, and has it no longer."""
    errors_digest: str = ""
    """Set while the tool's error messages wait to be ticked off. No server lists them, so only a person can."""


def changes_to_ship(catalog: Catalog) -> list[Edited]:
    ours = {entry_id: tool for entry_id, tool in snapshot_of(catalog).tools.items() if not is_blank(tool)}
    instructions = _differences({"instructions": catalog.upstream_instructions}, {"instructions": catalog.instructions})
    edits = [Edited(None, gettext("The server"), instructions)]
    entries = list(catalog.entries.all())
    versions = server_versions(entries, snapshot_of(catalog).tools)
    for entry in entries:
        old, new = versions.get(entry.pk), ours.get(entry.pk)
        if new and entry.unmerged_upstream:
            # What the server changed while the tool was deleted is for the next pull to merge, not to be undone.
            old = Tool(entry.upstream_raw or {})
        if old is not new and (tool := old or new):
            is_dropped = not old and bool(entry.dropped_upstream)
            edits.append(Edited(entry.pk, tool.name, _changes(entry, old, new), is_dropped, _waiting(entry, old, new)))
    return [edit for edit in edits if edit.changes]


def count_to_ship(catalog: Catalog) -> int:
    """Nothing waits in a catalog that was written here, since no server is known to be behind it."""
    if not catalog.entries.exclude(upstream="", dropped_upstream="").exists():
        return 0
    return len(changes_to_ship(catalog))


def _changes(entry: Entry, old: Tool | None, new: Tool | None) -> list[Change]:
    if old and new:
        return _edits(old, new, entry.upstream_names)
    if not new:
        return tool_changes(old.raw if old else None, None)
    # A new tool's JSON is for pasting into a server, so its error messages, under our own key, go separately.
    served = as_served(new)
    (added,) = tool_changes(None, served)
    if entry.dropped_upstream:
        added = added._replace(what=gettext("dropped by the server, kept here"))
    return [added, *tool_changes(served, new.raw)]


def _edits(old: Tool, new: Tool, record: JsonObject) -> list[Change]:
    """`record` holds the known renames. Without it, a renamed and reworded parameter would seem to be new."""
    alignment = aligned(old.raw, new.raw, old.raw, record, {})
    renamed = [one for one in alignment.counterparts if one.name != one.their_name]
    if not all(one.places for one in renamed):
        return _differences(old.raw, new.raw)
    renames = {one.places[0]: FieldChange(one.places[0], one.their_name, one.name) for one in renamed}
    changes = [Change(field, "breaking", gettext("parameter renamed")) for field in renames.values()]
    return changes + _differences(alignment.theirs, new.raw)


def _differences(old: JsonObject, new: JsonObject) -> list[Change]:
    return [change for change in tool_changes(old, new) if not _is_served(change.field, old)]


def _is_served(field: FieldChange, served: JsonObject) -> bool:
    return alike(field.old, field.new, field.pointer) or is_given_inside(served, field.pointer, field.new)


def _waiting(entry: Entry, old: Tool | None, new: Tool | None) -> str:
    if entry.upstream and old and new and old.raw.get(ERRORS) != new.raw.get(ERRORS):
        return _errors_digest(new.raw)
    return ""


def tick_off_errors(actor: User | None, entry: Entry, digest: str) -> None:
    """Notes that the server's code has the tool's error messages. `digest` is that of the ones that were shown."""
    with writing(actor, entry.catalog):
        entry.refresh_from_db(fields=["head_number", "upstream"])
        ours, upstream = entry.head().raw, entry.upstream_raw
        if upstream is None or digest != _errors_digest(ours):
            raise StaleError(gettext("The tool has changed since this page was shown, so nothing was ticked off."))
        upstream.pop(ERRORS, None)
        entry.upstream = compact(upstream | ({ERRORS: ours[ERRORS]} if ERRORS in ours else {}))
        entry.save(update_fields=["upstream"])


def _errors_digest(raw: JsonObject) -> str:
    return digest_of(compact(raw.get(ERRORS)))


def as_text(value: Json) -> str:
    if value is MISSING:
        return ""
    return value if isinstance(value, str) else pretty(value)
