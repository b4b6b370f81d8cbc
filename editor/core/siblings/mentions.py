"""Which siblings and parameters a tool's text points to."""

import re
from functools import lru_cache

from editor.core.text.verbs import action_of
from editor.core.tool import Tool, Toolset, remembered

IDENTIFIER = re.compile(r"\w++(?:[.-]\w++)*+")
_SET_APART = re.compile(
    r"[`'\"«](\w+)[`'\"»(]|\b(?:[Uu]se|[Cc]all|[Ss]ee|[а-я]++) (?:the )?([a-z]++)\b|\b([a-z]++)(?: tool\b|\(| instead)"
)


@remembered
def _identifiers(tool: Tool) -> frozenset[str]:
    return frozenset(name[0] for prose in tool.texts.values() for name in prose.identifiers)


@remembered
def _plain_words_set_apart(tool: Tool) -> frozenset[str]:
    """A plain word such as `search` counts as a name only where it is set apart."""
    return frozenset().union(*_SET_APART.findall("\n".join(prose.text for prose in tool.texts.values())))


def pointed_to(tool: Tool, toolset: Toolset) -> set[str]:
    names = {name for word in _identifiers(tool) for name in tools_called(word, toolset)}
    plain, unusual = _irregular_names(toolset)
    if held := [name for name in plain.intersection(tool.prose.words) if name != tool.name]:
        names.update(_plain_words_set_apart(tool).intersection(held))
    names.update(name for name in unusual if name in tool.description)
    return names - {tool.name}


def tools_called(word: str, toolset: Toolset) -> list[str]:
    """The tool of that name, also where the text leaves out the prefix that the names carry."""
    if word in toolset.names:
        return [word]
    return _by_unprefixed_name(toolset).get(word, [])


@remembered
def schema_words(tool: Tool) -> frozenset[str]:
    """Every key and every one-word value in the tool's schemas."""
    return frozenset(re.findall(r'(?<!\\)"([\w.$-]++)"', tool.json)) - {tool.name}


@remembered
def _by_unprefixed_name(toolset: Toolset) -> dict[str, list[str]]:
    by_prefix: dict[str, list[str]] = {}
    for name in toolset.names:
        by_prefix.setdefault(name.partition("_")[0], []).append(name)
    return {
        name.partition("_")[2]: [name]
        for prefix, names in by_prefix.items()
        if len(names) > 1 and not action_of(prefix)
        for name in names
    }


@remembered
def _irregular_names(toolset: Toolset) -> tuple[frozenset[str], list[str]]:
    """Names of one plain word; and names with spaces, in another script, or with a separator at one end."""
    plain = frozenset(name for name in toolset.names if name.isalpha() and name.islower())
    return plain, [name for name in toolset.names if _is_unusual(name)][:200]


@lru_cache(maxsize=20_000)
def _is_unusual(name: str) -> bool:
    return len(name) > 2 and not (
        name.isascii() and name[0].isalnum() and name[-1].isalnum() and IDENTIFIER.fullmatch(name)
    )
