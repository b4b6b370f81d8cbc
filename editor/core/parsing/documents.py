"""A value found in the input, with its position and the repairs that were needed to read it."""

from typing import NamedTuple

from editor.core.errors import line_and_column
from editor.core.i18n import gettext, number
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json

_MAX_LINES_NAMED = 5


class Document(NamedTuple):
    value: Json
    root: Node


class ParsedNode(Node):
    """A node in a notation other than JSON. Its members are known from the start."""

    def __init__(self, text: str, start: int, end: int, members: dict[str, Node] | None = None, body: int = -1) -> None:
        super().__init__(text, start, end)
        self.members = members or {}
        self.is_scalar = members is None
        self.body = body
        """Where a string's characters begin, if they stand in the text exactly as they are; otherwise -1."""

    def label_span(self) -> tuple[int, int]:
        if self.is_scalar:
            return self.start, self.end
        return self.key_span or (self.start, self.start + 1)

    def span_in_string(self, start: int, end: int) -> tuple[int, int]:
        return self.label_span() if self.body < 0 else (self.body + start, self.body + end)


class Repairs:
    """Each kind of repair, with the places where it was made."""

    def __init__(self) -> None:
        self.made: list[tuple[str, int]] = []

    def note(self, what: str, offset: int) -> None:
        self.made.append((what, offset))

    def notices(self, text: str) -> list[str]:
        places: dict[str, list[int]] = {}
        for what, offset in self.made:
            places.setdefault(what, []).append(offset)
        notices = []
        for what, offsets in places.items():
            lines = list(dict.fromkeys(str(line_and_column(text, at)[0]) for at in offsets[:_MAX_LINES_NAMED]))
            where = (
                gettext("lines {numbers}").format(numbers=", ".join(lines))
                if len(lines) > 1
                else gettext("line {line}").format(line=lines[0])
            )
            if (more := len(offsets) - _MAX_LINES_NAMED) > 0:
                where = gettext("{lines} and {count} more places").format(lines=where, count=number(more))
            notices.append(f"{gettext(what)} ({where}).")
        return notices
