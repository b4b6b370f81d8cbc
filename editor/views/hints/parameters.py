"""One page on which every undescribed parameter gets its text."""

from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from editor.core.errors import InputError
from editor.forms.base import cleaned
from editor.forms.hints import ParameterTextsForm
from editor.models.choices import Role
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints.parameter_texts import describing_steps, existing_texts, undescribed_parameters
from editor.views.common.lookups import find_catalog
from editor.views.common.responses import go_to, input_problem
from editor.views.hints.bulk_fixes import apply_and_report

_MAX_PARAMETERS = 40
_MAX_TOOLS = 100


@require_http_methods(["GET", "POST"])
def describe(request: HttpRequest, catalog_id: int) -> HttpResponse:
    catalog = find_catalog(request, catalog_id, Role.EDITOR)
    snapshot = snapshot_of(catalog)
    if request.method == "GET":
        groups, existing = undescribed_parameters(snapshot), existing_texts(snapshot)
        first = islice(groups.items(), _MAX_PARAMETERS)
        shown = [(group, uses[:_MAX_TOOLS], existing.get(group)) for group, uses in first]
        has_more = len(groups) > _MAX_PARAMETERS or any(len(uses) > _MAX_TOOLS for uses in groups.values())
        return render(request, "hints/parameters.html", {"catalog": catalog, "groups": shown, "has_more": has_more})
    values = cleaned(ParameterTextsForm(request.POST))
    texts = {group: text.strip() for group, text in zip(values["group"], values["text"], strict=False) if text.strip()}
    try:
        apply_and_report(request, catalog, describing_steps(snapshot, texts, set(values["use"])))
    except InputError as error:
        return input_problem(request, error)
    return go_to(request, reverse("hints", args=[catalog_id]))
