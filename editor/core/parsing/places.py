"""From a place in a tool to a place in the text that it was read from."""

import copy
from collections.abc import Mapping
from typing import NamedTuple

from editor.core.hints.findings import Hint
from editor.core.jsondoc.positions import Node

_MAX_JOINED_SPAN_CHARACTERS = 100


class Place(NamedTuple):
    root: Node
    at: str
    """The tool's pointer in the document."""
    moved: Mapping[str, str] = {}
    """Where another shape keeps the fields and parameters that MCP names otherwise."""

    def node(self, pointer: str) -> tuple[Node, bool]:
        steps = pointer.split("/")[1:]
        for length in (3, 1):  # A parameter, as `inputSchema/properties/name`, or a field.
            if (moved := self.moved.get("/".join(steps[:length]))) is not None:
                return self.root.nearest("/".join([self.at + moved, *steps[length:]]))
        return self.root.nearest(self.at + pointer)

    def alone(self) -> "Place":
        """A copy that is detached from the document, so that the nodes looked up under it are freed with it."""
        return Place(copy.copy(self.node("")[0]), "", self.moved)

    def span_of(self, hint: Hint) -> tuple[int, int]:
        if not hint.spans:
            return self.node(hint.pointer)[0].label_span()
        at, start, end = hint.spans[0]
        node, is_exact = self.node(at)
        # Several marks in one string, such as a list of values, are shown as one stretch when they are close.
        for span in hint.spans:
            if span.pointer == at and span.end - start < _MAX_JOINED_SPAN_CHARACTERS:
                end = max(end, span.end)
        return node.span_in_string(start, end) if is_exact else node.label_span()
