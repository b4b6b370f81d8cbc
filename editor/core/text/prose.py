"""A description, split into words and sentences."""

import re
from bisect import bisect_right
from functools import lru_cache
from operator import itemgetter
from sys import intern
from typing import NamedTuple

from editor.core.caching import cached_property
from editor.core.text.language import Language, language_of

PREFIX_LENGTH = 4
WORD = re.compile(r"[^\W_]+")
# A word that could name a tool: `search`, `list_orders`, `orders.list`.
NAME = re.compile(r"\w+(?:[.-]\w+)*")
_ONLY_ASCII_WORDS = {code: chr(code) if chr(code).isalnum() else " " for code in range(128)}
# `list_orders`, `listOrders`, `orders.list`.
_IDENTIFIER = re.compile(r"(?<![\w.-])(?:[A-Za-z0-9]++(?:[_.-]++[A-Za-z0-9]++)++|[A-Z]?[a-z]++[A-Z]\w*+)")
# The place where an identifier's words meet. It is much quicker to search for than a whole identifier.
_IDENTIFIER_JOINT = re.compile(r"[_.A-Z-](?:(?<=[a-z][A-Z])|(?<=\w[_.-])\w)")
_SENTENCE_BREAK = re.compile(
    r"""[.!?。]["'»)*]*+(?=\s++[^a-zа-яё]|\s++[a-z0-9]+_|\s*+$)"""  # a full stop before a new start
    r"|\n(?=[ \t]*+(?:\r?\n|[-*•#]|\d+[.)]\s|[A-ZА-Я]|\w+(?: \([^)\n]{0,60}\))?:))"  # a line that is no continuation
)
_DOMAIN_ENDING = re.compile(r"\.(?:com|de|la)\b")
_ABBREVIATIONS = ("e.g.", "i.e.", " eg.", " vs.", "напр.", "т.е.", "т. е.", "т.ч.", " см.", "(см.", " ст.", "incl.")


class Sentence(NamedTuple):
    """The offsets of a sentence, or of another stretch of a text."""

    start: int
    end: int


class Prose:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lower = folded(text)
        """The text in lower case, with every offset unchanged."""
        self.words: list[str] = list(map(intern, _words_of(self.lower)))

    @cached_property
    def prefixes(self) -> set[str]:
        """The beginnings of its words, which tell cheaply what phrases cannot be in it."""
        return {word[:PREFIX_LENGTH] for word in self.words}

    @cached_property
    def language(self) -> Language:
        # The end of a domain name is not the Portuguese "com" or the French "de".
        text, count = _DOMAIN_ENDING.subn("", self.lower)
        return language_of(_words_of(text) if count else self.words)

    @cached_property
    def sentences(self) -> list[Sentence]:
        breaks = (match.end() for match in _SENTENCE_BREAK.finditer(self.text))
        ends = [end for end in breaks if not self.lower.endswith(_ABBREVIATIONS, 0, end)]
        sentences = []
        start = 0
        for end in (*ends, len(self.text)):
            piece = self.text[start:end]
            body = piece.strip()
            is_list_number = body.rstrip(".)").isdigit()
            if body and not is_list_number:
                first = start + len(piece) - len(piece.lstrip())
                sentences.append(Sentence(first, first + len(body)))
            start = end
        return sentences

    @cached_property
    def identifiers(self) -> list[re.Match[str]]:
        """Its words that are joined as code is: `list_orders`, `listOrders`, `orders.list`."""
        return list(_IDENTIFIER.finditer(self.text)) if _IDENTIFIER_JOINT.search(self.text) else []

    @property
    def has_quotes(self) -> bool:
        return any(map(self.text.__contains__, "`'\"«"))

    @property
    def opening(self) -> Sentence:
        """The offsets of the first sentence."""
        return self.sentences[0] if self.sentences else Sentence(0, 0)

    @cached_property
    def first_sentence(self) -> str:
        return " ".join(self.text[slice(*self.opening)].split())

    def sentence_at(self, offset: int) -> Sentence:
        """The sentence that holds the offset, or else the next one."""
        place = bisect_right(self.sentences, offset, key=itemgetter(1))
        return self.sentences[place] if place < len(self.sentences) else Sentence(offset, offset)

    def starts_word(self, offset: int) -> bool:
        """Whether no letter, digit or underscore comes just before the offset."""
        if offset == 0:
            return True
        before = self.lower[offset - 1]
        return not (before.isalnum() or before == "_")

    def words_in(self, start: int, end: int) -> list[str]:
        return WORD.findall(self.lower, start, end)


@lru_cache(maxsize=4096)
def prose_of(text: str) -> Prose:
    """A cached `Prose`, since a catalog's parameters repeat the same descriptions."""
    return Prose(text)


def _words_of(text: str) -> list[str]:
    """The matches of `WORD`. Splitting finds them far sooner, but works only for ASCII."""
    return text.translate(_ONLY_ASCII_WORDS).split() if text.isascii() else WORD.findall(text)


def folded(text: str) -> str:
    """The text in lower case, with `ё` and curly apostrophes made plain, and every offset unchanged."""
    if text.isascii():
        return text.lower()
    # İ is the one letter that grows when lowered.
    return text.replace("İ", "i").lower().replace("ё", "е").replace("’", "'")
