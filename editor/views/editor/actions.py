"""What the editor's buttons do to the form.

A button's `data-action` is "verb:subject". To add one, write a function of the open tool and the subject, and list it
in `_ACTIONS`. Only dismissals and settled pairs are stored here; every other change is saved by the page, as typed
text is.
"""

import copy
from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import NamedTuple

from django.contrib.auth.models import User

from editor.core.calls.check import faults_of
from editor.core.errors import InputError
from editor.core.form import structure
from editor.core.form.whole_tool import WHOLE_TOOL
from editor.core.hints.example_call import use_as_example
from editor.core.hints.findings import Fix
from editor.core.hints.return_line import insert_return_line
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.codec import parse_json, same
from editor.core.jsondoc.edits import edited
from editor.core.jsondoc.values import JsonObject, check_size
from editor.core.merging.versions import JSON_FIELDS, part_of
from editor.core.preview.views import all_views, preview
from editor.core.schema.parameters import INPUT
from editor.core.siblings.line import point_to
from editor.core.siblings.mentions import pointed_to
from editor.core.text.placeholders import PLACEHOLDER
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints import hint_settings, pairs
from editor.views.editor.open_tool import OpenTool

_HINT_IS_GONE = gettext_noop("The text has changed, and that hint no longer applies.")
_MAX_NOTICE_LENGTH = 200
_MEND_FIRST = gettext_noop("Mend the marked text first, so that it is not lost. {problem}")
# Whether each of these verbs calls a pair confusable.
_PAIR_ANSWERS = {"sibling": True, "distinct": False, "unsettle": None}
# The name of a field, and the start and the end of the text to select in it.
Selection = tuple[str, int, int]


class Outcome(NamedTuple):
    open_tool: OpenTool
    focus: Selection | None = None
    done: str = ""
    """A message for the user, which is shown with an offer to undo."""
    undo: str = ""
    """The action that takes back what was stored. An undo also puts the form back."""


def perform(actor: User | None, open_tool: OpenTool, action: str, reason: str = "") -> Outcome:
    verb, _, subject = action.partition(":")
    if verb == "dismiss":
        return _dismiss(actor, open_tool, subject, reason)
    if verb == "reinstate":
        hint_settings.reinstate(actor, open_tool.entry, subject)
        return Outcome(_with_new_settings(open_tool))
    if verb in _PAIR_ANSWERS:
        return _settle_pair(actor, open_tool, subject, _PAIR_ANSWERS[verb])
    if verb not in _ACTIONS:
        raise InputError(gettext("The editor does not know that action. Reload the page."))
    return _ACTIONS[verb](open_tool, subject)


def _dismiss(actor: User | None, open_tool: OpenTool, key: str, reason: str) -> Outcome:
    for finding in open_tool.findings:
        if open_tool.key_of(finding) == key:
            hint_settings.dismiss(actor, open_tool.entry, open_tool.tool, finding, reason)
            return Outcome(_with_new_settings(open_tool), done=gettext("Dismissed."), undo=f"reinstate:{key}")
    raise InputError(gettext(_HINT_IS_GONE))


def _settle_pair(actor: User | None, open_tool: OpenTool, name: str, is_confusable: bool | None) -> Outcome:
    sibling_id = open_tool.snapshot.ids_by_name.get(name)
    if sibling_id is None:
        raise InputError(gettext("{name} has been renamed or deleted. Reload the page.").format(name=name))
    earlier = open_tool.toolset.settled.get(open_tool.tool.name, {}).get(name)
    pairs.settle(actor, open_tool.entry.catalog, open_tool.entry.pk, sibling_id, is_confusable)
    after = _with_new_settings(open_tool)
    if is_confusable is None:
        return Outcome(after)
    if not is_confusable:
        return Outcome(after, done=gettext("Settled for both tools: not confusable."), undo=f"unsettle:{name}")
    # A pair that was already settled from the other tool stays so.
    undo = "" if earlier else f"unsettle:{name}"
    if name in pointed_to(after.tool, after.toolset):
        return Outcome(after, done=gettext("The text already points to it."), undo=undo)
    return _apply_fix(after, point_to(after.tool, after.toolset.tool_named(name)))._replace(undo=undo)


