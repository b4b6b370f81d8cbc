"""Word stems, and the words inside identifiers."""

import re
import threading
from functools import lru_cache

import Stemmer

# One word of an identifier: `IDs`, `HTTP`, `Status`, `v2`.
_NAME_WORD = re.compile(r"[A-ZА-Я]{2,}s(?![a-z])|[A-ZА-Я]+\d*(?![a-zа-яё])|[A-ZА-Я]?[a-zа-яё]+\d*|\d+")
_ENGLISH, _RUSSIAN = Stemmer.Stemmer("english"), Stemmer.Stemmer("russian")
# A stemmer must not be used by two threads at once.
_STEMMER_LOCK = threading.Lock()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _STEMMER_LOCK:
        stemmer = _ENGLISH if word.isascii() else _RUSSIAN
        return str(stemmer.stemWord(word))


@lru_cache(maxsize=20_000)
def name_words(name: str) -> tuple[str, ...]:
    """`getHTTPStatus`, `get-http-status` and `get_http_status` all give get, http, status."""
    return tuple(word.lower() for word in _NAME_WORD.findall(name))
