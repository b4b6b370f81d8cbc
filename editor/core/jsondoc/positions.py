"""Where each value of a JSON document stands in its text."""

import json
import re

from editor.core.caching import cached_property
from editor.core.jsondoc import pointer

_SEPARATORS = re.compile(r"[\s,:]*")
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]..\\u....|u....|.)", re.S)
_DECODER = json.JSONDecoder()


class Node:
    """One value in valid JSON text. Its members are found only when asked for."""

    def __init__(self, text: str, start: int, end: int, key_span: tuple[int, int] | None = None) -> None:
        self.text, self.start, self.end, self.key_span = text, start, end, key_span

    @classmethod
    def root(cls, text: str) -> "Node":
        return cls(text, len(text) - len(text.lstrip()), len(text.rstrip()))

    @cached_property
    def members(self) -> dict[str, "Node"]:
        members: dict[str, Node] = {}
        opener = self.text[self.start]
        position = self._skip(self.start + 1)
        while opener in "{[" and position < self.end - 1:
            key, key_span = str(len(members)), None
            if opener == "{":
                key, key_end = _DECODER.raw_decode(self.text, position)
                key_span, position = (position, key_end), self._skip(key_end)
            _, end = _DECODER.raw_decode(self.text, position)
            members[key] = Node(self.text, position, end, key_span)
            position = self._skip(end)
        return members

    def nearest(self, target: str) -> tuple["Node", bool]:
        """The node at a pointer, or its closest ancestor; and whether it is the node itself."""
        node = self
        for key in pointer.split(target):
            if key not in node.members:
                return node, False
            node = node.members[key]
        return node, True

    def label_span(self) -> tuple[int, int]:
        """What to underline for the value as a whole: a scalar itself, otherwise its key or opening bracket."""
        if self.text[self.start] not in "{[":
            return self.start, self.end
        return self.key_span or (self.start, self.start + 1)

    def span_in_string(self, start: int, end: int) -> tuple[int, int]:
        """Offsets in a decoded string, as offsets in the text."""
        if self.text[self.start] != '"':
            return self.label_span()
        first, last = self.start + 1, self.end - 1
        return self._text_offset(first, last, start), self._text_offset(first, last, end)

    def _text_offset(self, first: int, last: int, offset: int) -> int:
        """Each escape before the character moves it on, since an escape is longer than what it stands for."""
        position = first + offset
        for escape in _ESCAPE.finditer(self.text, first, last):
            if escape.start() >= position:
                break
            position += len(escape[0]) - 1
        return min(position, last)

    def _skip(self, position: int) -> int:
        match = _SEPARATORS.match(self.text, position)
        return match.end() if match else position
