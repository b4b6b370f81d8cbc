"""Two versions of a file, line by line, for showing a patch."""

from difflib import SequenceMatcher
from typing import Literal, NamedTuple

_CONTEXT_LINES = 3


class Line(NamedTuple):
    kind: Literal["same", "removed", "added"]
    number: int
    """In the old version for a removed line, and otherwise in the new."""
    text: str


def hunks(old: str, new: str) -> list[list[Line]]:
    """Each run of changes, with a few unchanged lines around it."""
    old_lines, new_lines = _lines(old), _lines(new)
    found = []
    for group in SequenceMatcher(None, old_lines, new_lines).get_grouped_opcodes(_CONTEXT_LINES):
        hunk = []
        for tag, old_start, old_end, new_start, new_end in group:
            if tag == "equal":
                hunk += [Line("same", index + 1, new_lines[index]) for index in range(new_start, new_end)]
            else:
                hunk += [Line("removed", index + 1, old_lines[index]) for index in range(old_start, old_end)]
                hunk += [Line("added", index + 1, new_lines[index]) for index in range(new_start, new_end)]
        found.append(hunk)
    return found


def _lines(text: str) -> list[str]:
    """`splitlines` would also split at characters that code editors do not count as line ends."""
    return text.removesuffix("\n").split("\n")
