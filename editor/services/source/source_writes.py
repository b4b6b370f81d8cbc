"""Writing a catalog's edits into the local server's code, checking them against the server, and undoing that.

Each public function here starts the server, so it runs as a job. It returns a sentence for the page to show.
"""

from dataclasses import dataclass
from pathlib import Path

from editor.core.diff.catalogs import ToolDiff, catalog_diff
from editor.core.diff.fields import FieldChange
from editor.core.diff.nullable_enums import place_in
from editor.core.errors import InputError
from editor.core.i18n import counted, gettext
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.pointer import MISSING
from editor.core.merging.three_way import agree, with_taken
from editor.core.source.patch import FileChange, current_bytes
from editor.core.source.reader import same_words
from editor.core.toolset import Toolset
from editor.files import write_changes
from editor.models import Catalog
from editor.services.saving import writing
from editor.services.source.local_servers import LocalServer, take_pull
from editor.services.source.source_patches import CarriedEdit, patch_for


@dataclass
class Write:
    """The report of one "Write to source", with what its undo needs."""

    digest: str
    files: list[FileChange]
    edits: list[CarriedEdit]
    missing: list[CarriedEdit]
    """The edits that are in the files, but that the server does not give."""
    other_changes: list[ToolDiff]
    """What else the server gives differently than before the write."""

    @property
    def landed(self) -> list[CarriedEdit]:
        return [edit for edit in self.edits if edit not in self.missing]


def refresh(server: LocalServer, catalog: Catalog) -> str:
    toolset, notices = server.pull()
    changed = catalog_diff(server.pulled, toolset)
    take_pull(server, catalog, toolset)
    if server.last_write:
        # A server that is built from its source gives the edits only after the next build.
        server.last_write.missing = _not_given(server.last_write.missing, toolset)
    if changed:
        summary = gettext("Refreshed. The server has changed {tools}.").format(tools=counted(len(changed), "tool"))
    else:
        summary = gettext("Refreshed. The server’s tools have not changed.")
    return " ".join([summary, *notices])


def write(server: LocalServer, catalog: Catalog, digest: str) -> str:
    """`digest` is that of the patch that the user was shown."""
    folder = _folder_of(server)
    if server.last_write and server.last_write.digest == digest:
        return ""  # A second click, or a second tab.
    catalog.refresh_from_db()
    patch = patch_for(catalog, folder)
    if patch.digest != digest or not patch.files:
        raise InputError(
            gettext("The catalog or a file has changed since this patch was shown, so nothing was written.")
        )
    write_changes(folder, patch.files)
    toolset = _pull_or_put_back(server, folder, patch.files)
    others = _other_changes(server.pulled, toolset, patch.carried)
    server.last_write = Write(digest, patch.files, patch.carried, _not_given(patch.carried, toolset), others)
    take_pull(server, catalog, toolset)
    return ""


def undo(server: LocalServer, catalog: Catalog, digest: str) -> str:
    """Puts the files back. The catalog keeps its edits, which then wait to be written again."""
    folder = _folder_of(server)
    last = server.last_write
    if last is None:
        return ""  # A second click, or a second tab.
    if last.digest != digest:
        raise InputError(gettext("There has been another write since that one, so nothing was undone."))
    for file in last.files:
        if current_bytes(folder, file.path) != file.after:
            refusal = gettext(
                "{path} has been edited since the write. Undoing would lose that, so no file was changed."
            )
            raise InputError(refusal.format(path=file.path))
    write_changes(folder, [file.reversed() for file in last.files])
    server.last_write = None
    server.has_conflicts = False
    _mark_as_not_shipped(catalog, last.edits)
    try:
        toolset, _ = server.pull()
    except InputError as error:
        raise InputError(
            gettext("The files are back, but the server did not start. {cause}").format(cause=error)
        ) from None
    take_pull(server, catalog, toolset)
    return gettext("The files are as they were. Your edits are still in the catalog.")


def _folder_of(server: LocalServer) -> Path:
    if server.folder is None:
        raise InputError(gettext("Toolbrief was started without --source, so it has no folder to write to."))
    return server.folder


def _pull_or_put_back(server: LocalServer, folder: Path, files: list[FileChange]) -> Toolset:
    try:
        toolset, _ = server.pull()
    except InputError as error:
        _put_back(folder, files, error)
        text = gettext("The server did not start with the edits, so the files were put back. {cause}")
        raise InputError(text.format(cause=error)) from None
    except Exception as error:
        _put_back(folder, files, error)
        raise
    return toolset


def _put_back(folder: Path, files: list[FileChange], cause: Exception) -> None:
    try:
        write_changes(folder, [file.reversed() for file in files])
    except InputError as obstacle:
        text = gettext("The server did not start with the edits, and {paths} could not be put back. {obstacle} {cause}")
        paths = ", ".join(file.path for file in files)
        raise InputError(text.format(paths=paths, obstacle=obstacle, cause=cause)) from None


def _not_given(edits: list[CarriedEdit], toolset: Toolset) -> list[CarriedEdit]:
    return [edit for edit in edits if not _is_given(edit, toolset)]


def _is_given(edit: CarriedEdit, toolset: Toolset) -> bool:
    if edit.tool not in toolset.names:
        return False
    wanted = edit.field.new
    given = pointer.resolve(toolset.tool_named(edit.tool).raw, _place(edit, toolset))
    if isinstance(wanted, str) and isinstance(given, str):
        return same_words(wanted, given)
    return agree(wanted, given)


def _place(edit: CarriedEdit, toolset: Toolset) -> str:
    return place_in(toolset.tool_named(edit.tool).raw, edit.field.pointer)


def _other_changes(before: Toolset, after: Toolset, edits: list[CarriedEdit]) -> list[ToolDiff]:
    landed = {(edit.tool, _place(edit, after)) for edit in edits if _is_given(edit, after)}
    diffs = []
    for diff in catalog_diff(before, after):
        if others := [change for change in diff.changes if (diff.name, change.field.pointer) not in landed]:
            diffs.append(diff._replace(changes=others))
    return diffs


def _mark_as_not_shipped(catalog: Catalog, edits: list[CarriedEdit]) -> None:
    """Otherwise the next pull would take the old text for the server's own edit, and put it over the catalog's."""
    with writing(None, catalog):
        for edit in edits:
            entry = catalog.entries.get(pk=edit.entry_id)
            upstream, at = entry.upstream_raw, edit.field.pointer
            parent, _ = pointer.parent_and_key(at)
            if upstream is None or not isinstance(pointer.resolve(upstream, parent), dict):
                continue
            if edit.field.old is MISSING and pointer.resolve(upstream, at) is MISSING:
                continue
            entry.upstream = compact(with_taken(upstream, [FieldChange(at, edit.field.new, edit.field.old)]))
            entry.save(update_fields=["upstream"])
