"""Who changed what and when, with runs of automatic saves merged."""

import json
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from editor.core.diff.fields import FieldChange, field_changes
from editor.core.tool import Tool
from editor.models import Catalog, Entry, Revision
from editor.services.revisions import head_revisions

# Edits of one tool by one person are shown as one until they pause for this long.
_LONGEST_EDITING_PAUSE = timedelta(minutes=10)
# Tools that are added this close together came from one import.
_LONGEST_IMPORT_PAUSE = timedelta(seconds=2)
_MOST_ROWS = 12_000


@dataclass
class Moment:
    """One line of a history."""

    verb: str
    """An EventKind, or one of "added", "edited" and "released"."""
    author: str | None
    at: datetime
    entry_id: int | None = None
    first: int = 0
    """The first revision of a run of saves."""
    last: int = 0
    """The last revision of a run of saves, or the number of a release."""
    name: str = ""
    others: int = 0
    """How many more tools were added at the same time."""
    details: list[dict[str, str]] = field(default_factory=list)
    """The server's details, before and after."""

    @property
    def changes(self) -> list[FieldChange]:
        return list(field_changes(self.details[0], self.details[1])) if self.details else []


def history_of(catalog: Catalog, entry: Entry | None = None) -> list[Moment]:
    """The history of a catalog or of one tool, newest first. A very long one loses its oldest part."""
    moments = [*_saves(catalog, entry), *_events(catalog, entry), *_releases(catalog)]
    moments = _merge_runs(sorted(moments, key=lambda moment: (moment.at, moment.first)))
    heads = head_revisions(catalog).filter(entry__in={moment.entry_id for moment in moments if moment.entry_id})
    names = {revision.entry_id: Tool(revision.raw).name for revision in heads}
    for moment in moments:
        if moment.entry_id:
            moment.name = names.get(moment.entry_id, "")
    return sorted(moments, key=lambda moment: moment.at, reverse=True)


def _saves(catalog: Catalog, entry: Entry | None) -> list[Moment]:
    revisions = entry.revisions.all() if entry else Revision.objects.filter(entry__catalog=catalog)
    rows = revisions.order_by("-pk").values_list("author__username", "created_at", "entry", "number")
    return [
        Moment("added" if number == 1 else "edited", author, at, entry_id, first=number, last=number)
        for author, at, entry_id, number in rows[:_MOST_ROWS]
    ]


def _events(catalog: Catalog, entry: Entry | None) -> list[Moment]:
    events = catalog.events.filter(entry=entry) if entry else catalog.events.all()
    rows = events.order_by("-pk").values_list("kind", "author__username", "created_at", "entry", "change")
    return [
        Moment(kind, author, at, entry_id, details=json.loads(change or "[]"))
        for kind, author, at, entry_id, change in rows[:_MOST_ROWS]
    ]


def _releases(catalog: Catalog) -> list[Moment]:
    rows = catalog.releases.values_list("author__username", "created_at", "number")
    return [Moment("released", author, at, last=number) for author, at, number in rows]


def _merge_runs(moments: list[Moment]) -> list[Moment]:
    """Merges each run of like moments into its first. `moments` are oldest first, and a release ends every run."""
    merged: list[Moment] = []
    runs_by_entry: dict[int | None, Moment] = {}
    for moment in moments:
        # A run of added tools spans entries; any other run is about one entry.
        run = merged[-1] if merged and moment.verb == "added" else runs_by_entry.get(moment.entry_id)
        if run and _continues(run, moment):
            _extend(run, moment)
            continue
        if moment.verb == "released":
            runs_by_entry.clear()
        merged.append(moment)
        runs_by_entry[moment.entry_id] = moment
    return merged


def _continues(run: Moment, moment: Moment) -> bool:
    if moment.verb == "released" or run.verb != moment.verb or run.author != moment.author:
        return False
    longest_pause = _LONGEST_IMPORT_PAUSE if moment.verb == "added" else _LONGEST_EDITING_PAUSE
    return moment.at - run.at < longest_pause


def _extend(run: Moment, moment: Moment) -> None:
    run.at = moment.at
    run.last = moment.last
    if moment.verb == "added":
        run.others += 1
    # The run keeps its own "before", and takes the newer "after".
    run.details = run.details[:1] + moment.details[1:]
