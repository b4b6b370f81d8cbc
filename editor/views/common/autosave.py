"""The server's half of static/js/autosave.js."""

import secrets
from collections.abc import Callable
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import parse_json
from editor.core.jsondoc.values import JsonObject, check_size
from editor.forms.base import cleaned
from editor.forms.editor import AutosaveForm
from editor.services.saving import Basis, ConflictError, MergedError, check_text
from editor.views.common.conflicts import shown_conflict


def new_page_token() -> str:
    """Identifies one open page, so that its own saves can be told from those of another."""
    return secrets.token_hex(12)


def read_base(text: str) -> JsonObject:
    """Parses the JSON object that a page's fields were made from."""
    try:
        base = parse_json(text)
        check_size(base)
    except InputError as error:
        raise BadRequest(f"The form's base is unusable. {error}") from None
    if not isinstance(base, dict):
        raise BadRequest("The form's base is not an object.")
    return base


def answer_save(
    request: HttpRequest,
    save: Callable[[Basis], dict[str, Any]],
    show_merged: Callable[[MergedError], dict[str, Any]],
) -> HttpResponse:
    """Answers 200 with what `save` returns, 412 with a merged form, 409 with choices to make, or 422 with the cause."""
    form = AutosaveForm(request.POST)
    values = cleaned(form)
    basis = Basis(values["revision"], values["page"], form.choices(), values["chosen_at"] or 0)
    try:
        check_text(basis.page)
        return JsonResponse(save(basis))
    except MergedError as merge:
        cause = gettext("A newer version was saved elsewhere.")
        return JsonResponse({"error": cause, "revision": merge.revision, **show_merged(merge)}, status=412)
    except ConflictError as error:
        context = {"revision": error.revision, "conflicts": [shown_conflict(each) for each in error.conflicts]}
        return render(request, "common/_conflict.html", context, status=409)
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=422)