def _with_new_settings(open_tool: OpenTool) -> OpenTool:
    open_tool.snapshot = snapshot_of(open_tool.entry.catalog)
    return _rebuild(open_tool, open_tool.draft.raw)


def _refresh(open_tool: OpenTool, subject: str) -> Outcome:
    after = _rebuild(open_tool, open_tool.draft.raw)
    dropped = open_tool.draft.dropped
    if not dropped:
        return Outcome(after)
    values = shorten("; ".join(each for row in dropped.values() for each in row), _MAX_NOTICE_LENGTH, placeholder="…")
    return Outcome(after, done=gettext("Dropped what no longer fits: {values}.").format(values=values), undo="untype:")


def _take_back_types(open_tool: OpenTool, subject: str) -> Outcome:
    """An undo sends the form as it was just after the change of type, so that change is left out here."""
    form = open_tool.form
    names = [f"{row_key}.{field}" for row_key in open_tool.draft.dropped for field in ("type", "nullable")]
    typed = {**open_tool.typed, **{name: form.fields[name] for name in names if name in form.fields}}
    return _refresh(OpenTool(open_tool.entry, open_tool.snapshot, form, typed), "")


def _switch_view(open_tool: OpenTool, view: str) -> Outcome:
    for name, problem in open_tool.draft.problems.items():
        is_in_schema = name == "schema" or name.partition(".")[0] in open_tool.rows
        # The other view has no place for this text.
        if view != open_tool.form.view and (is_in_schema or WHOLE_TOOL in (name, view)):
            raise InputError(gettext(_MEND_FIRST).format(problem=problem))
    return Outcome(_rebuild(open_tool, open_tool.draft.raw, view=view))


def _format_json(open_tool: OpenTool, field: str) -> Outcome:
    if problem := open_tool.draft.problems.get(field):
        raise InputError(gettext("This cannot be formatted yet. {problem}").format(problem=problem))
    return Outcome(_rebuild(open_tool, open_tool.draft.raw, reformat=field))


def _add_error_message(open_tool: OpenTool, subject: str) -> Outcome:
    """A new form always ends with one empty field for a message, so this only moves the focus there."""
    after = _rebuild(open_tool, open_tool.draft.raw)
    return Outcome(after, (f"errors.{len(after.tool.error_messages)}", 0, 0))


def _add_parameter(open_tool: OpenTool, parent_key: str) -> Outcome:
    raw = copy.deepcopy(open_tool.draft.raw)
    added = structure.add_parameter(raw, _row_pointer(open_tool, parent_key))
    after = _rebuild(open_tool, raw)
    field = f"{after.row_at(added)}.name"
    return Outcome(after, (field, 0, len(after.fields.get(field, ""))))


def _remove_parameter(open_tool: OpenTool, row_key: str) -> Outcome:
    raw = copy.deepcopy(open_tool.draft.raw)
    structure.remove_parameter(raw, _row_pointer(open_tool, row_key))
    return Outcome(_rebuild(open_tool, raw), done=gettext("Removed {path}.").format(path=open_tool.rows[row_key].path))


def _move_parameter(open_tool: OpenTool, row_key: str, step: int) -> Outcome:
    raw = copy.deepcopy(open_tool.draft.raw)
    at = _row_pointer(open_tool, row_key)
    structure.move_parameter(raw, at, step)
    after = _rebuild(open_tool, raw)
    return Outcome(after, (f"{after.row_at(at)}.name", 0, 0))


def _row_pointer(open_tool: OpenTool, row_key: str) -> str:
    """A key that names no row stands for the input schema itself."""
    return open_tool.rows[row_key].pointer if row_key in open_tool.rows else INPUT


def _say_what_it_returns(open_tool: OpenTool, line: str) -> Outcome:
    return _apply_fix(open_tool, insert_return_line(open_tool.tool, line))


