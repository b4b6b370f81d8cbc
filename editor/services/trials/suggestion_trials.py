"""Tries suggested edits before they are accepted: one run asks a model with the draft, and with the edits made."""

import json
from typing import NamedTuple

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import text_or_empty
from editor.core.suggestions.wording import description_pointers, with_text
from editor.core.toolset import Toolset
from editor.core.trials.providers import Asker
from editor.core.trials.results import Comparison, Result, compared, content_digest
from editor.models import Catalog, SuggestedEdit, TrialRun
from editor.models.suggestions import PASTED
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.hints.suggestions import open_edits
from editor.services.trials import trials
from editor.services.trials.samples import requests_of

# With fewer requests than this for the edited tools, the page says that they are too few to tell.
MIN_REQUESTS = 10


class TriedEdits(NamedTuple):
    """What a run tried, as it was when the run began."""

    entry_id: int | None
    """The one tool whose edits were tried, or None for all."""
    edit_ids: list[int]
    tool_names: list[str]
    digest: str
    """Of the tools with the edits made."""
    same_model_requests: int
    """How many requests were written by the model that answers them, or by one that wrote an edit."""
    pasted_requests: int

    @classmethod
    def of(cls, run: TrialRun) -> "TriedEdits":
        return cls(*json.loads(run.tried_edits))


class Change(NamedTuple):
    """One request's results with the present wording and with the edits."""

    before: Result
    after: Result


class Outcome(NamedTuple):
    tried: TriedEdits
    comparison: Comparison
    broken: list[Change]
    fixed: list[Change]
    before: list[Result]
    """This and `after` hold only the requests that were answered with both wordings."""
    after: list[Result]
    relevant_requests: int
    """How many of those expect an edited tool or got one."""
    first_error: str
    has_draft_changed: bool
    have_edits_changed: bool


def edits_to_try(catalog: Catalog, snapshot: Snapshot, entry_id: int | None = None) -> list[SuggestedEdit]:
    """The open edits that still fit the draft: all, or one tool's. Of several for one text, the newest is taken."""
    edits = open_edits(catalog)
    if entry_id:
        edits = edits.filter(entry=entry_id)
    by_place = {}
    for edit in edits:
        tool = snapshot.tools.get(edit.entry_id)
        if tool and edit.pointer in description_pointers(tool) and text_or_empty(tool.at(edit.pointer)) == edit.old:
            by_place[edit.entry_id, edit.pointer] = edit
    return list(by_place.values())


def with_edits(snapshot: Snapshot, edits: list[SuggestedEdit]) -> Toolset:
    tools = dict(snapshot.tools)
    for edit in edits:
        tools[edit.entry_id] = with_text(tools[edit.entry_id], edit.pointer, edit.new)
    return snapshot.toolset.with_tools(tools.values())


def start_run(actor: User | None, catalog: Catalog, model_name: str, repeats: int, entry_id: int | None) -> TrialRun:
    """Every request is asked, also for one tool's edits: they can draw a request away from any other tool."""
    snapshot = snapshot_of(catalog)
    edits = edits_to_try(catalog, snapshot, entry_id)
    if not edits:
        raise InputError(gettext("There are no open edits to try. They have been settled, or their text has changed."))
    requests = requests_of(catalog, snapshot.tools)
    model = trials.checked_model(model_name, repeats, has_input=bool(requests))
    edited = with_edits(snapshot, edits)

    origins = [origin for key, origin in catalog.requests.values_list("pk", "origin") if key in requests]
    models = {model_name, *(edit.origin for edit in edits)} - {PASTED}
    tried = TriedEdits(
        entry_id=entry_id,
        edit_ids=[edit.pk for edit in edits],
        tool_names=list(dict.fromkeys(snapshot.tools[edit.entry_id].name for edit in edits)),
        digest=content_digest(edited),
        same_model_requests=sum(origin in models for origin in origins),
        pasted_requests=origins.count(PASTED),
    )
    run = TrialRun(catalog=catalog, model=model_name, repeats=repeats, release=0, tried_edits=compact(tried))
    trials.launch(actor, run, list(requests.values()), Asker(model, snapshot.toolset), Asker(model, edited))
    return run


def latest_run(catalog: Catalog) -> TrialRun | None:
    return catalog.runs.exclude(tried_edits="").first()


def latest_comparable(catalog: Catalog, snapshot: Snapshot) -> tuple[TrialRun, Outcome] | None:
    """The newest run that has answers with both wordings, so that one made of errors does not hide a real result."""
    for run in catalog.runs.exclude(tried_edits="").defer("requests"):
        outcome = outcome_of(run, snapshot)
        if outcome.comparison.size:
            return run, outcome
    return None


def outcome_of(run: TrialRun, snapshot: Snapshot) -> Outcome:
    tried = TriedEdits.of(run)
    before, after = trials.results_of(run), trials.results_of(run, with_edits=True)
    comparison = compared(before, after)
    changes = {
        old.request.text: Change(old, new)
        for old, new in zip(before, after, strict=True)
        if old.answered and new.answered
    }
    edits_now = edits_to_try(run.catalog, snapshot, tried.entry_id)
    has_draft_changed = run.digest != content_digest(snapshot.toolset)
    # An edit can be reworded in place, which only the digest shows.
    is_reworded = not has_draft_changed and tried.digest != content_digest(with_edits(snapshot, edits_now))
    return Outcome(
        tried=tried,
        comparison=comparison,
        broken=[changes[result.request.text] for result in comparison.broken],
        fixed=[changes[result.request.text] for result in comparison.fixed],
        before=[change.before for change in changes.values()],
        after=[change.after for change in changes.values()],
        relevant_requests=sum(_concerns(change, set(tried.tool_names)) for change in changes.values()),
        first_error=next((error for result in before + after for error in result.errors), ""),
        has_draft_changed=has_draft_changed,
        have_edits_changed=is_reworded or {edit.pk for edit in edits_now} != set(tried.edit_ids),
    )


def _concerns(change: Change, names: set[str]) -> bool:
    return not names.isdisjoint([change.before.request.expect, *change.before.ranking, *change.after.ranking])
