"""A catalog's edits as a patch to its server's code, and what the patch leaves to the author."""

from pathlib import Path
from typing import NamedTuple

from editor.core.diff.changes import Change
from editor.core.diff.fields import FieldChange
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import JsonObject
from editor.core.merging.three_way import with_taken
from editor.core.source.folder import read_folder
from editor.core.source.patch import FileChange, file_changes
from editor.core.source.plan import GENERATED_TITLE, Applied, Left, plan_edits
from editor.core.source.reader import Field, Place
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog
from editor.services.draft.batches import Step
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints.findings import is_blank
from editor.services.source.shipping import Edited, as_text, changes_to_ship


class CarriedEdit(NamedTuple):
    entry_id: int
    tool: str
    """The name that the server's code has."""
    field: FieldChange
    place: Place


class LeftChange(NamedTuple):
    change: Change
    why: Left | None
    """The reason and the place. None where there is no source folder to look in."""

    @property
    def new_text(self) -> str:
        return as_text(self.change.field.new)


class LeftTool(NamedTuple):
    """A tool with changes to make by hand, or the instructions if `entry_id` is None."""

    entry_id: int | None
    name: str
    changes: list[LeftChange]
    is_dropped: bool = False
    errors_digest: str = ""
    """These two are as in `Edited`."""


class Patch(NamedTuple):
    files: list[FileChange]
    carried: list[CarriedEdit]
    """Also holds the edits that the code has already, but that the server did not give at the last pull."""
    left: list[LeftTool]
    digest: str
    """Changes with the catalog, and with any file that the patch touches."""
    generated_titles: int = 0
    """How many of the removed titles the SDK generates. They are not in the code, so they are not in `left`."""

    @property
    def left_count(self) -> int:
        return sum(len(tool.changes) for tool in self.left)

    @property
    def shared_edits(self) -> list[tuple[Field, FieldChange]]:
        """Each edit that was left because its code is shared, with each other field that uses that code."""
        changes = (left for tool in self.left for left in tool.changes)
        return [(field, left.change.field) for left in changes if left.why for field in left.why.sharers]


def old_tools(catalog: Catalog) -> Toolset:
    """What the server gave at the last pull: OLD for `toolbrief apply`."""
    raws = [entry.upstream_raw for entry in catalog.entries.all()]
    return Toolset([Tool(raw) for raw in raws if raw], catalog.server_name, catalog.upstream_instructions)


def new_tools(catalog: Catalog) -> Toolset:
    """The draft: NEW for `toolbrief apply`."""
    toolset = snapshot_of(catalog).toolset
    return toolset.with_tools(tool for tool in toolset.tools if not is_blank(tool))


def patch_for(catalog: Catalog, folder: Path | None) -> Patch:
    """Without a folder, everything is left. Raises InputError if the folder cannot be read."""
    catalog_digest = snapshot_of(catalog).digest
    edited_tools = changes_to_ship(catalog)
    if folder is None or not edited_tools:
        return Patch([], [], _left(edited_tools, [], []), catalog_digest)
    sources = read_folder(folder)
    plan = plan_edits(old_tools(catalog), new_tools(catalog), sources)
    files = file_changes(folder, sources, plan.replacements)
    carried = _carried(edited_tools, plan.applied)
    digest = digest_of(repr((catalog_digest, files)))
    titles = sum(left.reason == GENERATED_TITLE for left in plan.left)
    return Patch(files, carried, _left(edited_tools, carried, plan.left), digest, titles)


def sharing_steps(catalog: Catalog, patch: Patch) -> list[Step]:
    """An edit to code that several tools share is written only if all have it. These steps give it to the others."""
    tools = snapshot_of(catalog).tools
    ids = {Tool(raw).name: entry.pk for entry in catalog.entries.filter(deleted_at=None) if (raw := entry.upstream_raw)}
    raws: dict[int, JsonObject] = {}
    for (name, at), (_, old, new) in patch.shared_edits:
        if name not in ids:
            continue
        raw = raws.get(ids[name], tools[ids[name]].raw)
        has_the_place = isinstance(pointer.resolve(raw, pointer.parent_and_key(at)[0]), dict)
        if has_the_place and pointer.resolve(raw, at) == old:
            raws[ids[name]] = with_taken(raw, [FieldChange(at, old, new)])
    return [Step(entry_id, tools[entry_id].raw, raw) for entry_id, raw in raws.items()]


def _carried(edited_tools: list[Edited], applied: list[Applied]) -> list[CarriedEdit]:
    places = {(edit.tool, edit.pointer): edit.place for edit in applied}
    carried = []
    for edited in edited_tools:
        for change in edited.changes:
            place = places.get((edited.name, change.field.pointer))
            if place and edited.entry_id:
                carried.append(CarriedEdit(edited.entry_id, edited.name, change.field, place))
    return carried


def _left(edited_tools: list[Edited], carried: list[CarriedEdit], reasons: list[Left]) -> list[LeftTool]:
    done = {(edit.entry_id, edit.field.pointer) for edit in carried}
    tools = []
    for edited in edited_tools:
        name = edited.name if edited.entry_id else ""
        own_reasons = [reason for reason in reasons if reason.tool == name]
        changes = [change for change in edited.changes if (edited.entry_id, change.field.pointer) not in done]
        generated = {reason.pointer for reason in own_reasons if reason.reason == GENERATED_TITLE}
        if changes := [change for change in changes if change.field.pointer not in generated]:
            left = [LeftChange(change, _reason_for(change.field.pointer, own_reasons)) for change in changes]
            tools.append(LeftTool(edited.entry_id, edited.name, left, edited.is_dropped, edited.errors_digest))
    return tools


def _reason_for(at: str, reasons: list[Left]) -> Left | None:
    """One change, such as a parameter's rename, may be several edits in the plan, at other depths."""
    exact = [reason for reason in reasons if reason.pointer == at]
    nested = [
        reason for reason in reasons if pointer.is_within(at, reason.pointer) or pointer.is_within(reason.pointer, at)
    ]
    return next(iter(exact + nested), None)
