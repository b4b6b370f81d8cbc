"""A tool's look-alikes, and the one that its text should point to."""

from typing import NamedTuple

from editor.core.hints.catalog_indexes import Tools, incremental
from editor.core.siblings.features import are_plainly_different
from editor.core.siblings.index import Index
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.model import Ranker, fitted_weights
from editor.core.siblings.profile import outline_of
from editor.core.text.phrases import phrases
from editor.core.tool import Tool
from editor.core.toolset import Toolset

# From this chance on, a pair is listed for the author to settle, though no hint is given.
WORTH_A_LOOK = 0.2
_MAX_LOOK_ALIKES = 3
# If the text already names a sibling with at least this chance, no hint asks it to name another.
_NEAR = 0.1


class LookAlike(NamedTuple):
    name: str
    chance: float
    """That the two are confused, as a heuristic estimates it."""


def ranked_siblings(tool: Tool, toolset: Toolset, ranker: Ranker | None = None) -> list[LookAlike]:
    """The few nearest tools, closest first, however they have been settled."""
    if not tool.name:
        return []
    return [LookAlike(*each) for each in (ranker or ranker_of(toolset)).ranking(tool.name)]


def look_alikes(tool: Tool, toolset: Toolset, ranker: Ranker | None = None) -> list[LookAlike]:
    """The three nearest, apart from those that the text points to and those settled as not confusable."""
    named, settled = pointed_to(tool, toolset), toolset.settled.get(tool.name, {})
    ranked = ranked_siblings(tool, toolset, ranker)
    return [each for each in ranked if each.name not in named and settled.get(each.name, True)][:_MAX_LOOK_ALIKES]


def confirmed_sibling(tool: Tool, toolset: Toolset) -> str | None:
    """A sibling that the author has settled as confusable, and that the text does not point to."""
    for name, is_confusable in sorted(toolset.settled.get(tool.name, {}).items()):
        if is_confusable and name in toolset.names and name not in pointed_to(tool, toolset):
            return name
    return None


def sure_sibling(tool: Tool, toolset: Toolset, ranker: Ranker | None = None) -> str | None:
    """The nearest look-alike, if the ranker is sure of it and the text points to no near sibling yet."""
    if not tool.prose.words:
        return None
    ranker = ranker or ranker_of(toolset)
    ranked, settled = ranked_siblings(tool, toolset, ranker), toolset.settled.get(tool.name, {})
    sure = [each.name for each in ranked if each.chance >= ranker.weights.sure and each.name not in settled]
    profiles = ranker.index.profiles
    sure = [name for name in sure if not are_plainly_different(profiles[tool.name], profiles[name], ranker.index)]
    if not sure:
        return None
    named = pointed_to(tool, toolset)
    if any(each.name in named for each in ranked if each.chance >= _NEAR):
        return None
    if named and phrases("redirect").first_in(tool.prose):
        return None
    return sure[0]


def sibling_to_point_to(tool: Tool, toolset: Toolset) -> str | None:
    return confirmed_sibling(tool, toolset) or sure_sibling(tool, toolset)


def are_aliases(one: Tool, other: Tool) -> bool:
    """Whether they look like one tool that is served both with and without a prefix, as `shop_get_order` is."""
    short, long = sorted((one.name, other.name), key=len)
    if not long.endswith(tuple(separator + short for separator in "_-.")):
        return False
    same_parameters = [each.path for each in one.properties] == [each.path for each in other.properties]
    return same_parameters and one.prose.first_sentence == other.prose.first_sentence


def index_for(tools: Tools) -> Index:
    """Of tools with one name, the first stands for all."""
    return Index({tool.name: outline_of(tool) for tool in reversed(tools) if tool.name})


def _build(tools: Tools) -> Ranker:
    return Ranker(index_for(tools), fitted_weights())


def _amend(ranker: Ranker, tools: Tools, place: int, new: Tool) -> Ranker:
    old = tools[place]
    if outline_of(old) == outline_of(new):
        return ranker
    are_names_unique = len(ranker.index.outlines) == len(tools)
    if are_names_unique and new.name == old.name:
        return ranker.with_index(ranker.index.with_outlines({new.name: outline_of(new)}))
    edited = (*tools[:place], new, *tools[place + 1 :])
    changed = {}
    for name in filter(None, (old.name, new.name)):
        changed[name] = next((outline_of(tool) for tool in edited if tool.name == name), None)
    return ranker.with_index(ranker.index.with_outlines(changed))


ranker_of = incremental(_build, _amend)
