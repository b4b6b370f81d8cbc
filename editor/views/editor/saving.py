"""Saving the open tool, and telling its page what has happened to it elsewhere."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from editor.core.jsondoc.codec import compact, same
from editor.core.merging.versions import JSON_FIELDS, Version, held_back, is_in_a_row, part_of
from editor.forms.base import cleaned
from editor.forms.editor import MissedForm
from editor.services.draft import tools
from editor.services.saving import Basis, MergedError
from editor.views.common.autosave import answer_save
from editor.views.common.lookups import find_entry, signed_in
from editor.views.editor.open_tool import OpenTool, read_draft
from editor.views.editor.page import form_answer, posted_fields, posted_form, posted_tool


@require_POST
def save(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, "editor")
    draft = read_draft(entry, posted_form(request), posted_fields(request))
    mine = held_back(Version(draft.raw, draft.unfinished, cleaned(MissedForm(request.POST))["missed"]))

    def store(basis: Basis) -> dict[str, Any]:
        basis = basis._replace(retyped=frozenset(draft.retyped))
        revision = tools.save_tool(signed_in(request), entry, mine.raw, mine.unfinished, basis)
        return {"revision": revision.number, "deleted": entry.deleted_at is not None}

    def show_merged(merge: MergedError) -> dict[str, Any]:
        return _merged_form(request, posted_tool(request, catalog_id, entry_id), merge.version)

    return answer_save(request, store, show_merged)


@require_safe
def state(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id)
    return JsonResponse({"revision": entry.head_number, "deleted": entry.deleted_at is not None})


def _merged_form(request: HttpRequest, before: OpenTool, version: Version) -> dict[str, Any]:
    """The form keeps its view and the layout of its JSON, unless half-written text needs another view."""
    view = before.form.view
    if any(map(is_in_a_row, version.texts)) or (view == "tool" and version.texts):
        view = "form"
    after = OpenTool.from_raw(before.entry, before.snapshot, version.raw, version.texts, view)
    layouts = {}
    for name in JSON_FIELDS:
        is_in_both = name in before.fields and name in after.fields and name not in before.draft.problems
        if is_in_both and same(part_of(before.draft.raw, name), part_of(version.raw, name)):
            layouts[name] = before.fields[name]
    if layouts:
        after = OpenTool.from_raw(before.entry, before.snapshot, version.raw, layouts | version.texts, view)
    new_keys = {parameter.pointer: key for key, parameter in after.rows.items()}
    return form_answer(request, after) | {
        "missed": compact(version.missed) if version.missed else "",
        "rows": {key: new_keys.get(parameter.pointer) for key, parameter in before.rows.items()},
    }
