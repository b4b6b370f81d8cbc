"""Two versions of a text, word by word."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import Literal, NamedTuple

_TOKEN = re.compile(r"\w+|\s+|.", re.S)
# Matching is quadratic at worst. Past this, what lies between the common ends is shown as replaced.
_MAX_COMPARISONS = 1_000_000


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How much two versions share at the start, and then at the end."""
    head = _shared_length(old, new)
    return head, _shared_length(reversed(old[head:]), reversed(new[head:]))


def _shared_length(one: Iterable[str], other: Iterable[str]) -> int:
    # This counts equal pairs up to the first difference. It runs on every keystroke, so it avoids a Python loop.
    return sum(takewhile(bool, map(eq, one, other)))


def word_diff(old: str, new: str) -> list[Piece]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    head, tail = shared_ends(before, after)
    removed, added = before[head : len(before) - tail], after[head : len(after) - tail]
    blocks = [(len(removed), len(added), 0)]
    if len(removed) * len(added) <= _MAX_COMPARISONS:
        blocks = list(SequenceMatcher(str.isspace, removed, added, autojunk=False).get_matching_blocks())
    pieces, left, right = [Piece("same", "".join(before[:head]))], 0, 0
    for i, j, size in blocks:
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
