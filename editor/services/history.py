"""Who changed what and when, with runs of automatic saves folded together."""

import json
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from editor.core.diff.fields import FieldChange, field_changes
from editor.core.tool import Tool
from editor.models import Catalog, Entry, Revision
from editor.services.revisions import head_revisions

_LONGEST_PAUSE = timedelta(minutes=10)
_MOST_ROWS = 12_000


@dataclass
class Moment:
    verb: str
    author: str | None
    at: datetime
    entry_id: int | None = None
    first: int = 0
    """The first and last revision of a run of saves."""
    last: int = 0
    name: str = ""
    others: int = 0
    """How many more tools were added in the same go."""
    details: list[dict[str, str]] = field(default_factory=list)
    """The server's details, before and after."""

    @property
    def changes(self) -> list[FieldChange]:
        return list(field_changes(self.details[0], self.details[1])) if self.details else []


def history_of(catalog: Catalog, entry: Entry | None = None) -> list[Moment]:
    """Newest first. Of a very long history, the latest part; each tool's own is complete much further back."""
    revisions = entry.revisions.all() if entry else Revision.objects.filter(entry__catalog=catalog)
    events = catalog.events.filter(entry=entry) if entry else catalog.events.all()
    moments = [
        Moment("added" if number == 1 else "edited", author, at, entry_id, number, number)
        for author, at, entry_id, number in revisions.order_by("-pk").values_list(
            "author__username", "created_at", "entry", "number"
        )[:_MOST_ROWS]
    ]
    moments += [
        Moment(kind, author, at, entry_id, details=json.loads(change or "[]"))
        for kind, author, at, entry_id, change in events.order_by("-pk").values_list(
            "kind", "author__username", "created_at", "entry", "change"
        )[:_MOST_ROWS]
    ]
    moments += [
        Moment("released", author, at, last=number)
        for author, at, number in catalog.releases.values_list("author__username", "created_at", "number")
    ]
    folded = _folded(sorted(moments, key=lambda moment: (moment.at, moment.first)))
    heads = head_revisions(catalog).filter(entry__in={moment.entry_id for moment in folded if moment.entry_id})
    names = {revision.entry_id: Tool(revision.raw).name for revision in heads}
    for moment in folded:
        moment.name = names.get(moment.entry_id or 0, "")
    return sorted(folded, key=lambda moment: moment.at, reverse=True)


def _folded(moments: list[Moment]) -> list[Moment]:
    folded: list[Moment] = []
    runs: dict[int | None, Moment] = {}
    for moment in moments:
        run = folded[-1] if folded and moment.verb == "added" else runs.get(moment.entry_id)
        pause = timedelta(seconds=2) if moment.verb == "added" else _LONGEST_PAUSE
        goes_on = run and (run.verb, run.author) == (moment.verb, moment.author) and moment.at - run.at < pause
        if run and goes_on and moment.verb != "released":
            run.at, run.last, run.others = moment.at, moment.last, run.others + (moment.verb == "added")
            run.details = run.details[:1] + moment.details[1:]
            continue
        if moment.verb == "released":
            runs.clear()
        folded.append(moment)
        runs[moment.entry_id] = moment
    return folded
