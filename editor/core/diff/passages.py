"""Two versions of a text, laid out for reading: small edits in place, rewrites whole, and moves as moves."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from editor.core.diff.matching import Budget, shared_runs
from editor.core.diff.words import Kind, Piece, shared_ends, word_diff

# A sentence or a line, with the white space after it.
_SENTENCE = re.compile(r".+?(?:(?<=[.!?…])\s+|(?<=[。！？])\s*|\n\s*|\Z)|\s+", re.S)
_WORD = re.compile(r"\w+")
# This few words are read at a glance, however they change. Nor is a shorter line worth calling moved.
_FEW_WORDS = 3
# An edit is small if it keeps this share of the shorter version, and its marks are this far apart on average.
_MIN_KEPT = 0.55
_MIN_WORDS_PER_MARK = 6
# Shared text this short, such as " the ", is a coincidence when it stands between two replacements.
_MAX_COINCIDENCE = 5


class Passage(NamedTuple):
    pieces: list[Piece]
    is_rewrite: bool = False
    """A rewrite has two pieces: the old text and the new."""


def passages(old: str, new: str) -> list[Passage]:
    found: list[Passage] = []
    for is_rewrite, run in groupby(_compare(old, new), key=lambda passage: passage.is_rewrite):
        if is_rewrite:
            found += run
        elif pieces := _joined([piece for passage in run for piece in passage.pieces]):
            found.append(Passage(pieces))
    return found


def _compare(old: str, new: str) -> Iterator[Passage]:
    before, after = _SENTENCE.findall(old), _SENTENCE.findall(new)
    old_keys, new_keys = [text.strip() for text in before], [text.strip() for text in after]
    budget = Budget()
    runs = aligned(old_keys, new_keys, budget)
    moved = {key for key in moved_items(old_keys, new_keys, runs) if _count_words(key) >= _FEW_WORDS}
    left = right = 0
    for i, j, size in runs:
        yield from _between_runs(before[left:i], after[right:j], moved, budget)
        left, right = i + size, j + size
        for was, now in zip(before[i:left], after[j:right], strict=True):
            yield Passage(_shared_sentence(was, now, budget))


def _shared_sentence(old: str, new: str, budget: Budget) -> list[Piece]:
    """The white space around it may still differ. Mostly, some is added to its end or taken from there."""
    if new.startswith(old):
        return [Piece("same", old), Piece("added", new[len(old) :])]
    if old.startswith(new):
        return [Piece("same", new), Piece("removed", old[len(new) :])]
    return word_diff(old, new, budget)


def aligned(old: list[str], new: list[str], budget: Budget) -> list[tuple[int, int, int]]:
    """The runs that stay in place, each as its start in `old`, its start in `new` and its length."""
    head, tail = shared_ends(old, new)
    middle = shared_runs(old[head : len(old) - tail], new[head : len(new) - tail], budget)[:-1]
    runs = [(head + i, head + j, size) for i, j, size in middle]
    return [(0, 0, head), *runs, (len(old) - tail, len(new) - tail, tail)]


def moved_items(old: list[str], new: list[str], runs: list[tuple[int, int, int]]) -> set[str]:
    """What leaves one place and arrives at one other."""
    staying = Counter(item for start, _, size in runs for item in old[start : start + size])
    leaving, arriving = Counter(old) - staying, Counter(new) - staying
    return {item for item, count in leaving.items() if count == arriving[item] == 1}


def _between_runs(before: list[str], after: list[str], moved: set[str], budget: Budget) -> Iterator[Passage]:
    """Takes the two sides in step: the text up to the next moved sentence, and then that sentence."""
    old_parts, new_parts = _split_at_moves(before, moved), _split_at_moves(after, moved)
    for index in range(max(len(old_parts), len(new_parts))):
        old, leaving = old_parts[index] if index < len(old_parts) else ("", "")
        new, arriving = new_parts[index] if index < len(new_parts) else ("", "")
        if old or new:
            yield _edit(old, new, budget)
        if leaving or arriving:
            yield Passage([Piece("moved-away", leaving), Piece("moved-here", arriving)])


def _split_at_moves(sentences: list[str], moved: set[str]) -> list[tuple[str, str]]:
    """Each stretch of sentences that did not move, with the stretch of moved ones that follows it."""
    parts: list[tuple[str, str]] = []
    for is_moved, run in groupby(sentences, key=lambda sentence: sentence.strip() in moved):
        if is_moved:
            earlier = parts.pop()[0] if parts else ""
            parts.append((earlier, "".join(run)))
        else:
            parts.append(("".join(run), ""))
    return parts


def _edit(old: str, new: str, budget: Budget) -> Passage:
    whole = [Piece("removed", old), Piece("added", new)]
    if not old.strip() or not new.strip():
        return Passage(whole)
    pieces = _without_coincidences(word_diff(old, new, budget))
    shorter, longer = sorted([_count_words(old), _count_words(new)])
    if longer <= _FEW_WORDS:
        return Passage(pieces)
    kept = sum(_count_words(piece.text) for piece in pieces if piece.kind == "same")
    marks = sum(1 for is_same, _ in groupby(pieces, key=lambda piece: piece.kind == "same") if not is_same)
    is_small = kept >= shorter * _MIN_KEPT and marks <= max(2, longer / _MIN_WORDS_PER_MARK)
    return Passage(pieces) if is_small else Passage(whole, is_rewrite=True)


def _without_coincidences(pieces: list[Piece]) -> list[Piece]:
    """Makes one replacement of two that only a short word parts."""
    spread: list[Piece] = []
    for index, piece in enumerate(pieces):
        around = [each.kind for each in pieces[max(0, index - 2) : index + 3]]
        if around == ["removed", "added", "same", "removed", "added"] and len(piece.text) <= _MAX_COINCIDENCE:
            spread += [Piece("removed", piece.text), Piece("added", piece.text)]
        else:
            spread.append(piece)
    ordered: list[Piece] = []
    for _, run in groupby(spread, key=lambda piece: piece.kind == "same"):
        ordered += sorted(run, key=lambda piece: piece.kind == "added")
    return _joined(ordered)


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Joins neighbours of one kind. The space that a moved sentence takes along or leaves behind joins the move."""
    pieces = [piece for piece in pieces if piece.text]
    moves: dict[Kind, Kind] = {"removed": "moved-away", "added": "moved-here"}
    for index, (kind, text) in enumerate(pieces):
        neighbours = [piece.kind for piece in pieces[max(0, index - 1) : index + 2]]
        if text.isspace() and moves.get(kind) in neighbours:
            pieces[index] = Piece(moves[kind], text)
    runs = groupby(pieces, key=lambda piece: piece.kind)
    return [Piece(kind, "".join(piece.text for piece in run)) for kind, run in runs]


def _count_words(text: str) -> int:
    return len(_WORD.findall(text))
