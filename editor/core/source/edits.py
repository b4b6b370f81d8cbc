"""The edits between two versions of a catalog, and which of them can be carried into code at all."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from editor.core.diff.alike import alike
from editor.core.diff.fields import FieldChange, field_changes
from editor.core.diff.nullable_enums import is_given_inside
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json, JsonObject, text_or_empty
from editor.core.renames.detection import renamed_tools
from editor.core.renames.upstream import records_in, still_needed
from editor.core.schema.walk import subschemas
from editor.core.source.reader import Field
from editor.core.text.placeholders import PLACEHOLDER
from editor.core.text.prose import NAME, prose_of
from editor.core.tool import ERRORS, SCHEMA_FIELDS, Tool
from editor.core.toolset import Toolset

_ADDED = Message("A new tool needs a handler, so add it by hand.")
_REMOVED = Message("Remove the tool and its handler by hand.")
_RENAMED = Message("A rename changes the handler and its callers too, so make it by hand.")
_SAME_NAME = Message("Several tools have this name.")
_INSTRUCTIONS = Message("The server's instructions are not carried into code.")
_ERROR_MESSAGES = Message("Error messages belong in the tool's handler.")
_UNFINISHED = Message("The text still has a ⟨placeholder⟩. Fill it in first.")
_NAMES_A_FUTURE_TOOL = Message(
    "The text points to `{name}`, which the code does not have yet. Add or rename that first."
)
_NOT_WORDING = Message("Only descriptions, titles and allowed values are carried into code.")


class Edit(NamedTuple):
    field: Field
    old: Json
    new: Json
    obstacle: Message | None = None
    """Why it is left to the author, whatever the code looks like."""


def wording_pointers(tool: Tool) -> list[str]:
    """Every description, title and enum that the tool has or could be given."""
    pointers = ["/description", "/title", "/annotations/title"]
    for schema in SCHEMA_FIELDS:
        for at, _ in subschemas(tool.raw.get(schema), f"/{schema}"):
            pointers += [f"{at}/description", f"{at}/title", f"{at}/enum"]
    return pointers


def edits_between(old: Toolset, new: Toolset) -> Iterator[Edit]:
    """Each edit has the tool's old name, which is the one in the code."""
    future_names = new.names.keys() - old.names.keys()
    for edit in _all_edits(old, new):
        yield edit if edit.obstacle else edit._replace(obstacle=_reason_to_wait(edit, future_names))


def _reason_to_wait(edit: Edit, future_names: Collection[str]) -> Message | None:
    """A text that would mislead the model if the running server gave it now."""
    if not isinstance(edit.new, str):
        return None
    old_text = text_or_empty(edit.old)
    if any(blank not in old_text for blank in PLACEHOLDER.findall(edit.new)):
        return _UNFINISHED
    for match in prose_of(edit.new).identifiers:
        if match[0] in future_names and match[0] not in NAME.findall(old_text):
            return _NAMES_A_FUTURE_TOOL.format(name=match[0])
    return None


def _all_edits(old: Toolset, new: Toolset) -> Iterator[Edit]:
    # A plain list of tools has no instructions, which is no reason to remove the server's.
    if new.instructions and not alike(old.instructions, new.instructions, "/instructions"):
        yield Edit(Field("", "/instructions"), old.instructions, new.instructions, _INSTRUCTIONS)
    records = records_in(new.envelope)
    unmatched = dict.fromkeys(old.tools)
    added = []
    for tool in new.tools:
        record = records.get(tool.name, {})
        name = record["tool"] if record.get("tool") in old.names else tool.name
        before = next((each for each in unmatched if each.name == name), None)
        if before is None:
            added.append(tool)
            continue
        del unmatched[before]
        yield from _edits_of_a_tool(before, tool, record, has_a_namesake=old.names[name] > 1)
    # These renames are only guessed, so none of a renamed tool's edits is written.
    renamed = renamed_tools(list(unmatched), added)
    for tool in unmatched:
        if tool in renamed:
            changes = field_changes(tool.raw, renamed[tool].raw)
            yield from (Edit(Field(tool.name, at), was, now, _RENAMED) for at, was, now in changes)
        else:
            yield Edit(Field(tool.name, ""), tool.raw, MISSING, _REMOVED)
    for tool in added:
        if tool not in renamed.values():
            yield Edit(Field(tool.name, ""), MISSING, tool.raw, _ADDED)


def _edits_of_a_tool(old: Tool, new: Tool, record: JsonObject, *, has_a_namesake: bool) -> Iterator[Edit]:
    if old.json == new.json:
        return
    renames = still_needed(record, new, old).get("parameters", {})
    renamed = {*renames.values(), *(pointer.parent_and_key(path)[1] for path in renames)}
    wording = set(wording_pointers(old))
    for change in field_changes(old.raw, new.raw):
        if alike(change.old, change.new, change.pointer) or is_given_inside(old.raw, change.pointer, change.new):
            continue
        obstacle = _SAME_NAME if has_a_namesake else _obstacle(change, wording, renamed)
        yield Edit(Field(old.name, change.pointer), change.old, change.new, obstacle)


def _obstacle(change: FieldChange, wording: Collection[str], renamed: Collection[str]) -> Message | None:
    keys = pointer.split(change.pointer)
    if keys == ["name"] or any(f"{pointer.child('/properties', name)}/" in f"{change.pointer}/" for name in renamed):
        return _RENAMED
    if keys[0] == ERRORS:
        return _ERROR_MESSAGES
    kind = list if keys[-1] == "enum" else str
    if change.pointer in wording and (change.new is MISSING or isinstance(change.new, kind)):
        return None
    return _NOT_WORDING
