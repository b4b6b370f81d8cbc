"""Which tools of a catalog a model could mistake for each other."""

import math
from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

from editor.core.caching import memoized
from editor.core.siblings.index import Index, index_of
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.signs import Signs, signs_of
from editor.core.siblings.weights import WEIGHTS
from editor.core.text.phrases import phrases
from editor.core.tool import Tool
from editor.core.toolset import Toolset

CONFUSABLE = 0.35
_SURE = 0.8
_NEAR = 0.15
_MOST_NAMED = 3
_MOST_COMPARED = 10


class Overlap(NamedTuple):
    sibling: Tool
    strength: float


def overlaps_of(tool: Tool, toolset: Toolset) -> list[Overlap]:
    """The tool's confusable siblings, closest first."""
    return [overlap for overlap in _neighbours(tool, toolset) if overlap.strength >= CONFUSABLE]


def unmentioned_siblings(tool: Tool, toolset: Toolset) -> list[str]:
    """The siblings that the text should name. None, once it draws a line against any that is near."""
    overlaps = overlaps_of(tool, toolset) if tool.prose.words else []
    if not overlaps:
        return []
    named = pointed_to(tool, toolset)
    if any(overlap.sibling.name in named for overlap in _neighbours(tool, toolset)):
        return []
    if named and phrases("redirect").first_in(tool.prose):
        return []
    names = [overlaps[0].sibling.name, *(overlap.sibling.name for overlap in overlaps if overlap.strength >= _SURE)]
    return list(dict.fromkeys(names))[:_MOST_NAMED]


def compared(tool: Tool, index: Index) -> dict[Tool, Signs]:
    comparable = ((other, signs) for other in index.candidates(tool) if (signs := signs_of(tool, other, index)))
    pairs = dict(islice(comparable, _MOST_COMPARED))
    for alike, twin in (("alike_openings", "twin_openings"), ("alike_texts", "twin_texts")):
        likenesses = sorted(signs[alike] for signs in pairs.values())
        for signs in pairs.values():
            # Many tools that read alike are a family told apart by their objects; one that stands out is a twin.
            signs[twin] = signs[alike] / (len(likenesses) - bisect_left(likenesses, 0.8 * signs[alike]))
    return pairs


def _neighbours(tool: Tool, toolset: Toolset) -> list[Overlap]:
    known = _known_neighbours(toolset)
    if tool not in known:
        found = [Overlap(other, _strength(signs)) for other, signs in compared(tool, index_of(toolset)).items()]
        known[tool] = sorted((near for near in found if near.strength >= _NEAR), key=lambda near: -near.strength)
    return known[tool]


@memoized
def _known_neighbours(toolset: Toolset) -> dict[Tool, list[Overlap]]:
    return {}


def _strength(signs: Signs) -> float:
    return 1 / (1 + math.exp(-sum([WEIGHTS[name] * value for name, value in signs.items()])))
