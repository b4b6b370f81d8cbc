"""A catalog's tools by the terms that they share, so that no tool is compared with every other."""

import copy
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from typing import TypeVar

from editor.core.hints.catalog_indexes import incremental
from editor.core.siblings.profile import profile_of
from editor.core.tool import Tool

_MOST_CANDIDATES = 24
_MOST_IN_A_LIST = 30
_MOST_VECTORS = 4000


_Key = TypeVar("_Key")


class Index:
    def __init__(self, tools: tuple[Tool, ...]) -> None:
        self.size = len(tools)
        self.by_name = _grouped(tools, lambda tool: profile_of(tool).objects)
        self.by_topic = _grouped(tools, lambda tool: profile_of(tool).topic)
        self._prefixes = self._common_words(self.by_name)
        self.objects = {tool: frozenset(profile_of(tool).objects) - self._prefixes for tool in tools}
        self.by_objects = _grouped(tools, lambda tool: (self.objects[tool],))
        self._spread = Counter(chain.from_iterable(profile_of(tool).body for tool in tools))
        self._weights: dict[frozenset[str], dict[str, float]] = {}

    def with_edit(self, before: tuple[Tool, ...], place: int, new: Tool) -> "Index":
        """The same as a fresh index, and far quicker."""
        old, tools, index = before[place], (*before[:place], new, *before[place + 1 :]), copy.copy(self)
        was, now, earlier = profile_of(old), profile_of(new), set(tools[:place])

        def regrouped(
            groups: dict[_Key, list[Tool]], left: Collection[_Key], joined: Iterable[_Key]
        ) -> dict[_Key, list[Tool]]:
            groups = groups | {key: [tool for tool in groups[key] if tool is not old] for key in left}
            emptied = [key for key in left if not groups[key]]
            for key in emptied:
                del groups[key]
            for key in joined:
                held = groups.get(key, [])
                at = len(earlier.intersection(held))
                groups[key] = [*held[:at], new, *held[at:]]
            return groups

        index.by_name = regrouped(self.by_name, was.objects, now.objects)
        if self._common_words(index.by_name) != self._prefixes:
            return Index(tools)
        index.by_topic = regrouped(self.by_topic, was.topic, now.topic)
        index.objects = self.objects | {new: frozenset(now.objects) - self._prefixes}
        index.by_objects = regrouped(self.by_objects, [index.objects.pop(old)], [index.objects[new]])
        index._weights, index._spread = {}, self._spread.copy()
        index._spread.update(now.body)
        index._spread.subtract(was.body)
        return index

    def _common_words(self, by_name: dict[str, list[Tool]]) -> frozenset[str]:
        """A word in nearly every name is the server's prefix."""
        most = max(4, 0.8 * self.size)
        return frozenset(term for term, held in by_name.items() if len(held) > most)

    def likeness(self, one: frozenset[str], other: frozenset[str]) -> float:
        """The cosine of two sets of terms, the rarer the heavier."""
        if one.isdisjoint(other):
            return 0
        first, second = self._vector(one), self._vector(other)
        return math.fsum([first[term] * second[term] for term in one & other])

    def _vector(self, terms: frozenset[str]) -> dict[str, float]:
        if (vector := self._weights.get(terms)) is None:
            if len(self._weights) > _MOST_VECTORS:
                self._weights = {}
            rarity = {term: math.log((self.size + 8) / (self._spread[term] or 1)) for term in terms}
            length = math.sqrt(math.fsum(weight * weight for weight in rarity.values()))
            vector = self._weights[terms] = {term: weight / length for term, weight in rarity.items()}
        return vector

    def candidates(self, tool: Tool) -> list[Tool]:
        """The few tools worth comparing with this one."""
        profile, objects = profile_of(tool), self.objects[tool]
        votes = self.by_objects[objects][:_MOST_IN_A_LIST] * 4 + self.by_objects.get(frozenset(), [])[:4]
        for term in sorted(objects):
            for key in (objects - {term}, frozenset([term])):
                votes += self.by_objects.get(key, [])[:_MOST_IN_A_LIST] * 2
            votes += self.by_name[term][: _MOST_IN_A_LIST * 2]
        for term in sorted(profile.topic | objects):
            for held in (self.by_topic.get(term, ()), self.by_name.get(term, ())):
                if len(held) <= _MOST_IN_A_LIST // 2:
                    votes += held
        counts = Counter(votes)
        ranked = sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_CANDIDATES]
        return [other for other in ranked if other.name not in (tool.name, "")]


index_of = incremental(Index, Index.with_edit)


def _grouped(tools: tuple[Tool, ...], keys_of: Callable[[Tool], Iterable[_Key]]) -> dict[_Key, list[Tool]]:
    groups = defaultdict(list)
    for tool in tools:
        for key in keys_of(tool):
            groups[key].append(tool)
    return dict(groups)
