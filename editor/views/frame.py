"""What the header of every page shows."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from editor.core import limits
from editor.core.translation import tr_later
from editor.services.reviews import waiting_for
from editor.views.lookups import signed_in

# A catalog's tabs: the id that a page gives as `tab`, the label and the route.
TABS = (
    ("tools", tr_later("Tools"), "catalog"),
    ("hints", tr_later("Hints"), "hints"),
    ("overlap", tr_later("Overlap"), "overlap"),
    ("clients", tr_later("Clients"), "clients"),
    ("tokens", tr_later("Tokens"), "tokens"),
    ("trials", tr_later("Trials"), "trials"),
    ("history", tr_later("History"), "history"),
    ("review", tr_later("Review"), "review"),
    ("releases", tr_later("Releases"), "releases"),
    ("ship", tr_later("Ship"), "ship"),
    ("export", tr_later("Export"), "export"),
    ("settings", tr_later("Settings"), "catalog-settings"),
)


def frame(request: HttpRequest) -> dict[str, object]:
    user = signed_in(request)
    # Lazy, so that fragments, which have no header, do not pay for it.
    waiting = SimpleLazyObject(lambda: waiting_for(user)) if user else None
    return {
        "team": settings.TEAM,
        "me": user,
        "waiting": waiting,
        "tabs": TABS,
        "most_bytes": limits.MAX_FILE_BYTES,
        "too_large": limits.file_too_large,
    }


def absolute(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
