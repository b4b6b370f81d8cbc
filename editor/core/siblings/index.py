"""A catalog's tools by the terms that they share, so that no tool is compared with every other."""

import math
from collections import Counter, defaultdict
from itertools import chain

from editor.core.siblings.profile import profile_of
from editor.core.tool import Tool, Toolset, remembered

_MOST_CANDIDATES = 24
_MOST_IN_A_LIST = 30


class Index:
    def __init__(self, tools: tuple[Tool, ...]) -> None:
        self.size = len(tools)
        self.by_name: dict[str, list[Tool]] = defaultdict(list)
        self.by_topic: dict[str, list[Tool]] = defaultdict(list)
        self.by_objects: dict[frozenset[str], list[Tool]] = defaultdict(list)
        for tool in tools:
            profile = profile_of(tool)
            for term in profile.objects:
                self.by_name[term].append(tool)
            for term in profile.topic:
                self.by_topic[term].append(tool)
        # A word in nearly every name is the server's prefix.
        prefixes = frozenset(term for term, held in self.by_name.items() if len(held) > max(4, 0.8 * self.size))
        self.objects = {tool: frozenset(profile_of(tool).objects) - prefixes for tool in tools}
        for tool, objects in self.objects.items():
            self.by_objects[objects].append(tool)
        self._spread = Counter(chain.from_iterable(profile_of(tool).body for tool in tools))
        self._weights: dict[frozenset[str], dict[str, float]] = {}

    def likeness(self, one: frozenset[str], other: frozenset[str]) -> float:
        """The cosine of two sets of terms, the rarer the heavier."""
        if one.isdisjoint(other):
            return 0
        first, second = self._vector(one), self._vector(other)
        return math.fsum([first[term] * second[term] for term in one & other])

    def _vector(self, terms: frozenset[str]) -> dict[str, float]:
        if terms not in self._weights:
            rarity = {term: math.log((self.size + 8) / (self._spread[term] or 1)) for term in terms}
            length = math.sqrt(math.fsum(weight * weight for weight in rarity.values()))
            self._weights[terms] = {term: weight / length for term, weight in rarity.items()}
        return self._weights[terms]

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


@remembered
def index_of(toolset: Toolset) -> Index:
    return Index(toolset.tools)
