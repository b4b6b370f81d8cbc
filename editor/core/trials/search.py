"""Keyword search over a catalog: plain BM25. It stands in for clients' own search, so it is kept ordinary."""

import copy
import math
import re
from array import array
from collections import Counter, defaultdict
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from editor.core.hints.catalog_indexes import incremental
from editor.core.text.prose import WORD, folded
from editor.core.text.stems import stem
from editor.core.tool import Tool

# BM25's usual constants: how soon a repeated term stops counting, and how much a long text is discounted.
_K1, _B = 1.2, 0.75
_CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-zа-я])(?=[A-ZА-Я])")


def words_of(text: str) -> list[str]:
    return WORD.findall(folded(_CAMEL_CASE_BOUNDARY.sub(" ", text)))


# The index holds the same counts, so they are not kept for every tool as well.
@lru_cache(maxsize=256)
def terms_of(tool: Tool) -> Counter[str]:
    texts = [
        tool.name,
        tool.description,
        *(f"{parameter.name} {parameter.description}" for parameter in tool.parameters),
    ]
    return Counter(map(stem, words_of(" ".join(texts))))


class _Postings(NamedTuple):
    """The tools that have a term, and how often each has it. Arrays take less memory than a dictionary."""

    places: "array[int]"
    counts: "array[int]"

    @classmethod
    def of(cls, counts_by_place: dict[int, int]) -> "_Postings":
        return cls(array("I", counts_by_place), array("I", counts_by_place.values()))


_NOWHERE = _Postings.of({})


class Search:
    def __init__(self, tools: tuple[Tool, ...]) -> None:
        self.tools = list(tools)
        self.lengths: list[int] = []
        postings: dict[str, _Postings] = defaultdict(lambda: _Postings.of({}))
        for place, tool in enumerate(tools):
            self.lengths.append(terms_of(tool).total())
            for term, count in terms_of(tool).items():
                postings[term].places.append(place)
                postings[term].counts.append(count)
        self.postings = dict(postings)

    def replacing(self, place: int, tool: Tool) -> "Search":
        """A copy with one tool replaced, which is faster than indexing the catalog again."""
        other, was, now = copy.copy(self), terms_of(self.tools[place]), terms_of(tool)
        other.tools, other.lengths, other.postings = self.tools.copy(), self.lengths.copy(), self.postings.copy()
        other.tools[place], other.lengths[place] = tool, now.total()
        for term in (was - now) + (now - was):
            counts = dict(zip(*self.postings.get(term, _NOWHERE), strict=True)) | {place: now[term]}
            other.postings[term] = _Postings.of({at: count for at, count in counts.items() if count})
        return other

    def ranking(self, request: str, most: int = 10) -> list[Tool]:
        """Best first; ties go to the earlier tool. A repeated word counts once; a tool with no match is left out."""
        scores: dict[int, float] = defaultdict(float)
        size, lengths = len(self.tools), self.lengths
        slope = _K1 * _B * size / (sum(lengths) or 1)
        for term in dict.fromkeys(map(stem, words_of(request))):
            places, counts = self.postings.get(term, _NOWHERE)
            weight = (_K1 + 1) * math.log(1 + (size - len(counts) + 0.5) / (len(counts) + 0.5))
            for place, count in zip(places, counts, strict=True):
                scores[place] += weight * count / (count + _K1 * (1 - _B) + slope * lengths[place])
        return [self.tools[place] for place in nsmallest(most, scores, key=lambda place: (-scores[place], place))]


search_of = incremental(Search, lambda search, _, place, tool: search.replacing(place, tool))


def matched_words(request: str, tool: Tool) -> list[str]:
    return [word for word in dict.fromkeys(words_of(request)) if stem(word) in terms_of(tool)]
