"""The name that a mistyped one was meant to be."""

from collections.abc import Iterable
from itertools import islice

from editor.core.i18n import gettext

_MAX_CANDIDATES = 300
_MAX_CHARACTERS = 128


def nearest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {name.lower()[:_MAX_CHARACTERS]: name for name in islice(candidates, _MAX_CANDIDATES)}
    matches = get_close_matches(word.lower()[:_MAX_CHARACTERS], spellings, 1, cutoff)
    return spellings[matches[0]] if matches else None


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    meant = nearest(word, candidates)
    return " " + gettext("Did you mean {name}?").format(name=meant) if meant else ""
