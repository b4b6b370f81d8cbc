"""The editor. Only `save` writes the tool: `check` and `act` answer from the form that they are sent."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from editor.core.calls.samples import sample_of
from editor.core.errors import InputError
from editor.core.form.tool_form import TEXT_FIELDS, ToolForm
from editor.core.jsondoc.codec import pretty
from editor.core.preview.views import all_views
from editor.services import tools
from editor.services.saving import Origin
from editor.services.snapshots import snapshot_of
from editor.views.common.autosave import answer_save, new_page_token, read_base
from editor.views.common.lookups import find_entry, signed_in
from editor.views.common.responses import is_from_a_script
from editor.views.editor.actions import perform
from editor.views.editor.form_context import form_context
from editor.views.editor.open_tool import OpenTool
from editor.views.editor.results import results_context
from editor.views.editor.trials import call_outcome
from editor.views.tools.side_list import side_list_around

_LARGEST_KEPT_BASE = 50_000


@require_safe
def tool_page(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id)
    head, snapshot = entry.head(), snapshot_of(entry.catalog)
    open_tool = OpenTool.opened(entry, snapshot, head.raw, head.unfinished_texts)
    ids = [0, *snapshot.ids]
    place = ids.index(entry.pk) if entry.pk in ids else 0
    results = results_context(open_tool, {name: request.GET.get(name) for name in ("as", "tab")})
    context = {
        **form_context(open_tool, results["slots"]),
        **results,
        "catalog": entry.catalog,
        "sample_call": pretty(sample_of(open_tool.tool.schema) or {}),
        "mistaken_for": request.GET.get("against") if request.GET.get("against") in snapshot.toolset.names else None,
        "views": all_views().values(),
        "revision": head.number,
        "page": new_page_token(),
        # An editor that is already open keeps its list of tools and its inbox count.
        **({"waiting": None} if is_from_a_script(request) else side_list_around(entry.catalog, snapshot, entry.pk)),
        "move_up_after": ids[place - 2] if place > 1 else None,
        "move_down_after": ids[place + 1] if 0 < place < len(ids) - 1 else None,
    }
    return render(request, "editor/page.html", context)


@require_POST
def check(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    open_tool = _posted_desk(request, catalog_id, entry_id)
    return render(request, "editor/_results.html", results_context(open_tool, request.POST))


@require_POST
def act(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    """Do what a button asks, and answer with the form made afresh."""
    try:
        outcome = perform(
            signed_in(request),
            _posted_desk(request, catalog_id, entry_id),
            request.POST.get("action", ""),
            request.POST.get("reason", ""),
        )
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=422)
    open_tool = outcome.open_tool
    results = results_context(open_tool, request.POST)
    context = {**form_context(open_tool, results["slots"]), **results}
    answer = {
        "html": render_to_string("editor/_acted.html", context, request),
        "texts": {name: open_tool.fields[name] for name in TEXT_FIELDS},
        "focus": outcome.focus,
        "done": outcome.done,
        "undo": outcome.undo,
    }
    return JsonResponse(answer)


@require_POST
def try_call(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    open_tool = _posted_desk(request, catalog_id, entry_id)
    return render(request, "editor/_call.html", call_outcome(open_tool, request.POST.get("call", "")))


@require_POST
def save(request: HttpRequest, catalog_id: int, entry_id: int) -> HttpResponse:
    entry = find_entry(request, catalog_id, entry_id, "editor")
    draft = _posted_form(request).read(_posted_fields(request))

    def store(origin: Origin) -> int:
        return tools.save_tool(
            signed_in(request), entry, draft.raw, draft.unfinished, origin._replace(retyped=frozenset(draft.retyped))
        ).number

    return answer_save(request, store)


def _posted_form(request: HttpRequest) -> ToolForm:
    """A page posts the same base at every keystroke, so its form is kept, unless it is very large."""
    base = request.POST.get("base", "")
    form_of = _form_of if len(base) <= _LARGEST_KEPT_BASE else _form_of.__wrapped__
    return form_of(base, "form" if request.POST.get("view", "form") == "form" else "json")


@lru_cache(maxsize=32)
def _form_of(base: str, view: str) -> ToolForm:
    return ToolForm(read_base(base), view)


def _posted_fields(request: HttpRequest) -> dict[str, str]:
    return {name: str(text) for name, text in request.POST.items()}


def _posted_desk(request: HttpRequest, catalog_id: int, entry_id: int) -> OpenTool:
    entry = find_entry(request, catalog_id, entry_id)
    return OpenTool(entry, snapshot_of(entry.catalog), _posted_form(request), _posted_fields(request))
