"""`lint --nearest`: each tool's look-alikes."""

from typing import NamedTuple

from editor.cli.files import tool_label
from editor.core.siblings.ranking import look_alikes
from editor.core.toolset import Toolset


class Nearest(NamedTuple):
    file: str
    tool: str
    names: list[str]


def nearest_in(file: str, toolset: Toolset) -> list[Nearest]:
    return [
        Nearest(file, tool_label(toolset, index), [each.name for each in look_alikes(tool, toolset)])
        for index, tool in enumerate(toolset.tools)
    ]
