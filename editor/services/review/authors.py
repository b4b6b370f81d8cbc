"""Who has changed each item of a review since the last release."""

import json
from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Max

from editor.models import Catalog, Event, EventKind, Revision
from editor.services.review.items import SERVER, Item


def add_authors(catalog: Catalog, since: int, released_numbers: Mapping[int, int], items: Mapping[int, Item]) -> None:
    """`released_numbers` holds each released tool's revision number."""
    authors = defaultdict(set)
    revisions = Revision.objects.filter(entry__catalog=catalog)
    for key, author, last_number in revisions.values_list("entry", "author").annotate(last=Max("number")):
        if last_number > released_numbers.get(key, 0):
            authors[key].add(author)
    for event in catalog.events.filter(since_release=since):
        if event.entry_id and event.kind != EventKind.MOVED:
            authors[event.entry_id].add(event.author_id)
        if SERVER in items and _changes_server(event, items[SERVER], released_numbers):
            authors[SERVER].add(event.author_id)
    for key, item in items.items():
        item.authors = authors[key] - {None}


def _changes_server(event: Event, server: Item, released_numbers: Mapping[int, int]) -> bool:
    if event.kind == EventKind.DETAILS:
        return not _only_renames_catalog(event)
    # A tool that the release lacks comes back to its old place, which need not be the last.
    is_put_back = event.kind == EventKind.RESTORED and event.entry_id not in released_numbers
    if event.kind != EventKind.MOVED and not is_put_back:
        return False
    if server.new and "order" in server.new.raw:
        return True
    # Moves that cancel out are no edit, unless they take back an order that someone has decided on.
    decisions = event.catalog.decisions.filter(entry=None, since_release=event.since_release)
    earlier = decisions.filter(created_at__lt=event.created_at)
    return any("order" in json.loads(seen) for seen in earlier.values_list("seen", flat=True))


def _only_renames_catalog(event: Event) -> bool:
    """The catalog's own name is in no manifest. The event of its creation, from no details at all, is no rename."""
    before, after = json.loads(event.change)
    return any(before.values()) and before != after and before | {"name": ""} == after | {"name": ""}
