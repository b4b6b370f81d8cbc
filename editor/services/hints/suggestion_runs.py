"""Brings suggestions in, from a configured model or from a pasted answer. Both go through `_store_answer`."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import timedelta
from functools import partial

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone, translation

from editor.core.errors import InputError
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.codec import compact
from editor.core.suggestions.asking import Reply, ask_questions
from editor.core.suggestions.checks import Suggestions, suggestions_in
from editor.core.suggestions.questions import Question, questions_about
from editor.core.suggestions.wording import DropReason
from editor.core.trials.endpoint import all_credentials
from editor.core.trials.providers import configured_models
from editor.models import PASTED, Catalog, RunState, SuggestedEdit, SuggestedPair, SuggestionRun, SuggestionState
from editor.services.draft.revisions import digest_of
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.services.jobs import JobRegistry
from editor.services.saving import StaleError, writing

_HEARTBEAT = timedelta(seconds=5)
# A run that has shown no sign of life for this long has lost its process.
_MAX_SILENCE = timedelta(seconds=30)
_REPEATED = "REPEATED"
_DROP_REASONS = {reason.name: reason.value for reason in DropReason} | {
    _REPEATED: gettext_noop("already suggested or in the catalog")
}
_jobs: JobRegistry[int, None] = JobRegistry(max_at_once=10)


def questions_for(snapshot: Snapshot, entry_id: int | None) -> list[Question]:
    """About one tool, or with None about all. Dismissed hints and those of rules that are off are left out."""
    ids = {tool: key for key, tool in snapshot.tools.items() if entry_id in (None, key)}
    return questions_about(list(ids), snapshot.toolset, lambda tool: snapshot.findings_of(ids[tool]).open)


def questions_digest(questions: list[Question]) -> str:
    """A page posts this back, so that only the questions that it described are sent."""
    return digest_of(compact([question.text for question in questions]))


def read_pasted(actor: User | None, catalog: Catalog, entry_id: int | None, text: str) -> None:
    """Raises InputError, and stores nothing, if the text holds no answer."""
    snapshot = snapshot_of(catalog)
    asked = None if entry_id is None else [snapshot.tools[entry_id].name]
    run = SuggestionRun(catalog=catalog, entry_id=entry_id, origin=PASTED, state=RunState.FINISHED)
    _store_answer(actor, run, text, asked)


def start_run(actor: User | None, catalog: Catalog, entry_id: int | None, model_name: str, digest: str) -> None:
    model = next((model for model in configured_models() if str(model) == model_name), None)
    questions = questions_for(snapshot_of(catalog), entry_id)
    if model is None or not questions:
        raise InputError(gettext("Asking needs a model that is set up, and a tool with a name of its own."))
    if digest != questions_digest(questions):
        raise StaleError(gettext("The tools have changed, so nothing was sent. Reload the page."))
    run = SuggestionRun(catalog=catalog, entry_id=entry_id, origin=model_name, questions=len(questions))
    # This raises for a fault in the set-up, such as a missing key. Nothing is sent until the job reads the replies.
    replies = ask_questions(model, questions, partial(_keep_going, run))
    with writing(actor, catalog):
        is_catalog_busy = live_runs(catalog).exists()
        run.save()
        # Raising rolls the new run back.
        if is_catalog_busy or not _jobs.add(run.pk, None):
            raise InputError(gettext("Another run is under way. Wait for it, or cancel it."))
    work = partial(_collect_answers, actor, run, questions, replies, translation.get_language())
    _jobs.start(run.pk, work, f"Suggestion run {run.pk}", all_credentials())


def cancel_run(actor: User | None, catalog: Catalog) -> None:
    """The answers that have come are kept."""
    with writing(actor, catalog):
        live_runs(catalog).update(state=RunState.CANCELLED)


def live_runs(catalog: Catalog) -> QuerySet[SuggestionRun]:
    return catalog.suggestion_runs.filter(state=RunState.RUNNING, alive_at__gt=timezone.now() - _MAX_SILENCE)


def dropped_in(run: SuggestionRun) -> list[tuple[int, str]]:
    """How many suggestions were dropped for each reason."""
    return [(count, gettext(_DROP_REASONS[name])) for name, count in json.loads(run.dropped).items()]


def _keep_going(run: SuggestionRun) -> bool:
    """Also shows that the run is alive."""
    running = SuggestionRun.objects.filter(pk=run.pk, state=RunState.RUNNING)
    if timezone.now() - run.alive_at > _HEARTBEAT:
        run.alive_at = timezone.now()
        running.update(alive_at=run.alive_at)
    return running.filter(catalog__deleted_at=None).exists()


def _collect_answers(
    actor: User | None,
    run: SuggestionRun,
    questions: list[Question],
    replies: Iterator[tuple[int, Reply]],
    language: str | None,
) -> None:
    """Each answer is stored as it comes, and no transaction is open while the model thinks."""
    try:
        with translation.override(language):
            for place, reply in replies:
                if reply.error:
                    _store_error(run, place + 1, gettext(reply.error))
                    continue
                try:
                    _store_answer(actor, run, reply.text, questions[place].tools)
                except InputError as error:
                    _store_error(run, place + 1, str(error))
    finally:
        ending = RunState.FINISHED if run.answered == run.questions else RunState.INTERRUPTED
        SuggestionRun.objects.filter(pk=run.pk, state=RunState.RUNNING).update(state=ending)


def _store_error(run: SuggestionRun, question_number: int, cause: str) -> None:
    run.answered += 1
    run.errors = json.dumps([*json.loads(run.errors), [question_number, cause]])
    run.save(update_fields=["answered", "errors"])


def _store_answer(actor: User | None, run: SuggestionRun, text: str, asked: Collection[str] | None) -> None:
    """The answer is checked against the catalog as it is now. That takes time, so it is done before the lock."""
    catalog = run.catalog
    catalog.refresh_from_db()
    snapshot = snapshot_of(catalog)
    found = suggestions_in(text, snapshot.toolset, asked)
    with writing(actor, catalog):
        ids = snapshot.ids_by_name
        kept = _store_edits(run, found, ids) + _store_pairs(run, found, ids) + _store_requests(run, found, ids)
        dropped = Counter(json.loads(run.dropped))
        dropped.update({reason.name: count for reason, count in found.dropped.items()})
        dropped[_REPEATED] += len(found.edits) + len(_pairs_by_entries(found, ids)) + len(found.requests) - kept
        run.answered += 1
        run.kept += kept
        run.dropped = compact(dict(+dropped))
        # A stored run's state is left alone, since it may have been cancelled meanwhile.
        run.save(update_fields=["answered", "kept", "dropped"] if run.pk else None)


def _store_edits(run: SuggestionRun, found: Suggestions, ids: dict[str, int]) -> int:
    """An edit replaces an open one for the same text. One that was rejected is not offered again."""
    kept = 0
    for edit in found.edits:
        earlier = SuggestedEdit.objects.filter(entry=ids[edit.tool], pointer=edit.pointer)
        if earlier.filter(old=edit.old, new=edit.new).exclude(state=SuggestionState.ACCEPTED).exists():
            continue
        earlier.filter(state=SuggestionState.OPEN).delete()
        SuggestedEdit.objects.create(
            entry_id=ids[edit.tool],
            pointer=edit.pointer,
            old=edit.old,
            new=edit.new,
            reason=edit.reason,
            origin=run.origin,
        )
        kept += 1
    return kept


def _store_pairs(run: SuggestionRun, found: Suggestions, ids: dict[str, int]) -> int:
    kept = 0
    for (first, second), reason in _pairs_by_entries(found, ids).items():
        details = {"reason": reason, "origin": run.origin}
        _, is_new = SuggestedPair.objects.get_or_create(first_id=first, second_id=second, defaults=details)
        kept += is_new
    return kept


def _pairs_by_entries(found: Suggestions, ids: dict[str, int]) -> dict[tuple[int, int], str]:
    """Each pair's reason. A model names a pair from both sides, and a person settles it once."""
    reasons: dict[tuple[int, int], str] = {}
    for pair in found.pairs:
        first, second = sorted((ids[pair.tool], ids[pair.sibling]))
        reasons.setdefault((first, second), pair.reason)
    return reasons


def _store_requests(run: SuggestionRun, found: Suggestions, ids: dict[str, int]) -> int:
    suggested = run.catalog.suggested_requests
    known = set(run.catalog.requests.values_list("text", flat=True))
    known.update(suggested.exclude(state=SuggestionState.ACCEPTED).values_list("text", flat=True))
    new = [request for request in found.requests if request.text not in known]
    for request in new:
        entry_id = None if request.expect is None else ids[request.expect]
        suggested.create(text=request.text, entry_id=entry_id, origin=run.origin)
    return len(new)