def _use_as_example(open_tool: OpenTool, arguments_json: str) -> Outcome:
    arguments = parse_json(arguments_json)
    check_size(arguments)
    if faults_of(open_tool.tool, arguments):
        raise InputError(gettext("These arguments no longer fit the schema. Check the call again."))
    return _apply_fix(open_tool, use_as_example(open_tool.tool, arguments, open_tool.toolset.names))


def _fix_hint(open_tool: OpenTool, subject: str) -> Outcome:
    """The subject is the finding's key, a dot, and the number of one of its fixes."""
    fixes = {}
    for finding in open_tool.findings:
        for number, fix in enumerate(finding.hint.fixes):
            fixes[f"{open_tool.key_of(finding)}.{number}"] = fix
    if subject not in fixes:
        raise InputError(gettext(_HINT_IS_GONE))
    return _apply_fix(open_tool, fixes[subject])


def _fix_loss(open_tool: OpenTool, subject: str) -> Outcome:
    """The subject is the id of a preview's view, a colon, and the pointer of what that view loses."""
    view_id, _, at = subject.partition(":")
    if view_id in all_views():
        for loss in preview(open_tool.tool, open_tool.toolset, all_views()[view_id]).losses:
            if loss.pointer == at and loss.fix:
                return _apply_fix(open_tool, loss.fix)
    raise InputError(gettext(_HINT_IS_GONE))


_ACTIONS: dict[str, Callable[[OpenTool, str], Outcome]] = {
    "refresh": _refresh,
    "untype": _take_back_types,
    "view": _switch_view,
    "format": _format_json,
    "message": _add_error_message,
    "add": _add_parameter,
    "remove": _remove_parameter,
    "up": partial(_move_parameter, step=-1),
    "down": partial(_move_parameter, step=1),
    "returns": _say_what_it_returns,
    "example": _use_as_example,
    "fix": _fix_hint,
    "loss": _fix_loss,
}


def _apply_fix(open_tool: OpenTool, fix: Fix) -> Outcome:
    after = _rebuild(open_tool, edited(open_tool.draft.raw, fix.edits))
    return Outcome(after, _new_placeholder(open_tool, after, fix), gettext("Done: {fix}").format(fix=fix.label))


def _new_placeholder(before: OpenTool, after: OpenTool, fix: Fix) -> Selection | None:
    """The placeholder that a fix has left for the user to fill in, if there is one."""
    for edit in fix.edits:
        field = _text_field_at(after, edit.pointer)
        old_count = len(PLACEHOLDER.findall(before.fields.get(field, "")))
        placeholders = list(PLACEHOLDER.finditer(after.fields.get(field, "")))
        if len(placeholders) > old_count:
            return field, *placeholders[old_count].span()
    return None


def _text_field_at(open_tool: OpenTool, at: str) -> str:
    if open_tool.form.view == WHOLE_TOOL:
        return WHOLE_TOOL
    if at in open_tool.error_fields:
        return open_tool.error_fields[at]
    if at == "/description":
        return "description"
    return f"{open_tool.row_at(at)}.description"


def _rebuild(open_tool: OpenTool, raw: JsonObject, view: str | None = None, reformat: str = "") -> OpenTool:
    """A form for `raw` that keeps unfinished text, and the user's own layout of JSON that has not changed."""
    view = view or open_tool.form.view
    texts = dict(open_tool.draft.unfinished)
    for name in JSON_FIELDS:
        is_unchanged = same(part_of(open_tool.draft.raw, name), part_of(raw, name))
        # Half-written JSON cannot take the change, and would undo it when it is finished.
        if not is_unchanged and (problem := open_tool.draft.problems.get(name)):
            raise InputError(gettext(_MEND_FIRST).format(problem=problem))
        is_shown = name in open_tool.fields and (view == open_tool.form.view or name not in ("schema", WHOLE_TOOL))
        if is_shown and name != reformat and is_unchanged:
            texts[name] = open_tool.fields[name]
    return OpenTool.from_raw(open_tool.entry, open_tool.snapshot, raw, texts, view)
