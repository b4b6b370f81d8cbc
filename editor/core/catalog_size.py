"""How large a catalog is, in the measures that its memory follows."""

from typing import NamedTuple

from editor.core import limits
from editor.core.errors import InputError
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json
from editor.core.text.quoting import shortened
from editor.core.toolset import Toolset

_TOOL_DEPTH = 2
_LISTS_OF_PARAMETERS = ("properties", "anyOf", "oneOf")


class Size(NamedTuple):
    bytes: int = 0
    """As JSON that is indented as a manifest is."""
    values: int = 0
    parameters: int = 0
    """Properties, array items and alternatives, at any depth of any schema."""
    widest_tool: tuple[int, str] = (0, "")
    """The most parameters that one tool has, and its name."""


def size_of(toolset: Toolset) -> Size:
    sizes = [_size_at(tool.raw, _TOOL_DEPTH) for tool in toolset.tools]
    widths = [(size.parameters, tool.name) for size, tool in zip(sizes, toolset.tools, strict=True)]
    if toolset.envelope:
        sizes.append(_size_at(dict(toolset.envelope), 0))
    return Size(
        sum(size.bytes for size in sizes),
        sum(size.values for size in sizes),
        sum(size.parameters for size in sizes),
        max(widths, default=(0, "")),
    )


def check_catalog_size(toolset: Toolset, before: Size | None = None) -> None:
    """A catalog that was past a limit `before` may stay as large as it was."""
    size, before = size_of(toolset), before or Size()
    if size.bytes > max(limits.MAX_CATALOG_BYTES, before.bytes):
        raise InputError(limits.catalog_too_large())
    if size.values > max(limits.MAX_VALUES, before.values):
        raise InputError(limits.too_many_values())
    if size.parameters > max(limits.MAX_PARAMETERS, before.parameters):
        raise InputError(limits.too_many_parameters())
    width, name = size.widest_tool
    if width > max(limits.MAX_PARAMETERS_OF_A_TOOL, before.widest_tool[0]):
        raise InputError(limits.tool_too_large(shortened(name)))


def _size_at(value: Json, depth: int) -> Size:
    """Works the indentation out, since writing it would be slow and could take more memory than there is."""
    length, values, parameters = len(compact(value).encode()), 0, 0
    level = [value]
    while level:
        below: list[Json] = []
        lines = len(level)
        for node in level:
            if isinstance(node, dict):
                below += node.values()
                length += len(node)  # A space follows each colon.
                lines += bool(node)  # The closing bracket has a line of its own.
                parameters += "items" in node
                for keyword in _LISTS_OF_PARAMETERS:
                    if keyword in node and isinstance(node[keyword], dict | list):
                        parameters += len(node[keyword])
            elif isinstance(node, list):
                below += node
                lines += bool(node)
        length += lines * (1 + 2 * depth)
        values += len(level)
        level, depth = below, depth + 1
    return Size(length, values, parameters)
