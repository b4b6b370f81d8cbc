"""Tells a rename from a removal and an addition."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from editor.core.jsondoc.values import JsonObject, object_or_empty
from editor.core.text.stems import name_words, stem
from editor.core.tool import Tool

_MIN_LIKENESS = 0.6
_MAX_PAIRS = 250_000
_Item = TypeVar("_Item")


def renamed_properties(old: JsonObject, new: JsonObject) -> dict[str, str]:
    """New names by old. A guess, from how alike their descriptions, other keywords, places and words are."""
    removed, added = [name for name in old if name not in new], [name for name in new if name not in old]
    if not removed or not added or len(removed) * len(added) > _MAX_PAIRS:
        return {}
    old_places = {name: place for place, name in enumerate(old)}
    new_places = {name: place for place, name in enumerate(new)}

    def likeness(before: str, after: str) -> float:
        was, now = object_or_empty(old[before]), object_or_empty(new[after])
        same_place = old_places[before] == new_places[after]
        same_text = bool(was.get("description")) and was.get("description") == now.get("description")
        same_rules = all(was.get(key) == now.get(key) for key in (was.keys() | now.keys()) - {"title", "description"})
        words = _overlap(_words(before, was.get("description")), _words(after, now.get("description")))
        # Each sign adds its weight, and a rename needs _MIN_LIKENESS in all.
        return 0.5 * same_text + 0.3 * same_rules + 0.2 * same_place + 0.2 * (was == now) + 0.4 * words

    return dict(_best_pairs((likeness(before, after), before, after) for before in removed for after in added))


def renamed_tools(removed: list[Tool], added: list[Tool]) -> dict[Tool, Tool]:
    """New tools by old, where the text and the parameters are mostly the same."""
    if len(removed) * len(added) > _MAX_PAIRS:
        return {}
    words = {tool: _words(tool.name, tool.description) for tool in (*removed, *added)}
    # A docstring's indentation is no difference.
    texts = {tool: tool.description.split() for tool in words}

    def likeness(old: Tool, new: Tool) -> float:
        if texts[old] and texts[old] == texts[new]:
            return 2 if old.schema == new.schema else 1
        same_schema = bool(old.arguments) and old.schema == new.schema
        return (
            0.7 * _overlap(words[old], words[new])
            + 0.2 * _overlap(set(old.arguments), set(new.arguments))
            + 0.15 * same_schema
        )

    return dict(_best_pairs((likeness(old, new), old, new) for old in removed for new in added))


def _best_pairs(scored: Iterable[tuple[float, _Item, _Item]]) -> Iterator[tuple[_Item, _Item]]:
    """Takes the likeliest pairs first, and uses each item once."""
    taken: set[_Item] = set()
    for _, one, other in sorted((pair for pair in scored if pair[0] >= _MIN_LIKENESS), key=lambda pair: -pair[0]):
        if taken.isdisjoint((one, other)):
            taken |= {one, other}
            yield one, other


def _words(name: str, description: object) -> set[str]:
    return set(map(stem, name_words(f"{name} {description[:1000] if isinstance(description, str) else ''}")))


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / (len(one | other) or 1)
