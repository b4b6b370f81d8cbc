"""A catalog's sample requests."""

import json
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.contrib.auth.models import User
from django.forms.models import model_to_dict

from editor.core.errors import InputError
from editor.core.i18n import gettext, number
from editor.core.jsondoc.codec import compact
from editor.core.text.quoting import shortened
from editor.core.tool import Tool
from editor.core.trials.requests import MAX_REQUESTS, Request
from editor.models import Catalog, Entry, SampleRequest
from editor.services.draft.snapshots import snapshot_of
from editor.services.saving import check_text, writing

# Every field of a request, as JSON can hold it until an undo.
StoredRequest = dict[str, Any]


def requests_of(catalog: Catalog, tools: Mapping[int, Tool]) -> dict[int, Request]:
    """The requests by id, expecting the names that the tools have in `tools`. Those for other tools are left out."""
    return {
        key: Request(text, tools[entry].name if entry else None, json.loads(arguments))
        for key, text, entry, arguments in catalog.requests.values_list("pk", "text", "entry", "arguments")
        if entry is None or entry in tools
    }


def expected_entries(catalog: Catalog) -> list[tuple[str, int]]:
    """Each request's text with the entry that it expects. A keystroke needs these, so they are cached."""
    return _expected_entries(catalog.pk, catalog.updated_at)


@lru_cache(maxsize=16)
def _expected_entries(catalog_id: int, updated_at: datetime) -> list[tuple[str, int]]:
    """Every write moves `updated_at`, which is here as part of the cache's key."""
    return list(SampleRequest.objects.filter(catalog=catalog_id).exclude(entry=None).values_list("text", "entry"))


def add_requests(actor: User | None, catalog: Catalog, requests: list[Request]) -> None:
    """Adds those whose text is new. A request that the catalog has already stays as it is."""
    with writing(actor, catalog):
        known = _shown_by_text(catalog)
        rows: dict[str, SampleRequest] = {}
        for row in _as_rows(catalog, requests):
            if row.text not in known:
                rows.setdefault(row.text, row)
        store_requests(catalog, list(rows.values()))


def add_for_tool(actor: User | None, entry: Entry, text: str) -> None:
    """Refuses a text that the catalog has already, and says where it is."""
    catalog = entry.catalog
    check_text(text)
    with writing(actor, catalog):
        tools = snapshot_of(catalog).tools
        if not text or entry.pk not in tools:
            raise InputError(gettext("Each request needs its text, and a tool that the catalog has."))
        known = _shown_by_text(catalog).get(text)
        if known and known.entry_id == entry.pk:
            raise InputError(gettext("This tool has that request already."))
        if known:
            raise InputError(
                gettext("That request already expects {tool}. To move it here, first remove it under Trials.").format(
                    tool=shortened(tools[known.entry_id].name) if known.entry_id else gettext("no tool")
                )
            )
        store_requests(catalog, [SampleRequest(catalog=catalog, text=text, entry=entry)])


def import_requests(actor: User | None, catalog: Catalog, requests: list[Request]) -> list[StoredRequest]:
    """Adds the new ones, and gives known ones the tool and arguments that they come with. Returns those as they were.

    A request that comes with the same tool and without arguments keeps the arguments that it has.
    """
    _check_repeats(requests)
    with writing(actor, catalog):
        known = _shown_by_text(catalog)
        changed = []
        for row in _as_rows(catalog, list({request.text: request for request in requests}.values())):
            old = known.get(row.text)
            if old and (row.entry_id != old.entry_id or row.arguments not in ("null", old.arguments)):
                changed.append(model_to_dict(old))
                catalog.requests.filter(pk=old.pk).update(entry=row.entry_id, arguments=row.arguments)
        add_requests(actor, catalog, requests)
        return changed


def remove_request(actor: User | None, catalog: Catalog, request_id: int) -> StoredRequest | None:
    """Returns the request as it was, or None if it had gone already."""
    with writing(actor, catalog):
        row = catalog.requests.filter(pk=request_id).first()
        if row is None:
            return None
        removed = model_to_dict(row)
        row.delete()
        return removed


def restore_requests(actor: User | None, catalog: Catalog, stored: list[StoredRequest]) -> None:
    """Undoes a removal or an import's changes. Each request gets its id back, and with that its place in the list."""
    with writing(actor, catalog):
        known = _shown_by_text(catalog)
        rows = []
        for fields in stored:
            if fields["text"] in known and known[fields["text"]].pk != fields["id"]:
                raise InputError(gettext("That request has been added again since, so nothing was undone."))
            own = {name: value for name, value in fields.items() if name not in ("catalog", "entry")}
            rows.append(SampleRequest(catalog=catalog, entry_id=fields["entry"], **own))
        store_requests(catalog, rows)


def _shown_by_text(catalog: Catalog) -> dict[str, SampleRequest]:
    """A deleted tool's requests are left out: nobody can see them, so they must not stand in another's way."""
    return {row.text: row for row in catalog.requests.filter(entry__deleted_at=None)}


def _check_repeats(requests: list[Request]) -> None:
    first: dict[str, Request] = {}
    for request in requests:
        if first.setdefault(request.text, request) != request:
            raise InputError(
                gettext("“{request}” is given twice, with different tools or arguments. Keep one.").format(
                    request=shortened(request.text)
                )
            )


def _as_rows(catalog: Catalog, requests: list[Request]) -> list[SampleRequest]:
    check_text(*(request.text for request in requests))
    entry_ids = snapshot_of(catalog).ids_by_name
    rows = []
    for text, expect, arguments in requests:
        if not text or (expect is not None and expect not in entry_ids):
            raise InputError(gettext("Each request needs its text, and a tool that the catalog has."))
        entry_id = None if expect is None else entry_ids[expect]
        rows.append(SampleRequest(catalog=catalog, text=text, entry_id=entry_id, arguments=compact(arguments)))
    return rows


def store_requests(catalog: Catalog, rows: list[SampleRequest]) -> None:
    """Each row takes the place of any with its text. The caller holds the lock."""
    catalog.requests.filter(text__in=[row.text for row in rows]).delete()
    if catalog.requests.count() + len(rows) > MAX_REQUESTS:
        raise InputError(gettext("A catalog holds at most {most} requests.").format(most=number(MAX_REQUESTS)))
    SampleRequest.objects.bulk_create(rows)
