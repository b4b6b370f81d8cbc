"""Who changed what and when, with runs of automatic saves merged."""

import json
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from editor.core.diff.fields import FieldChange, field_changes
from editor.core.i18n import gettext
from editor.core.jsondoc.values import JsonObject
from editor.core.tool import Tool
from editor.models import Catalog, Entry, EventKind, Revision
from editor.services.draft.revisions import head_revisions
from editor.services.review.policy_events import in_words

# Edits of one tool by one person are shown as one until they pause for this long.
_MAX_EDITING_PAUSE = timedelta(minutes=10)
# Like things that are done to several tools this close together came from one import or one click.
_MAX_BATCH_PAUSE = timedelta(seconds=2)
_MAX_ROWS = 12_000


@dataclass
class Moment:
    """One line of a history."""

    verb: str
    """An EventKind, or one of "added", "edited", "approved", "objected" and "released"."""
    author: str | None
    at: datetime
    entry_id: int | None = None
    first: int = 0
    """The first revision of a run of saves."""
    last: int = 0
    """The last revision of a run of saves, or the number of a release."""
    approvers: str = "[]"
    """A release's approvers, as it stores them."""
    name: str = ""
    source: str = ""
    """A Source, or empty for what was done by hand."""
    origin: str = ""
    """For an accepted suggestion, which model wrote it."""
    others: list[int] = field(default_factory=list)
    """The entries that had the same done to them at the same time."""
    other_names: list[str] = field(default_factory=list)
    details: list[JsonObject] = field(default_factory=list)
    """The server's details, the policy or a role, before and after."""

    @property
    def settings(self) -> list[tuple[str, str, str]]:
        return in_words(self.verb, self.details[0], self.details[1])

    @property
    def is_of_a_batch(self) -> bool:
        """Whether it shares a line with the same thing done to other tools."""
        if self.verb in (EventKind.DELETED, EventKind.RESTORED, EventKind.MOVED, EventKind.ROUTED):
            return bool(self.source)
        return self.verb in ("added", "approved", "objected")

    @property
    def changes(self) -> list[FieldChange]:
        return list(field_changes(self.details[0], self.details[1])) if self.details else []


def history_of(catalog: Catalog, entry: Entry | None = None) -> list[Moment]:
    """The history of a catalog or of one tool, newest first. A very long one loses its oldest part."""
    moments = [*_saves(catalog, entry), *_events(catalog, entry), *_decisions(catalog, entry), *_releases(catalog)]
    moments = _merge_runs(sorted(moments, key=lambda moment: (moment.at, moment.first)))
    heads = head_revisions(catalog).filter(entry=entry) if entry else head_revisions(catalog)
    names = {revision.entry_id: Tool(revision.raw).name or gettext("(unnamed)") for revision in heads}
    for moment in moments:
        if moment.entry_id:
            moment.name = names.get(moment.entry_id, "")
        # Two quick decisions may cover the same tool.
        moment.others = list(dict.fromkeys(moment.others))
        moment.other_names = [names.get(key, "") for key in moment.others]
    return sorted(moments, key=lambda moment: moment.at, reverse=True)


def _saves(catalog: Catalog, entry: Entry | None) -> list[Moment]:
    revisions = entry.revisions.all() if entry else Revision.objects.filter(entry__catalog=catalog)
    rows = revisions.order_by("-pk").values_list(
        "author__username", "created_at", "entry", "number", "source", "origin"
    )
    return [
        Moment(
            "added" if number == 1 else "edited",
            author,
            at,
            entry_id,
            first=number,
            last=number,
            source=source,
            origin=origin,
        )
        for author, at, entry_id, number, source, origin in rows[:_MAX_ROWS]
    ]


def _events(catalog: Catalog, entry: Entry | None) -> list[Moment]:
    events = catalog.events.filter(entry=entry) if entry else catalog.events.all()
    rows = events.order_by("-pk").values_list("kind", "author__username", "created_at", "entry", "change", "source")
    return [
        Moment(kind, author, at, entry_id, source=source, details=json.loads(change or "[]"))
        for kind, author, at, entry_id, change, source in rows[:_MAX_ROWS]
    ]


def _decisions(catalog: Catalog, entry: Entry | None) -> list[Moment]:
    decisions = catalog.decisions.filter(entry=entry) if entry else catalog.decisions.all()
    rows = decisions.order_by("-pk").values_list("approves", "reviewer__username", "created_at", "entry")
    return [
        Moment("approved" if approves else "objected", reviewer, at, entry_id)
        for approves, reviewer, at, entry_id in rows[:_MAX_ROWS]
    ]


def _releases(catalog: Catalog) -> list[Moment]:
    rows = catalog.releases.values_list("author__username", "created_at", "number", "approvers")
    return [Moment("released", author, at, last=number, approvers=names) for author, at, number, names in rows]


def _merge_runs(moments: list[Moment]) -> list[Moment]:
    """Merges each run of like moments into its first. `moments` are oldest first, and a release ends every run."""
    merged: list[Moment] = []
    runs_by_entry: dict[int | None, Moment] = {}
    for moment in moments:
        if moment.is_of_a_batch and merged and _is_like(merged[-1], moment, _MAX_BATCH_PAUSE):
            _add_to_batch(merged[-1], moment)
            runs_by_entry.pop(moment.entry_id, None)
            continue
        run = runs_by_entry.get(moment.entry_id)
        if run and _is_editing(moment) and _is_like(run, moment, _MAX_EDITING_PAUSE):
            _extend(run, moment)
            continue
        if moment.verb == "released":
            runs_by_entry.clear()
        merged.append(moment)
        runs_by_entry[moment.entry_id] = moment
    return merged


def _is_editing(moment: Moment) -> bool:
    """Each push, import, restore and change of policy or role keeps its own line, so that none hides another."""
    return not moment.source and moment.verb in ("edited", EventKind.DETAILS, EventKind.MOVED)


def _is_like(run: Moment, moment: Moment, longest_pause: timedelta) -> bool:
    is_same = (run.verb, run.author, run.source) == (moment.verb, moment.author, moment.source)
    return is_same and run.origin == moment.origin and moment.at - run.at < longest_pause


def _add_to_batch(batch: Moment, moment: Moment) -> None:
    batch.at = moment.at
    if moment.entry_id == batch.entry_id:
        return
    if moment.entry_id is None and batch.entry_id:
        # The server's details lead the line, so that the others can be counted as tools.
        batch.others.insert(0, batch.entry_id)
        batch.entry_id = None
    elif moment.entry_id:
        batch.others.append(moment.entry_id)


def _extend(run: Moment, moment: Moment) -> None:
    run.at = moment.at
    run.last = moment.last
    # The run keeps its own "before", and takes the newer "after".
    run.details = run.details[:1] + moment.details[1:]
