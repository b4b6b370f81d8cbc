"""The editor. Only `save` writes the tool: `check`, `act` and `try_call` answer from the form that they are sent."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from editor.core.calls.check import error_text, faults_of
from editor.core.calls.error_word import catalog_language
from editor.core.calls.samples import sample_of
from editor.core.errors import InputError
from editor.core.form.tool_form import TEXT_FIELDS, ToolForm
from editor.core.jsondoc.codec import inline, parse_json, pretty
from editor.core.jsondoc.values import check_size
from editor.core.preview.views import all_views
from editor.forms.base import cleaned
from editor.forms.editor import ActionForm, BaseToolForm, CallForm, CheckForm, PreviewForm
from editor.services import renames, tools
from editor.services.saving import Origin
from editor.services.snapshots import Snapshot, snapshot_of
from editor.views.common.autosave import answer_save, new_page_token, read_base
from editor.views.common.lookups import find_entry, signed_in
from editor.views.common.responses import is_from_a_script
from editor.views.editor.actions import perform
from editor.views.editor.form_context import form_context
from editor.views.editor.open_tool import OpenTool, read_draft
from editor.views.editor.results import results_context
from editor.views.tools.side_list import side_list_around

_MAX_CACHED_BASE_LENGTH = 50_000
# The "after" of a move that puts a tool first.
_TOP_OF_LIST = 0


@require_safe
def tool_page(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id)
    head = entry.head()
    snapshot = snapshot_of(entry.catalog)
    open_tool = OpenTool.from_raw(entry, snapshot, head.raw, head.unfinished_texts)
    results = results_context(open_tool, **cleaned(PreviewForm(request.GET)))
    mistaken_for = request.GET.get("against")
    context = {
        **form_context(open_tool, results["slots"]),
        **results,
        **_move_targets(snapshot, entry.pk),
        "catalog": entry.catalog,
        "sample_call": pretty(sample_of(open_tool.tool.schema) or {}),
        "mistaken_for": mistaken_for if mistaken_for in snapshot.toolset.names else None,
        "views": all_views().values(),
        "rename_offers": renames.offers_for(entry),
        "revision": head.number,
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
    open_tool = _posted_tool(request, catalog_id, entry_id)
    return render(request, "editor/_results.html", results_context(open_tool, **cleaned(CheckForm(request.POST))))


@require_POST
def act(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Does what a button asks, and answers with the changed form."""
    values = cleaned(ActionForm(request.POST))
    try:
        posted_tool = _posted_tool(request, catalog_id, entry_id)
        outcome = perform(signed_in(request), posted_tool, values["action"], values["reason"])
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=422)
    open_tool = outcome.open_tool
    results = results_context(open_tool, **cleaned(CheckForm(request.POST)))
    context = {**form_context(open_tool, results["slots"]), **results}
    answer = {
        "html": render_to_string("editor/_action_result.html", context, request),
        "texts": {name: open_tool.fields[name] for name in TEXT_FIELDS},
        "focus": outcome.focus,
        "done": outcome.done,
        "undo": outcome.undo,
    }
    return JsonResponse(answer)


@require_POST
def try_call(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Shows the call error that an agent would get for these arguments, if there is one."""
    open_tool = _posted_tool(request, catalog_id, entry_id)
    try:
        arguments = parse_json(cleaned(CallForm(request.POST))["call"])
        check_size(arguments)
    except InputError as error:
        return render(request, "editor/_call.html", {"problem": error})
    faults = faults_of(open_tool.tool, arguments)
    call_error = error_text(faults, catalog_language(open_tool.toolset)) if faults else ""
    return render(request, "editor/_call.html", {"call_error": call_error, "arguments": inline(arguments)})


@require_POST
def save(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, "editor")
    draft = read_draft(entry, _posted_form(request), _posted_fields(request))

    def store(origin: Origin) -> int:
        origin = origin._replace(retyped=frozenset(draft.retyped))
        return tools.save_tool(signed_in(request), entry, draft.raw, draft.unfinished, origin).number

    return answer_save(request, store)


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


def _posted_tool(request: HttpRequest, catalog_id: int, entry_id: int) -> OpenTool:
    entry = find_entry(request, catalog_id, entry_id)
    return OpenTool(entry, snapshot_of(entry.catalog), _posted_form(request), _posted_fields(request))


def _posted_fields(request: HttpRequest) -> dict[str, str]:
    """A tool's fields vary with its schema, so everything that was posted goes to its ToolForm."""
    return {name: str(text) for name, text in request.POST.items()}


def _posted_form(request: HttpRequest) -> ToolForm:
    """A page posts the same base at every keystroke, so its form is cached. Few large ones are kept."""
    values = cleaned(BaseToolForm(request.POST))
    if len(values["base"]) > _MAX_CACHED_BASE_LENGTH:
        return _cached_large_form(values["base"], values["view"])
    return _cached_form(values["base"], values["view"])


def _build_form(base: str, view: str) -> ToolForm:
    return ToolForm(read_base(base), view)


_cached_form = lru_cache(maxsize=32)(_build_form)
_cached_large_form = lru_cache(maxsize=2)(_build_form)
