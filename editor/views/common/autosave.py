"""The server's half of static/js/autosave.js."""

import secrets
from collections.abc import Callable

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from editor.core.errors import InputError
from editor.core.jsondoc.codec import parse_json
from editor.core.jsondoc.values import JsonObject, check_size
from editor.forms.base import cleaned
from editor.forms.editor import AutosaveForm
from editor.services.saving import ConflictError, Origin, check_text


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


def answer_save(request: HttpRequest, save: Callable[[Origin], int]) -> HttpResponse:
    """Calls `save`, and answers 200 with the revision's number, 409 with both versions, or 422 with the cause."""
    form = AutosaveForm(request.POST)
    values = cleaned(form)
    origin = Origin(values["revision"], values["page"], form.taken_from_theirs())
    try:
        check_text(origin.page)
        return JsonResponse({"revision": save(origin)})
    except ConflictError as conflict:
        return render(request, "common/_conflict.html", {"conflict": conflict}, status=409)
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=422)
