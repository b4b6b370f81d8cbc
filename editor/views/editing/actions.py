"""What the editor's buttons do to the form."""

import copy
from typing import NamedTuple

from django.utils.translation import get_language

from editor.core.edits import edited
from editor.core.errors import InputError
from editor.core.findings import Fix
from editor.core.form import structure
from editor.core.form.tool_form import JSON_FIELDS
from editor.core.jsontext import JsonObject, parse_json, same
from editor.core.phrasing import SIBLING_LINE, example_line, insert_line
from editor.core.preview.views import all_views, preview
from editor.core.schema.parameters import INPUT
from editor.core.text.placeholders import PLACEHOLDER
from editor.core.translation import counted, tr, tr_later
from editor.services import verdicts
from editor.services.snapshots import snapshot_of
from editor.views.editing.desk import Desk

_GONE = tr_later("The text has changed, and that hint no longer applies.")
_JSON_KEYS = {"schema": "inputSchema", "output": "outputSchema"}


class Outcome(NamedTuple):
    desk: Desk
    focus: tuple[str, int, int] | None = None
    """A field, and what to select in it."""
    done: str = ""
    """Said to the user, with an offer to undo."""
    undo: str = ""
    """The action that undoes it, where putting the form back would not."""


def perform(desk: Desk, action: str, reason: str = "") -> Outcome:
    verb, _, subject = action.partition(":")
    raw = copy.deepcopy(desk.draft.raw)
    if verb == "refresh":
        return Outcome(_reopened(desk, raw))
    if verb == "view":
        return _switch_view(desk, subject)
    if verb == "format":
        if problem := desk.draft.problems.get(subject):
            raise InputError(tr("This cannot be formatted yet. {problem}", problem=problem))
        return Outcome(_reopened(desk, raw, reformat=subject))
    if verb == "fix":
        return _fix(desk, subject)
    if verb == "message":
        after = _reopened(desk, raw)
        return Outcome(after, (f"errors.{len(after.tool.error_messages)}", 0, 0))
    if verb == "sibling":
        return _applied(desk, insert_line(desk.tool, SIBLING_LINE(sibling=subject)))
    if verb == "example":
        return _applied(desk, example_line(desk.tool, parse_json(subject)))
    if verb == "loss":
        return _mend_loss(desk, *subject.partition(":")[::2])
    if verb in ("dismiss", "reinstate"):
        return _judge(desk, verb, subject, reason)
    if verb == "mentions":
        edits = desk.stale_mentions().get(subject, [])
        return Outcome(
            _reopened(desk, edited(raw, edits)), done=tr("Updated {mentions}.", mentions=counted(len(edits), "mention"))
        )
    return _restructure(desk, raw, verb, subject)


def _mend_loss(desk: Desk, view: str, at: str) -> Outcome:
    losses = preview(desk.tool, desk.toolset, all_views()[view]).losses if view in all_views() else []
    if (fix := next((loss.fix for loss in losses if loss.pointer == at and loss.fix), None)) is None:
        raise InputError(tr(_GONE))
    return _applied(desk, fix)


def _judge(desk: Desk, verb: str, key: str, reason: str) -> Outcome:
    if verb == "reinstate":
        verdicts.reinstate(desk.entry, key)
    elif finding := next((finding for finding in desk.findings if desk.key_of(finding) == key), None):
        verdicts.dismiss(desk.entry, desk.tool, finding, reason)
    else:
        raise InputError(tr(_GONE))
    desk.snapshot = snapshot_of(desk.entry.catalog)
    after = _reopened(desk, desk.draft.raw)
    return Outcome(after, done=tr("Dismissed."), undo=f"reinstate:{key}") if verb == "dismiss" else Outcome(after)


def _switch_view(desk: Desk, view: str) -> Outcome:
    for name, problem in desk.draft.problems.items():
        # The other view has no place for this text.
        if view != desk.form.view and (name == "schema" or name.partition(".")[0] in desk.rows):
            raise InputError(tr("Mend the marked text first, so that it is not lost. {problem}", problem=problem))
    return Outcome(_reopened(desk, desk.draft.raw, view=view))


def _restructure(desk: Desk, raw: JsonObject, verb: str, row_key: str) -> Outcome:
    at = desk.rows[row_key].pointer if row_key in desk.rows else INPUT
    if verb == "add":
        added = structure.add_parameter(raw, at)
        after = _reopened(desk, raw)
        field = f"{after.row_at(added)}.name"
        return Outcome(after, (field, 0, len(after.fields.get(field, ""))))
    if verb == "remove":
        structure.remove_parameter(raw, at)
        return Outcome(_reopened(desk, raw), done=tr("Removed {path}.", path=desk.rows[row_key].path))
    if verb in ("up", "down"):
        structure.move_parameter(raw, at, -1 if verb == "up" else 1)
        after = _reopened(desk, raw)
        return Outcome(after, (f"{after.row_at(at)}.name", 0, 0))
    raise InputError(tr("The editor does not know that action. Reload the page."))


def _fix(desk: Desk, name: str) -> Outcome:
    fixes = {f"{desk.key_of(f)}.{number}": fix for f in desk.findings for number, fix in enumerate(f.hint.fixes)}
    if name not in fixes:
        raise InputError(tr(_GONE))
    return _applied(desk, fixes[name])


def _applied(desk: Desk, fix: Fix) -> Outcome:
    after = _reopened(desk, edited(desk.draft.raw, fix.edits))
    return Outcome(after, _blank_to_fill(desk, after, fix), tr("Done: {fix}", fix=fix.label.text(get_language())))


def _blank_to_fill(before: Desk, after: Desk, fix: Fix) -> tuple[str, int, int] | None:
    for edit in fix.edits:
        field = "description" if edit.pointer == "/description" else f"{after.row_at(edit.pointer)}.description"
        field = after.error_fields.get(edit.pointer, field)
        blanks = list(PLACEHOLDER.finditer(after.fields.get(field, "")))
        if new := blanks[len(PLACEHOLDER.findall(before.fields.get(field, ""))) :]:
            return field, *new[0].span()
    return None


def _reopened(desk: Desk, raw: JsonObject, view: str | None = None, reformat: str = "") -> Desk:
    """A form for the new tool that keeps unfinished text, and the user's own layout of JSON that has not changed."""
    view = view or desk.form.view
    texts = dict(desk.draft.unfinished)
    for name in JSON_FIELDS:
        key = _JSON_KEYS.get(name)
        unchanged = same(raw.get(key), desk.draft.raw.get(key)) if key else same(raw, desk.draft.raw)
        if name in desk.fields and unchanged and name != reformat and (name != "schema" or view == "json"):
            texts[name] = desk.fields[name]
    return Desk.opened(desk.entry, desk.snapshot, raw, texts, view)
