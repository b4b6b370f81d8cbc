"""The editor. `check`, `act` and `try_call` answer from the form that they are sent; only saving.py writes the tool."""

from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from editor.core.calls.check import error_text, faults_of
from editor.core.calls.error_word import catalog_language
from editor.core.calls.samples import sample_of
from editor.core.errors import InputError
from editor.core.form.tool_form import TEXT_FIELDS, ToolForm
from editor.core.form.whole_tool import form_for
from editor.core.jsondoc.codec import compact, inline, parse_json, pretty
from editor.core.jsondoc.values import check_size
from editor.core.preview.views import all_views
from editor.forms.base import cleaned
from editor.forms.editor import ActionForm, BaseToolForm, CallForm, CheckForm, PreviewForm
from editor.services.draft import renames
from editor.services.draft.merging import version_of
from editor.services.draft.snapshots import Snapshot, snapshot_of
from editor.views.common.autosave import new_page_token, read_base
from editor.views.common.lookups import find_entry, signed_in
from editor.views.common.responses import is_from_a_script
from editor.views.editor.actions import perform
from editor.views.editor.form_context import form_context
from editor.views.editor.open_tool import OpenTool
from editor.views.editor.results import results_context
from editor.views.review.threads import discussion_of
from editor.views.tools.side_list import side_list_around

_MAX_CACHED_BASE_LENGTH = 50_000
# The "after" of a move that puts a tool first.
_TOP_OF_LIST = 0


@require_safe
def tool_page(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id)
    head = entry.head()
    snapshot = snapshot_of(entry.catalog)
    version = version_of(head)
    open_tool = OpenTool.from_raw(entry, snapshot, version.raw, version.texts)
    results = results_context(open_tool, **cleaned(PreviewForm(request.GET)))
    mistaken_for = request.GET.get("against")
    context = {
        **form_context(open_tool, results["slots"]),
        **results,
        **_move_targets(snapshot, entry.pk),
        **discussion_of(entry),
        "catalog": entry.catalog,
        "sample_call": pretty(sample_of(open_tool.tool.schema) or {}),
        "mistaken_for": mistaken_for if mistaken_for in snapshot.toolset.names else None,
        "views": all_views().values(),
        "rename_offers": renames.offers_for(entry),
        "revision": head.number,
        "missed": compact(version.missed) if version.missed else "",
        "page": new_page_token(),
    }
    if is_from_a_script(request):
        # An editor that is already open keeps its list of tools and its inbox count.
        context["waiting"] = None
    else:
        context.update(side_list_around(entry.catalog, snapshot, entry.pk))
    return render(request, "editor/page.html", context)


@require_POST
def check(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Answers a keystroke with the hints and the preview."""
    open_tool = posted_tool(request, catalog_id, entry_id)
    return render(request, "editor/_results.html", results_context(open_tool, **cleaned(CheckForm(request.POST))))


@require_POST
def act(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Does what a button asks, and answers with the changed form."""
    values = cleaned(ActionForm(request.POST))
    try:
        before = posted_tool(request, catalog_id, entry_id)
        outcome = perform(signed_in(request), before, values["action"], values["reason"])
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=422)
    answer = form_answer(request, outcome.open_tool)
    return JsonResponse(answer | {"focus": outcome.focus, "done": outcome.done, "undo": outcome.undo})


def form_answer(request: HttpRequest, open_tool: OpenTool) -> dict[str, Any]:
    """What the page needs to replace its form."""
    results = results_context(open_tool, **cleaned(CheckForm(request.POST)))
    context = {**form_context(open_tool, results["slots"]), **results}
    return {
        "html": render_to_string("editor/_action_result.html", context, request),
        "texts": {name: open_tool.fields[name] for name in TEXT_FIELDS},
    }


@require_POST
def try_call(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Shows the call error that an agent would get for these arguments, if there is one."""
    open_tool = posted_tool(request, catalog_id, entry_id)
    try:
        arguments = parse_json(cleaned(CallForm(request.POST))["call"])
        check_size(arguments)
    except InputError as error:
        return render(request, "editor/_call.html", {"problem": error})
    faults = faults_of(open_tool.tool, arguments)
    call_error = error_text(faults, catalog_language(open_tool.toolset)) if faults else ""
    return render(request, "editor/_call.html", {"call_error": call_error, "arguments": inline(arguments)})


def _move_targets(snapshot: Snapshot, entry_id: int) -> dict[str, int | None]:
    """The entry that this one would follow after "Move up" and after "Move down", or None where it cannot move."""
    up = down = None
    order = [_TOP_OF_LIST, *snapshot.ids]
    if entry_id in order:
        index = order.index(entry_id)
        if index > 1:
            up = order[index - 2]
        if index < len(order) - 1:
            down = order[index + 1]
    return {"move_up_after": up, "move_down_after": down}


def posted_tool(request: HttpRequest, catalog_id: int, entry_id: int) -> OpenTool:
    entry = find_entry(request, catalog_id, entry_id)
    return OpenTool(entry, snapshot_of(entry.catalog), posted_form(request), posted_fields(request))


def posted_fields(request: HttpRequest) -> dict[str, str]:
    """A tool's fields vary with its schema, so everything that was posted goes to its ToolForm."""
    return {name: str(text) for name, text in request.POST.items()}


def posted_form(request: HttpRequest) -> ToolForm:
    """A page posts the same base at every keystroke, so its form is cached. Few large ones are kept."""
    values = cleaned(BaseToolForm(request.POST))
    if len(values["base"]) > _MAX_CACHED_BASE_LENGTH:
        return _cached_large_form(values["base"], values["view"])
    return _cached_form(values["base"], values["view"])


def _build_form(base: str, view: str) -> ToolForm:
    return form_for(read_base(base), view)


_cached_form = lru_cache(maxsize=32)(_build_form)
_cached_large_form = lru_cache(maxsize=2)(_build_form)
