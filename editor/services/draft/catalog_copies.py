"""Duplicating a catalog: its draft and settings, without its history, releases, reviews or members."""

from django.contrib.auth.models import User

from editor.models import (
    Catalog,
    Dismissal,
    Entry,
    Revision,
    SampleRequest,
    SettledPair,
    SuggestedEdit,
    SuggestedPair,
    SuggestedRequest,
)
from editor.services.draft.catalogs import record_creation
from editor.services.draft.revisions import head_revisions
from editor.services.hints.suggestions import open_edits, open_requests
from editor.services.saving import writing

# Whether releases are public is left out: the copy's owner decides that afresh.
_COPIED_FIELDS = (
    "server_name",
    "instructions",
    "envelope",
    "rule_levels",
    "clients",
    "token_budget",
    "source_url",
    "source_arguments",
    "upstream_instructions",
    "unpicked",
    "approvals_needed",
    "blocking_level",
)


def duplicate_catalog(actor: User | None, catalog: Catalog, name: str) -> Catalog:
    """The actor owns the copy. The original is locked, so that the copy shows it at one moment."""
    with writing(actor, catalog):
        copy = Catalog.objects.create(name=name, **{field: getattr(catalog, field) for field in _COPIED_FIELDS})
        record_creation(actor, copy)
        new_ids = _copy_tools(actor, catalog, copy)
        _copy_dismissals_and_pairs(catalog, new_ids)
        _copy_requests(catalog, copy, new_ids)
        _copy_suggestions(catalog, copy, new_ids)
    return copy


def _copy_tools(actor: User | None, catalog: Catalog, copy: Catalog) -> dict[int, int]:
    """Returns each new entry's id by that of its original.

    Deleted tools are copied too, still deleted: the upstream may have them yet, and requests may expect them.
    """
    originals = list(catalog.entries.order_by("pk"))
    entries = Entry.objects.bulk_create(
        Entry(
            catalog=copy,
            position=original.position,
            head_digest=original.head_digest,
            upstream=original.upstream,
            dropped_upstream=original.dropped_upstream,
            unmerged_upstream=original.unmerged_upstream,
            renames=original.renames,
            deleted_at=original.deleted_at,
        )
        for original in originals
    )
    new_ids = {original.pk: entry.pk for original, entry in zip(originals, entries, strict=True)}
    Revision.objects.bulk_create(
        Revision(
            entry_id=new_ids[head.entry_id],
            number=1,
            content=head.content,
            digest=head.digest,
            unfinished=head.unfinished,
            author=actor,
        )
        for head in head_revisions(catalog)
    )
    return new_ids


def _copy_dismissals_and_pairs(catalog: Catalog, new_ids: dict[int, int]) -> None:
    """The new ids are in the same order as the old ones, so a pair's lower id stays first."""
    Dismissal.objects.bulk_create(
        Dismissal(entry_id=new_ids[old.entry_id], rule=old.rule, fingerprint=old.fingerprint, reason=old.reason)
        for old in Dismissal.objects.filter(entry__catalog=catalog).order_by("pk")
    )
    SettledPair.objects.bulk_create(
        SettledPair(first_id=new_ids[old.first_id], second_id=new_ids[old.second_id], is_confusable=old.is_confusable)
        for old in SettledPair.objects.filter(first__catalog=catalog).order_by("pk")
    )


def _copy_requests(catalog: Catalog, copy: Catalog, new_ids: dict[int, int]) -> None:
    requests = []
    for old in catalog.requests.all():
        entry_id = new_ids[old.entry_id] if old.entry_id else None
        requests.append(
            SampleRequest(catalog=copy, text=old.text, entry_id=entry_id, arguments=old.arguments, origin=old.origin)
        )
    SampleRequest.objects.bulk_create(requests)


def _copy_suggestions(catalog: Catalog, copy: Catalog, new_ids: dict[int, int]) -> None:
    """Those that still wait for a person."""
    SuggestedEdit.objects.bulk_create(
        SuggestedEdit(
            entry_id=new_ids[edit.entry_id],
            pointer=edit.pointer,
            old=edit.old,
            new=edit.new,
            reason=edit.reason,
            origin=edit.origin,
        )
        for edit in open_edits(catalog)
    )
    SuggestedPair.objects.bulk_create(
        SuggestedPair(
            first_id=new_ids[old.first_id], second_id=new_ids[old.second_id], reason=old.reason, origin=old.origin
        )
        for old in SuggestedPair.objects.filter(first__catalog=catalog).order_by("pk")
    )
    SuggestedRequest.objects.bulk_create(
        SuggestedRequest(
            catalog=copy, text=old.text, entry_id=new_ids[old.entry_id] if old.entry_id else None, origin=old.origin
        )
        for old in open_requests(catalog)
    )
