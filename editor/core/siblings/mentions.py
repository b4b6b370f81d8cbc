"""Which siblings a tool's text points to."""

import re

from editor.core.tool import Tool, Toolset, remembered

IDENTIFIER = re.compile(r"\w++(?:[.-]\w++)*+")
_COMPOUND = re.compile(r"(?<![\w.-])[A-Za-z0-9]++(?:[_.-]++[A-Za-z0-9]++)++|\b[a-z]++[A-Z]\w*+|\b[A-Z][a-z]++[A-Z]\w*+")
_SET_APART = re.compile(
    r"[`'\"«](\w+)[`'\"»(]|\b(?:[Uu]se|[Cc]all|[Ss]ee|[а-я]+) (?:the )?([a-z]+)\b|\b([a-z]+)(?: tool\b|\(| instead)"
)


@remembered
def names_in_text(tool: Tool) -> frozenset[str]:
    """Words that could be a tool's name. A plain word such as `search` counts only where it is set apart."""
    text = "\n".join(prose.text for prose in tool.texts.values())
    return frozenset(_COMPOUND.findall(text)).union(*_SET_APART.findall(text)) - {""}


def pointed_to(tool: Tool, toolset: Toolset) -> set[str]:
    names = {name for name in names_in_text(tool) if name in toolset.names}
    names.update(name for name in _unusual_names(toolset) if name in tool.description)
    return names - {tool.name}


def points_to(tool: Tool, name: str) -> bool:
    return name in names_in_text(tool) or (_is_unusual(name) and name in tool.description)


@remembered
def _unusual_names(toolset: Toolset) -> list[str]:
    return [name for name in toolset.names if _is_unusual(name)][:200]


def _is_unusual(name: str) -> bool:
    """Names that `names_in_text` cannot find: with spaces, in another script, or with a separator at one end."""
    return len(name) > 2 and not (
        name.isascii() and name[0].isalnum() and name[-1].isalnum() and IDENTIFIER.fullmatch(name)
    )
