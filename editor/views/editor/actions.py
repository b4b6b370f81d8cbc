"""What the editor's buttons do to the form."""

import copy
from typing import NamedTuple

from django.contrib.auth.models import User

from editor.core.errors import InputError
from editor.core.form import structure
from editor.core.form.tool_form import JSON_FIELDS
from editor.core.hints.findings import Fix
from editor.core.hints.text_edits import SIBLING_LINE, example_line, insert_line
from editor.core.i18n import counted, gettext, gettext_noop
from editor.core.jsondoc.codec import parse_json, same
from editor.core.jsondoc.edits import edited
from editor.core.jsondoc.values import JsonObject
from editor.core.preview.views import all_views, preview
from editor.core.schema.parameters import INPUT
from editor.core.text.placeholders import PLACEHOLDER
from editor.services import hint_settings
from editor.services.snapshots import snapshot_of
from editor.views.editor.open_tool import OpenTool

_GONE = gettext_noop("The text has changed, and that hint no longer applies.")
_JSON_KEYS = {"schema": "inputSchema", "output": "outputSchema"}


class Outcome(NamedTuple):
    open_tool: OpenTool
    focus: tuple[str, int, int] | None = None
    """A field, and what to select in it."""
    done: str = ""
    """Said to the user, with an offer to undo."""
    undo: str = ""
    """The action that undoes it, where putting the form back would not."""


def perform(actor: User | None, open_tool: OpenTool, action: str, reason: str = "") -> Outcome:
    verb, _, subject = action.partition(":")
    raw = copy.deepcopy(open_tool.draft.raw)
    if verb == "refresh":
        return Outcome(_reopened(open_tool, raw))
    if verb == "view":
        return _switch_view(open_tool, subject)
    if verb == "format":
        if problem := open_tool.draft.problems.get(subject):
            raise InputError(gettext("This cannot be formatted yet. {problem}").format(problem=problem))
        return Outcome(_reopened(open_tool, raw, reformat=subject))
    if verb == "fix":
        return _fix(open_tool, subject)
    if verb == "message":
        after = _reopened(open_tool, raw)
        return Outcome(after, (f"errors.{len(after.tool.error_messages)}", 0, 0))
    if verb == "sibling":
        return _applied(open_tool, insert_line(open_tool.tool, SIBLING_LINE.format(sibling=subject)))
    if verb == "example":
        return _applied(open_tool, example_line(open_tool.tool, parse_json(subject)))
    if verb == "loss":
        return _mend_loss(open_tool, *subject.partition(":")[::2])
    if verb in ("dismiss", "reinstate"):
        return _judge(actor, open_tool, verb, subject, reason)
    if verb == "mentions":
        edits = open_tool.stale_mentions().get(subject, [])
        return Outcome(
            _reopened(open_tool, edited(raw, edits)),
            done=gettext("Updated {mentions}.").format(mentions=counted(len(edits), "mention")),
        )
    return _restructure(open_tool, raw, verb, subject)


def _mend_loss(open_tool: OpenTool, view: str, at: str) -> Outcome:
    losses = preview(open_tool.tool, open_tool.toolset, all_views()[view]).losses if view in all_views() else []
    if (fix := next((loss.fix for loss in losses if loss.pointer == at and loss.fix), None)) is None:
        raise InputError(gettext(_GONE))
    return _applied(open_tool, fix)


def _judge(actor: User | None, open_tool: OpenTool, verb: str, key: str, reason: str) -> Outcome:
    if verb == "reinstate":
        hint_settings.reinstate(actor, open_tool.entry, key)
    elif finding := next((finding for finding in open_tool.findings if open_tool.key_of(finding) == key), None):
        hint_settings.dismiss(actor, open_tool.entry, open_tool.tool, finding, reason)
    else:
        raise InputError(gettext(_GONE))
    open_tool.snapshot = snapshot_of(open_tool.entry.catalog)
    after = _reopened(open_tool, open_tool.draft.raw)
    return Outcome(after, done=gettext("Dismissed."), undo=f"reinstate:{key}") if verb == "dismiss" else Outcome(after)


def _switch_view(open_tool: OpenTool, view: str) -> Outcome:
    for name, problem in open_tool.draft.problems.items():
        # The other view has no place for this text.
        if view != open_tool.form.view and (name == "schema" or name.partition(".")[0] in open_tool.rows):
            raise InputError(
                gettext("Mend the marked text first, so that it is not lost. {problem}").format(problem=problem)
            )
    return Outcome(_reopened(open_tool, open_tool.draft.raw, view=view))


def _restructure(open_tool: OpenTool, raw: JsonObject, verb: str, row_key: str) -> Outcome:
    at = open_tool.rows[row_key].pointer if row_key in open_tool.rows else INPUT
    if verb == "add":
        added = structure.add_parameter(raw, at)
        after = _reopened(open_tool, raw)
        field = f"{after.row_at(added)}.name"
        return Outcome(after, (field, 0, len(after.fields.get(field, ""))))
    if verb == "remove":
        structure.remove_parameter(raw, at)
        return Outcome(
            _reopened(open_tool, raw), done=gettext("Removed {path}.").format(path=open_tool.rows[row_key].path)
        )
    if verb in ("up", "down"):
        structure.move_parameter(raw, at, -1 if verb == "up" else 1)
        after = _reopened(open_tool, raw)
        return Outcome(after, (f"{after.row_at(at)}.name", 0, 0))
    raise InputError(gettext("The editor does not know that action. Reload the page."))


def _fix(open_tool: OpenTool, name: str) -> Outcome:
    fixes = {
        f"{open_tool.key_of(f)}.{number}": fix for f in open_tool.findings for number, fix in enumerate(f.hint.fixes)
    }
    if name not in fixes:
        raise InputError(gettext(_GONE))
    return _applied(open_tool, fixes[name])


def _applied(open_tool: OpenTool, fix: Fix) -> Outcome:
    after = _reopened(open_tool, edited(open_tool.draft.raw, fix.edits))
    return Outcome(after, _blank_to_fill(open_tool, after, fix), gettext("Done: {fix}").format(fix=fix.label))


def _blank_to_fill(before: OpenTool, after: OpenTool, fix: Fix) -> tuple[str, int, int] | None:
    for edit in fix.edits:
        field = "description" if edit.pointer == "/description" else f"{after.row_at(edit.pointer)}.description"
        field = after.error_fields.get(edit.pointer, field)
        blanks = list(PLACEHOLDER.finditer(after.fields.get(field, "")))
        if new := blanks[len(PLACEHOLDER.findall(before.fields.get(field, ""))) :]:
            return field, *new[0].span()
    return None


def _reopened(open_tool: OpenTool, raw: JsonObject, view: str | None = None, reformat: str = "") -> OpenTool:
    """A form for the new tool that keeps unfinished text, and the user's own layout of JSON that has not changed."""
    view = view or open_tool.form.view
    texts = dict(open_tool.draft.unfinished)
    for name in JSON_FIELDS:
        key = _JSON_KEYS.get(name)
        unchanged = same(raw.get(key), open_tool.draft.raw.get(key)) if key else same(raw, open_tool.draft.raw)
        if name in open_tool.fields and unchanged and name != reformat and (name != "schema" or view == "json"):
            texts[name] = open_tool.fields[name]
    return OpenTool.opened(open_tool.entry, open_tool.snapshot, raw, texts, view)
