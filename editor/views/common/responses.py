"""The kinds of response that several views give."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRedirect

from editor.core.errors import InputError
from editor.core.jsondoc.codec import to_utf8


def as_download(text: str, media_type: str, file_name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, file_name)}
    return HttpResponse(to_utf8(text), f"{media_type}; charset=utf-8", headers=headers)


def is_from_htmx(request: HttpRequest) -> bool:
    """This reads the header, because a request that is rejected early lacks django-htmx's `request.htmx`."""
    return "HX-Request" in request.headers


def is_from_a_script(request: HttpRequest) -> bool:
    """Whether one of our scripts fetched this, and not htmx or the browser's own navigation."""
    return "X-Requested-With" in request.headers


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Redirects the whole page. htmx would follow an ordinary redirect and swap the result into a fragment."""
    return HttpResponseClientRedirect(url) if is_from_htmx(request) else redirect(url)


def input_problem(request: HttpRequest, problem: InputError | str) -> HttpResponse:
    """A fragment that is shown beside the input, which stays on the page."""
    return render(request, "start/_problem.html", {"problem": problem}, status=422)
