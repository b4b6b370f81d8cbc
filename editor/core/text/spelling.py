"""The name that a mistyped one was meant to be."""

from collections.abc import Iterable
from itertools import islice

from editor.core.i18n import gettext
from editor.core.text.stems import name_words, stem

_MAX_CANDIDATES = 300
_MAX_CHARACTERS = 128
_MIN_WORD_SIMILARITY = 0.8


def nearest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    spellings = {name.lower()[:_MAX_CHARACTERS]: name for name in islice(candidates, _MAX_CANDIDATES)}
    matches = get_close_matches(word.lower()[:_MAX_CHARACTERS], spellings, 1, cutoff)
    return spellings[matches[0]] if matches else None


def is_respelt(name: str, other: str) -> bool:
    """Whether two names have the same words, apart from their order and endings, or from typing mistakes."""
    words, other_words = name_words(name), name_words(other)
    if sorted(map(stem, words)) == sorted(map(stem, other_words)):
        return True
    return len(words) == len(other_words) and all(map(_is_mistyped, words, other_words))


def _is_mistyped(word: str, other: str) -> bool:
    # Another beginning often makes the opposite: `lock` and `unlock`, `encode` and `decode`.
    if word[0] != other[0]:
        return False
    return sorted(word) == sorted(other) or nearest(word, [other], _MIN_WORD_SIMILARITY) is not None


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    meant = nearest(word, candidates)
    return " " + gettext("Did you mean {name}?").format(name=meant) if meant else ""
