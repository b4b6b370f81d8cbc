"""Adding, saving, ordering and deleting tools."""

from collections.abc import Container, Mapping
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import F, Max
from django.utils import timezone

from editor.core import limits
from editor.core.errors import InputError
from editor.core.jsondoc.codec import compact, same
from editor.core.jsondoc.values import JsonObject, check_size
from editor.core.merging.versions import Version
from editor.core.renames.former_names import after_save
from editor.core.renames.upstream import after_edit, records_in
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, Entry, EventKind, Revision, Source
from editor.services.draft.merging import check_up_to_date, version_of
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import snapshot_of
from editor.services.saving import Basis, record_event, writing, writing_from

BLANK_TOOL: JsonObject = {"name": "", "description": "", "inputSchema": {"type": "object", "properties": {}}}
_MAX_PAUSE_WHILE_RENAMING = timedelta(minutes=1)


def append_tools(
    actor: User | None,
    catalog: Catalog,
    raws: list[JsonObject],
    *,
    source: Toolset | None = None,
    is_served: bool = True,
) -> list[Entry]:
    """`source` is the toolset that they were imported from, or None for tools written here.

    `is_served` is false if that toolset is an edited copy, and so the server lacks them.
    """
    records = records_in(source.envelope) if source else {}
    contents = [compact(raw) for raw in raws]
    with writing(actor, catalog):
        _check_room(catalog, len(raws))
        start = (catalog.entries.aggregate(last=Max("position"))["last"] or 0) + 1
        entries = []
        for position, (raw, content) in enumerate(zip(raws, contents, strict=True), start):
            entry = Entry(catalog=catalog, position=position, head_digest=digest_of(content))
            if source:
                name = Tool(raw).name
                entry.upstream = content if is_served else ""
                entry.set_upstream_names(name, records.get(name, {}))
            entries.append(entry)
        Entry.objects.bulk_create(entries)
        Revision.objects.bulk_create(
            Revision(entry=entry, number=1, content=content, digest=entry.head_digest, author=actor)
            for entry, content in zip(entries, contents, strict=True)
        )
    return entries


def save_tool(
    actor: User | None, entry: Entry, raw: JsonObject, unfinished: Mapping[str, str], basis: Basis
) -> Revision:
    """Stores a page's work. Raises MergedError or ConflictError where that would undo another's."""
    check_size(raw)
    with writing(actor, entry.catalog):
        entry.refresh_from_db(fields=["head_number", "deleted_at"])
        check_up_to_date(entry, Version.from_stored(raw, unfinished), basis)
        return store_revision(actor, entry, raw, unfinished, basis)


def store_revision(
    actor: User | None, entry: Entry, raw: JsonObject, unfinished: Mapping[str, str], basis: Basis
) -> Revision:
    """Stores a new revision, unless it equals the current one. The caller holds the lock."""
    check_size(raw)
    entry.refresh_from_db(fields=["head_number", "upstream", "dropped_upstream", "renames", "former_names"])
    head = entry.head()
    if same(raw, head.raw) and unfinished == head.unfinished_texts:
        return head

    content = compact(raw)
    entry.head_number = head.number + 1
    entry.head_digest = digest_of(content)
    if entry.upstream or entry.dropped_upstream or entry.renames:
        names = after_edit(entry.upstream_names, Tool(head.raw), Tool(raw), basis.retyped)
        entry.set_upstream_names(Tool(raw).name, names)
    _note_former_names(entry, head, Tool(raw), basis)
    entry.save(update_fields=["head_number", "head_digest", "renames", "former_names"])
    return entry.revisions.create(
        number=entry.head_number,
        content=content,
        digest=entry.head_digest,
        unfinished=compact(dict(unfinished)),
        page=basis.page,
        author=actor,
    )


def _note_former_names(entry: Entry, previous: Revision, tool: Tool, basis: Basis) -> None:
    is_recent = timezone.now() - previous.created_at < _MAX_PAUSE_WHILE_RENAMING
    is_still_typing = bool(basis.page) and basis.page == previous.page and is_recent
    old = Tool(previous.raw)
    entry.set_former(after_save(entry.former, old, tool, basis.retyped, previous.number + 1, is_still_typing))


def replace_content(actor: User | None, entry: Entry, raw: JsonObject, page: str = "") -> None:
    """Saves over the current revision, and keeps its unfinished text. The caller holds the lock."""
    head = entry.head()
    store_revision(actor, entry, raw, version_of(head).changed_to(raw).unfinished, Basis(head.number, page))


def store_routing(actor: User | None, entry: Entry, name: str, record: JsonObject) -> None:
    """Sets where a tool's calls go. That makes no revision, so an event names its author. The caller holds the lock."""
    stored = entry.renames
    entry.set_upstream_names(name, record)
    if entry.renames != stored:
        entry.save(update_fields=["renames"])
        record_event(actor, entry.catalog, EventKind.ROUTED, entry)


def duplicate_tool(actor: User | None, entry: Entry) -> Entry:
    with writing(actor, entry.catalog):
        entry.refresh_from_db(fields=["head_number"])
        original = version_of(entry.head())
        name = _copy_name(Tool(original.raw).name, snapshot_of(entry.catalog).toolset.names)
        renamed = original.changed_to(original.raw | {"name": name})
        (copy,) = append_tools(actor, entry.catalog, [renamed.raw])
        copy.revisions.update(unfinished=compact(renamed.unfinished))
        move_tool(actor, copy, after=entry)
    return copy


def _copy_name(original: str, taken: Container[str]) -> str:
    name = f"{original}_copy"
    number = 1
    while name in taken:
        number += 1
        name = f"{original}_copy{number}"
    return name


def move_tool(actor: User | None, entry: Entry, after: Entry | None) -> None:
    """Puts a tool behind another, or first if `after` is None."""
    with writing(actor, entry.catalog):
        entries = entry.catalog.entries
        position = entries.get(pk=after.pk).position + 1 if after else 0
        entries.filter(position__gte=position).update(position=F("position") + 1)
        entries.filter(pk=entry.pk).update(position=position)
        record_event(actor, entry.catalog, EventKind.MOVED, entry)


def set_deleted(actor: User | None, entry: Entry, deleted: bool) -> None:
    """A deleted tool keeps its revisions and its position, so undoing puts it back as it was."""
    with writing(actor, entry.catalog):
        store_deleted(actor, entry, deleted)


def store_deleted(actor: User | None, entry: Entry, deleted: bool) -> None:
    """As `set_deleted`, for a caller that holds the lock."""
    _check_room(entry.catalog, 0 if deleted else 1)
    entry.deleted_at = timezone.now() if deleted else None
    entry.save(update_fields=["deleted_at"])
    record_event(actor, entry.catalog, EventKind.DELETED if deleted else EventKind.RESTORED, entry)


def restore_revision(actor: User | None, entry: Entry, number: int) -> None:
    """An old revision becomes the newest, and a deleted tool comes back."""
    with writing_from(actor, entry.catalog, Source.RESTORE):
        entry.refresh_from_db(fields=["head_number", "deleted_at"])
        if entry.deleted_at:
            store_deleted(actor, entry, False)
        old = entry.revisions.get(number=number)
        store_revision(actor, entry, old.raw, old.unfinished_texts, Basis(entry.head_number))


def _check_room(catalog: Catalog, added: int) -> None:
    if catalog.entries.filter(deleted_at=None).count() + added > limits.MAX_TOOLS:
        raise InputError(limits.too_many_tools())
