"""Lines of code in any language: their indentation, and where to break an edited text."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from ast_grep_py import SgNode

from editor.core.diff.words import shared_ends

_WORD_AND_GAP = re.compile(r"\s*\S+\s*|\s+")
_MIN_WIDTH = 60


def broken_like(old_lines: Sequence[str], new: str) -> list[str]:
    """Cuts `new` into lines that give it again when joined.

    Lines that the edit does not touch stay as they were, and the rest are wrapped to the width of the widest old one.
    """
    old = "".join(old_lines)
    head, tail = shared_ends(old, new)
    old_breaks = list(accumulate(map(len, old_lines)))[:-1]
    before = [0, *(at for at in old_breaks if at <= head)]
    after = [*(at + len(new) - len(old) for at in old_breaks if at > head and at >= len(old) - tail), len(new)]
    width = max(_MIN_WIDTH, *map(len, old_lines))
    pieces = [new[start:end] for start, end in pairwise(before)]
    pieces += _wrapped(new[before[-1] : after[0]], width)
    pieces += [new[start:end] for start, end in pairwise(after)]
    return [piece for piece in pieces if piece] or [""]


def _wrapped(text: str, width: int) -> list[str]:
    lines = [""]
    for word in _WORD_AND_GAP.findall(text):
        if lines[-1].endswith("\n") or len(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return lines


def line_before(text: str, offset: int) -> str:
    return text[text.rfind("\n", 0, offset) + 1 : offset]


def line_after(text: str, offset: int) -> str:
    end = text.find("\n", offset)
    return text[offset:] if end < 0 else text[offset:end]


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def with_ends_of(written: str, new: str) -> str:
    """The new text, inside the white space that stands around the written one."""
    return indent_of(written) + new.strip() + written[len(written.rstrip()) :]


def span_of(node: SgNode) -> tuple[int, int]:
    """Where a node of ast-grep's syntax tree starts and ends."""
    found = node.range()
    return found.start.index, found.end.index
