"""Adding, saving, ordering and deleting tools."""

from collections.abc import Mapping
from itertools import count

from django.db.models import F, Max
from django.utils import timezone

from editor.core import limits
from editor.core.diff.conflicts import differences, merged
from editor.core.errors import InputError
from editor.core.jsondoc.codec import compact, same
from editor.core.jsondoc.values import JsonObject, check_size
from editor.core.renames.upstream import after_edit, records_in
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from editor.models import Catalog, Entry, Revision
from editor.services.saving import ConflictError, Origin, record, writing
from editor.services.snapshots import digest_of, snapshot_of

BLANK_TOOL: JsonObject = {"name": "", "description": "", "inputSchema": {"type": "object", "properties": {}}}
# Lets unfinished text be compared and chosen like one of the tool's own keys.
_UNFINISHED = "(unfinished text)"


def append_tools(catalog: Catalog, raws: list[JsonObject], *, source: Toolset | None = None) -> list[Entry]:
    """`source` is the catalog that they were imported with, if they were."""
    records = records_in(source.envelope) if source else {}
    contents = [compact(raw) for raw in raws]
    with writing(catalog):
        _check_room(catalog, len(raws))
        start = (catalog.entries.aggregate(last=Max("position"))["last"] or 0) + 1
        entries = [
            Entry(
                catalog=catalog, position=position, head_digest=digest_of(content), upstream=content if source else ""
            )
            for position, content in enumerate(contents, start)
        ]
        for entry, tool in zip(entries, map(Tool, raws), strict=True):
            entry.set_upstream_names(tool.name, records.get(tool.name, {}))
        Entry.objects.bulk_create(entries)
        Revision.objects.bulk_create(
            Revision(entry=entry, number=1, content=content, digest=entry.head_digest, author=catalog.actor)
            for entry, content in zip(entries, contents, strict=True)
        )
    return entries


def save_tool(entry: Entry, raw: JsonObject, unfinished: Mapping[str, str], origin: Origin) -> Revision:
    """Store a new revision, unless it equals the current one. Raises ConflictError over another page's newer work."""
    check_size(raw)
    with writing(entry.catalog):
        entry.refresh_from_db(fields=["head_number", "upstream", "renames"])
        head = entry.head()
        mine, theirs = _version(raw, unfinished), _version(head.raw, head.unfinished_texts)
        newer = entry.revisions.filter(number__gt=origin.revision)
        if not same(mine, theirs) and (newer.exclude(page=origin.page) if origin.page else newer).exists():
            base = entry.revisions.filter(number=origin.revision).first() or head
            raise ConflictError(head.number, differences(_version(base.raw, base.unfinished_texts), mine, theirs))
        if origin.from_theirs:
            mine = merged(mine, theirs, origin.from_theirs)
        if same(mine, theirs):
            return head
        texts = compact(mine.pop(_UNFINISHED, {}))
        content = compact(mine)
        entry.head_number, entry.head_digest = head.number + 1, digest_of(content)
        if entry.upstream:
            names = after_edit(entry.upstream_names, Tool(head.raw), Tool(mine), origin.retyped)
            entry.set_upstream_names(Tool(mine).name, names)
        entry.save(update_fields=["head_number", "head_digest", "renames"])
        return entry.revisions.create(
            number=entry.head_number,
            content=content,
            digest=entry.head_digest,
            unfinished=texts,
            page=origin.page,
            author=entry.catalog.actor,
        )


def replace_content(entry: Entry, raw: JsonObject, page: str = "") -> None:
    """Saves over the current revision, and keeps its unfinished text. For a caller that holds the lock."""
    head = entry.head()
    save_tool(entry, raw, head.unfinished_texts, Origin(head.number, page))


def duplicate_tool(entry: Entry) -> Entry:
    with writing(entry.catalog):
        entry.refresh_from_db(fields=["head_number"])
        original = Tool(entry.head().raw)
        taken = snapshot_of(entry.catalog).toolset.names
        names = (f"{original.name}_copy{number if number > 1 else ''}" for number in count(1))
        (copy,) = append_tools(entry.catalog, [original.raw | {"name": next(n for n in names if n not in taken)}])
        move_tool(copy, after=entry)
    return copy


def move_tool(entry: Entry, after: Entry | None) -> None:
    """Put a tool behind another, or first."""
    with writing(entry.catalog):
        entries = entry.catalog.entries
        position = entries.get(pk=after.pk).position + 1 if after else 0
        entries.filter(position__gte=position).update(position=F("position") + 1)
        entries.filter(pk=entry.pk).update(position=position)
        record(entry.catalog, "moved", entry)


def set_deleted(entry: Entry, deleted: bool) -> None:
    """A deleted tool keeps its revisions and its position, so undoing puts it back as it was."""
    with writing(entry.catalog):
        _check_room(entry.catalog, 0 if deleted else 1)
        entry.deleted_at = timezone.now() if deleted else None
        entry.save(update_fields=["deleted_at"])
        record(entry.catalog, "deleted" if deleted else "restored", entry)


def restore_revision(entry: Entry, number: int) -> None:
    """An old revision becomes the newest, and a deleted tool comes back."""
    with writing(entry.catalog):
        entry.refresh_from_db(fields=["head_number", "deleted_at"])
        if entry.deleted_at:
            set_deleted(entry, False)
        old = entry.revisions.get(number=number)
        save_tool(entry, old.raw, old.unfinished_texts, Origin(entry.head_number))


def _check_room(catalog: Catalog, added: int) -> None:
    if catalog.entries.filter(deleted_at=None).count() + added > limits.MAX_TOOLS:
        raise InputError(limits.too_many_tools())


def _version(raw: JsonObject, unfinished: Mapping[str, str]) -> JsonObject:
    return raw | ({_UNFINISHED: dict(unfinished)} if unfinished else {})
