"""What the reader left out or changed. Each kind is said once, with the things that it happened to."""

from editor.core.i18n import gettext, gettext_noop, number
from editor.core.text.quoting import shortened

CREDENTIALS = gettext_noop("Left out credentials, which the server must add itself: {things}.")
WEBHOOKS = gettext_noop("Left out webhooks and callbacks, since the API sends those requests itself: {things}.")
REMOTE = gettext_noop("Left out what is in other files, which are never fetched: {things}. Bundle the document first.")
DANGLING = gettext_noop("Left out references that lead to nothing in the document: {things}.")
MALFORMED = gettext_noop("Left out parts that are not valid OpenAPI: {things}.")
INVALID_KEYWORDS = gettext_noop("Left out keywords that are not valid JSON Schema: {things}.")
READ_ONLY = gettext_noop("Left read-only fields out of the parameters: {things}.")
CUT = gettext_noop("Left out the deepest levels of very large schemas in: {things}.")
RENAMED_TOOLS = gettext_noop("Changed names that were invalid, too long or taken: {things}.")
SHORTENED = gettext_noop("Took the path and the method off the end of generated names: {things}.")
RENAMED_PARAMETERS = gettext_noop("Renamed parameters that shared a name: {things}.")
FILES = gettext_noop("A model cannot attach a file, so an upload is a string in: {things}.")
DEPRECATED = gettext_noop("Marked as deprecated in their descriptions: {things}.")

_MAX_NAMED = 5
_MAX_CHARACTERS = 100


class Notices:
    def __init__(self) -> None:
        # The inner dict is a set that keeps its order.
        self._things: dict[str, dict[str, None]] = {}

    def add(self, kind: str, thing: str) -> None:
        self._things.setdefault(kind, {})[thing] = None

    def has(self, kind: str) -> bool:
        return kind in self._things

    def texts(self) -> list[str]:
        return [gettext(kind).format(things=_listed(list(things))) for kind, things in self._things.items()]


def _listed(things: list[str]) -> str:
    named = ", ".join(f"`{shortened(thing, _MAX_CHARACTERS)}`" for thing in things[:_MAX_NAMED])
    if len(things) <= _MAX_NAMED:
        return named
    return gettext("{things} and {count} more").format(things=named, count=number(len(things) - _MAX_NAMED))
