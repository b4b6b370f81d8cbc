"""Scores pairs of tools with two logistic regressions, whose weights `make siblings` fits.

The first gives a pair's closeness from the two tools alone. The second gives the chance that they are confused, and
also sees what else is near each: ten tools that read alike are a family, but two that stand out are twins.
"""

import json
import math
from bisect import bisect_left
from functools import cache
from itertools import islice, repeat
from operator import mul
from pathlib import Path
from typing import NamedTuple

from editor.core.siblings.features import LIKENESSES, Features, likenesses, pair_features
from editor.core.siblings.index import Index
from editor.core.siblings.profile import Profile

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_MAX_RANKED = 6
# Closeness is in log-odds, and is kept within these so that one extreme pair cannot outweigh the rest.
_FARTHEST, _CLOSEST = -9.0, 6.0
_NEARLY_AS_ALIKE = 0.8
_MAX_OTHER_USES = 2
_MAX_TOOLS_COUNTED = 100
_MAX_PAIRS_KEPT_A_TOOL = 15
_CONTEXT_NAMES = [(f"{name}_usual", f"{name}_below_best", f"{name}_twins") for name in LIKENESSES]


class Weights(NamedTuple):
    closeness: Features
    confusion: Features
    sure: float
    """The chance from which a hint is given."""


class Pair(NamedTuple):
    likenesses: list[float]
    closeness: float
    own_score: float
    """The part of the second regression that the two tools alone decide."""


class Neighbourhood(NamedTuple):
    """One tool's candidates, and how alike they are on the whole."""

    pairs: dict[Profile, Pair]
    """Closest first."""
    likenesses: list[list[float]]
    """For each kind of likeness, the candidates' values in ascending order."""
    usual: list[float]
    rarities: dict[str, float]
    best_closeness: float
    total_chance: float


@cache
def fitted_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_bytes()))


class Ranker:
    """Works out each tool's part when it is first asked for, and keeps it."""

    def __init__(self, index: Index, weights: Weights) -> None:
        self.index, self.weights = index, weights
        self._pairs: dict[tuple[Profile, Profile], Pair] = {}
        self._neighbourhoods: dict[Profile, Neighbourhood] = {}
        self._rankings: dict[str, list[tuple[str, float]]] = {}

    def with_index(self, index: Index) -> "Ranker":
        """After an edit. What was found about pairs of unchanged tools still holds."""
        ranker = Ranker(index, self.weights)
        if len(self._pairs) < _MAX_PAIRS_KEPT_A_TOOL * len(index.profiles):
            ranker._pairs = self._pairs
        return ranker

    def forget_workings(self) -> None:
        """Keeps the rankings, and lets go of what they were worked out from, which is ten times their size."""
        self._pairs, self._neighbourhoods = {}, {}

    def ranking(self, name: str) -> list[tuple[str, float]]:
        """The nearest tools' names, each with its chance of being confused with this one, likeliest first."""
        if name not in self._rankings:
            profile = self.index.profiles[name]
            chances = []
            for other, pair in islice(self._neighbourhood(profile).pairs.items(), _MAX_RANKED):
                score = pair.own_score + _weighted(self.context_features(profile, other), self.weights.confusion)
                chances.append((other.name, _chance(score)))
            self._rankings[name] = sorted(chances, key=lambda each: -each[1])
        return self._rankings[name]

    def context_features(self, one: Profile, other: Profile) -> Features:
        """How the pair stands among the other candidates of each."""
        mine, theirs = self._neighbourhood(one), self._neighbourhood(other)
        pair = mine.pairs[other]
        chance = _chance(pair.closeness)
        uses = (self._other_uses(one, other), self._other_uses(other, one))
        features = {
            "closeness": pair.closeness,
            "own_best": mine.best_closeness,
            "other_best": theirs.best_closeness,
            "own_rest": math.log1p(max(0, mine.total_chance - chance)),
            "other_rest": math.log1p(max(0, theirs.total_chance - chance)),
            "each_others_best": pair.closeness >= max(mine.best_closeness, theirs.best_closeness),
            "extra_is_an_object_one": max(uses),
            "extra_is_an_object_both": min(uses),
            "rare_terms": math.fsum([mine.rarities[term] * theirs.rarities[term] for term in one.terms & other.terms]),
            "rare_name": self.index.share_a_name_alone(one, other),
            "catalog_size": math.log(min(len(self.index.profiles), _MAX_TOOLS_COUNTED)),
        }
        candidates = len(mine.likenesses[0]) + len(theirs.likenesses[0])
        for kind, (usual, below_best, twins) in enumerate(_CONTEXT_NAMES):
            value, my_values, their_values = pair.likenesses[kind], mine.likenesses[kind], theirs.likenesses[kind]
            nearly = _NEARLY_AS_ALIKE * value
            rivals = candidates - bisect_left(my_values, nearly) - bisect_left(their_values, nearly)
            features[usual] = (mine.usual[kind] + theirs.usual[kind]) / 2
            features[below_best] = value - (my_values[-1] + their_values[-1]) / 2
            features[twins] = 2 * value / rivals if rivals > 2 else value
        return features

    def _other_uses(self, one: Profile, other: Profile) -> float:
        """From 0 to 1: how far tools with other actions also act on an object that `one` names and `other` does not."""
        most = 0
        for term in one.objects - other.objects:
            uses = 0
            for each in islice(self.index.tools_about(term), _MAX_TOOLS_COUNTED):
                uses += each.action != one.action
                if uses == _MAX_OTHER_USES:
                    return 1
            most = max(most, uses)
        return most / _MAX_OTHER_USES

    def _neighbourhood(self, profile: Profile) -> Neighbourhood:
        neighbourhood = self._neighbourhoods.get(profile)
        if neighbourhood is None:
            found = [(other, self._pair(profile, other)) for other in self.index.candidates(profile)]
            pairs = dict(sorted(found, key=lambda each: -each[1].closeness))
            # The row of zeros stands for the tools that are not alike at all, of which a small catalog has too few.
            rows = [[0.0] * len(LIKENESSES), *(pair.likenesses for pair in pairs.values())]
            columns = [sorted(column) for column in zip(*rows, strict=True)]
            neighbourhood = self._neighbourhoods[profile] = Neighbourhood(
                pairs=pairs,
                likenesses=columns,
                usual=[sum(column) / (len(column) + 1) for column in columns],
                rarities=self.index.rarities(profile),
                best_closeness=max((pair.closeness for pair in pairs.values()), default=_FARTHEST),
                total_chance=sum(_chance(pair.closeness) for pair in pairs.values()),
            )
        return neighbourhood

    def _pair(self, one: Profile, other: Profile) -> Pair:
        key = (one, other) if one.name < other.name else (other, one)
        pair = self._pairs.get(key)
        if pair is None:
            alike = likenesses(one, other)
            features = pair_features(*key, alike)
            closeness = min(_CLOSEST, max(_FARTHEST, _weighted(features, self.weights.closeness)))
            pair = self._pairs[key] = Pair(alike, closeness, _weighted(features, self.weights.confusion))
        return pair


def _weighted(features: Features, weights: Features) -> float:
    weight_of_each = map(weights.get, features, repeat(0.0))
    total: float = sum(map(mul, weight_of_each, features.values()))
    return total


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
