"""Two versions of a text, word by word."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import eq
from typing import Literal, NamedTuple

from editor.core.diff.matching import Budget, shared_runs

_TOKEN = re.compile(r"\w+|\s+|.", re.S)

Kind = Literal["same", "removed", "added", "moved-away", "moved-here"]


class Piece(NamedTuple):
    kind: Kind
    text: str


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How much two versions share at the start, and then at the end."""
    head = _shared_length(old, new)
    return head, _shared_length(reversed(old[head:]), reversed(new[head:]))


def _shared_length(one: Iterable[str], other: Iterable[str]) -> int:
    # This counts equal pairs up to the first difference. It runs on every keystroke, so it avoids a Python loop.
    return sum(takewhile(bool, map(eq, one, other)))


def word_diff(old: str, new: str, budget: Budget | None = None) -> list[Piece]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    head, tail = shared_ends(before, after)
    removed, added = before[head : len(before) - tail], after[head : len(after) - tail]
    pieces, left, right = [Piece("same", "".join(before[:head]))], 0, 0
    for i, j, size in shared_runs(removed, added, budget or Budget()):
        # A shared space or comma between two changes only breaks up the reading.
        if size and not any(map(str.isalnum, "".join(removed[i : i + size]))):
            continue
        pieces += _replacement("".join(removed[left:i]), "".join(added[right:j]))
        pieces.append(Piece("same", "".join(removed[i : i + size])))
        left, right = i + size, j + size
    return [piece for piece in (*pieces, Piece("same", "".join(before[len(before) - tail :]))) if piece.text]


def _replacement(old: str, new: str) -> list[Piece]:
    """Where only indentation changes, the line breaks are shared, or each would be shown twice."""
    if "\n" not in old or not (old + new).isspace() or old.count("\n") != new.count("\n"):
        return [Piece("removed", old), Piece("added", new)]
    pieces = []
    for was, now in zip(old.split("\n"), new.split("\n"), strict=True):
        kept = _shared_length(was, now)
        pieces += [
            Piece("same", "\n"),
            Piece("same", was[:kept]),
            Piece("removed", was[kept:]),
            Piece("added", now[kept:]),
        ]
    return pieces[1:]
