"""What applies to every request."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from editor.core.errors import InputError
from editor.views.errors import error_page

Handler = Callable[[HttpRequest], HttpResponse]
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def protective_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["Content-Security-Policy"] = _POLICY
        # Going back to a cached editor would show text that has since been saved over.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class ExplainRefusals(MiddlewareMixin):
    """A service's refusal that its view has no better place for becomes a page that gives the cause."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return error_page(422, "That could not be done", str(exception)) if isinstance(exception, InputError) else None
