"""A catalog's sample requests."""

import json
from collections.abc import Mapping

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
    """By id, with the names that the tools have in `tools`. Requests for other tools are left out."""
    return {
        key: Request(text, tools[entry].name if entry else None, json.loads(arguments))
        for key, text, entry, arguments in catalog.requests.values_list("pk", "text", "entry", "arguments")
        if entry is None or entry in tools
    }


def add_requests(actor: User | None, catalog: Catalog, requests: list[Request], entry_id: int | None = None) -> None:
    """A text that is there already gets the new expectation. `entry_id` names the tool that they all expect."""
    check_text(*(request.text for request in requests))
    with writing(actor, catalog):
        ids = {tool.name: key for key, tool in reversed(snapshot_of(catalog).tools.items())}
        latest = {request.text: request for request in requests}
        if any(not text or (r.expect is not None and r.expect not in ids) for text, r in latest.items()):
            raise InputError(gettext("Each request needs its text, and a tool that the catalog has."))
        catalog.requests.filter(text__in=latest).delete()
        if catalog.requests.count() + len(latest) > MAX_REQUESTS:
            raise InputError(gettext("A catalog holds at most {most} requests.").format(most=number(MAX_REQUESTS)))
        SampleRequest.objects.bulk_create(
            SampleRequest(
                catalog=catalog,
                text=text,
                entry_id=entry_id or (None if r.expect is None else ids[r.expect]),
                arguments=compact(r.arguments),
            )
            for text, r in latest.items()
        )


def remove_request(actor: User | None, catalog: Catalog, key: int) -> None:
    with writing(actor, catalog):
        catalog.requests.filter(pk=key).delete()
