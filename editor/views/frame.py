"""What the header of every page shows."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from editor.services.reviews import waiting_for
from editor.views.lookups import signed_in


def frame(request: HttpRequest) -> dict[str, object]:
    user = signed_in(request)
    # Lazy, so that fragments, which have no header, do not pay for it.
    return {"team": settings.TEAM, "me": user, "waiting": SimpleLazyObject(lambda: waiting_for(user)) if user else None}


def absolute(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
