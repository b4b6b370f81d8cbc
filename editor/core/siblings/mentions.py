"""Which siblings and parameters a tool's text points to."""

import re
from collections import Counter
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from editor.core.caching import memoized
from editor.core.jsondoc.codec import compact
from editor.core.text.verbs import action_of
from editor.core.tool import Tool
from editor.core.toolset import Toolset

IDENTIFIER = re.compile(r"\w++(?:[.-]\w++)*+")
# A JSON string of one word. The quote comes before the test for a backslash, so that the search can skip to it.
_ONE_WORD_STRING = re.compile(r'"(?<!\\")([\w.$-]++)"')
_SET_APART = re.compile(
    r"[`'\"«](\w+)[`'\"»(]|\b(?:[Uu]se|[Cc]all|[Ss]ee|[а-я]++) (?:the )?([a-z]++)\b|\b([a-z]++)(?: tool\b|\(| instead)"
)


@memoized
def _identifiers(tool: Tool) -> tuple[str, ...]:
    return tuple({intern(name[0]) for prose in tool.texts.values() for name in prose.identifiers})


@memoized
def _plain_words_set_apart(tool: Tool) -> frozenset[str]:
    """A plain word such as `search` counts as a name only where it is set apart."""
    return frozenset().union(*_SET_APART.findall("\n".join(prose.text for prose in tool.texts.values())))


def pointed_to(tool: Tool, toolset: Toolset) -> set[str]:
    names = {name for word in _identifiers(tool) for name in tools_called(word, toolset)}
    _, plain, unusual = _spellings(toolset)
    if held := [name for name in plain.intersection(tool.prose.words) if name != tool.name]:
        names.update(_plain_words_set_apart(tool).intersection(held))
    names.update(name for name in unusual if name in tool.description)
    return names - {tool.name}


def tools_called(word: str, toolset: Toolset) -> list[str]:
    """The tool of that name, also where the text leaves out the prefix that the names carry."""
    if word in toolset.names:
        return [word]
    return _spellings(toolset).unprefixed.get(word, [])


@lru_cache(maxsize=8)
def schema_words(tool: Tool) -> frozenset[str]:
    """Every key and every one-word value in the tool's schemas. The set is too large to keep for every tool."""
    return frozenset(map(intern, _ONE_WORD_STRING.findall(compact(tool.raw)))) - {tool.name}


class _Spellings(NamedTuple):
    unprefixed: dict[str, list[str]]
    plain: frozenset[str]
    """Names of one plain word."""
    unusual: list[str]
    """Names with spaces, in another script, or with a separator at one end."""


@memoized
def _spellings(toolset: Toolset) -> _Spellings:
    return _spellings_of(tuple(toolset.names))


@lru_cache(maxsize=16)
def _spellings_of(names: tuple[str, ...]) -> _Spellings:
    parts = {name: name.partition("_") for name in names}
    uses = Counter(prefix for prefix, _, _ in parts.values())
    return _Spellings(
        {rest: [name] for name, (prefix, _, rest) in parts.items() if uses[prefix] > 1 and not action_of(prefix)},
        frozenset(name for name in names if name.isalpha() and name.islower()),
        [name for name in names if _is_unusual(name)][:200],
    )


def _is_unusual(name: str) -> bool:
    return len(name) > 2 and not (
        name.isascii() and name[0].isalnum() and name[-1].isalnum() and IDENTIFIER.fullmatch(name)
    )
