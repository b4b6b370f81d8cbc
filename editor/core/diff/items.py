"""Two versions of a list, item by item."""

from editor.core.diff.matching import Budget
from editor.core.diff.passages import aligned, moved_items
from editor.core.diff.words import Piece


def item_diff(old: list[str], new: list[str]) -> list[Piece]:
    runs = aligned(old, new, Budget())
    moved = moved_items(old, new, runs)
    pieces = []
    left = right = 0
    for i, j, size in runs:
        pieces += [Piece("moved-away" if item in moved else "removed", item) for item in old[left:i]]
        pieces += [Piece("moved-here" if item in moved else "added", item) for item in new[right:j]]
        left, right = i + size, j + size
        pieces += [Piece("same", item) for item in old[i:left]]
    return pieces


def moved_keys(old: list[int], new: list[int]) -> list[int]:
    """Of two orders of the same keys, the keys that changed place, in the new order."""
    pieces = item_diff([str(key) for key in old], [str(key) for key in new])
    return [int(piece.text) for piece in pieces if piece.kind in ("moved-here", "added")]
