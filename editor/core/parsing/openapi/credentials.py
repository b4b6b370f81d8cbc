"""Which parameters carry a credential. A model must never be asked for one."""

import re

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import object_or_empty, text_or_empty
from editor.core.parsing.openapi import notices
from editor.core.parsing.openapi.document import ApiDocument

# These are matched against a name in lower case, without its punctuation.
_KEY = re.compile(
    r"(api|access|auth|authentication|secret|subscription|app|application|consumer|bearer|session|security|[cx]srf)"
    r"(key|token|secret)$|(client|signing)secret$|privatetoken$"
)
_SIGN_IN = re.compile(r"authorization$|password$|^x?(auth|authentication|bearer|jwt|secret|passwd)$")
_SESSION = re.compile(r"(token|secret|signature|cookie|session|sess(ion)?id)$|^sid$")
_NOT_A_SESSION = re.compile(r"page|paging|next|continuation|cursor|sync|idempoten")
_SAYS_KEY = re.compile(r"\b(api|access|auth\w*|bearer|secret)[ -](key|token)|ключ api|api-ключ|токен доступа", re.I)


class Credentials:
    def __init__(self, document: ApiDocument) -> None:
        self._declared: set[tuple[str, str]] = set()
        for at in ("/components/securitySchemes", "/securityDefinitions"):
            for name, written in object_or_empty(pointer.resolve(document.value, at)).items():
                scheme = document.resolved(written)
                sent_as = text_or_empty(scheme.get("name"))
                self._declared.add((text_or_empty(scheme.get("in")), sent_as.lower()))
                document.notices.add(notices.CREDENTIALS, sent_as or name)

    def include(self, location: str, name: str, description: str) -> bool:
        if location == "path":
            return False  # It says what the operation acts on, as in DELETE /keys/{api_key}.
        letters = re.sub(r"[\W_]", "", name.lower())
        if (location, name.lower()) in self._declared or _KEY.search(letters):
            return True
        if letters in ("key", "token", "appid") and _SAYS_KEY.search(description):
            return True
        if location == "body":
            return False  # A password there is data, such as a new user's.
        if _SIGN_IN.search(letters):
            return True
        return location != "query" and bool(_SESSION.search(letters)) and not _NOT_A_SESSION.search(letters)
