"""What the header of every page shows."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from editor.core import limits
from editor.services.review.inbox import waiting_for
from editor.views.common.lookups import current_role, signed_in


def page_context(request: HttpRequest) -> dict[str, object]:
    user = signed_in(request)
    # Lazy, so that fragments, which have no header, do not pay for it.
    waiting = SimpleLazyObject(lambda: waiting_for(user)) if user else None
    return {
        "team": settings.TEAM,
        "me": user,
        "can_search": user is not None or not settings.TEAM,
        "my_role": current_role(request),
        "waiting": waiting,
        "most_bytes": limits.MAX_FILE_BYTES,
        "too_large": limits.file_too_large,
    }


def absolute(request: HttpRequest, path: str) -> str:
    """The full address of a path, as other people and programs can reach it."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
