"""A catalog's sample requests."""

import json
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.i18n import gettext, number
from editor.core.jsondoc.codec import compact
from editor.core.tool import Tool
from editor.core.trials.requests import MAX_REQUESTS, Request
from editor.models import Catalog, SampleRequest
from editor.services.saving import check_text, writing
from editor.services.snapshots import snapshot_of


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


def add_requests(actor: User | None, catalog: Catalog, requests: list[Request], entry_id: int | None = None) -> None:
    """A request replaces any earlier one with the same text. If `entry_id` is given, they all expect that tool."""
    check_text(*(request.text for request in requests))
    by_text = {request.text: request for request in requests}
    with writing(actor, catalog):
        entry_ids = snapshot_of(catalog).ids_by_name
        rows = []
        for text, request in by_text.items():
            if not text or (request.expect is not None and request.expect not in entry_ids):
                raise InputError(gettext("Each request needs its text, and a tool that the catalog has."))
            expected_id = None if request.expect is None else entry_ids[request.expect]
            arguments = compact(request.arguments)
            rows.append(
                SampleRequest(catalog=catalog, text=text, entry_id=entry_id or expected_id, arguments=arguments)
            )
        catalog.requests.filter(text__in=by_text).delete()
        if catalog.requests.count() + len(rows) > MAX_REQUESTS:
            raise InputError(gettext("A catalog holds at most {most} requests.").format(most=number(MAX_REQUESTS)))
        SampleRequest.objects.bulk_create(rows)


def remove_request(actor: User | None, catalog: Catalog, request_id: int) -> None:
    with writing(actor, catalog):
        catalog.requests.filter(pk=request_id).delete()
