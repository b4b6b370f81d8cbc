"""Text that the code joins from literals, constants and computed values, and how an edit divides among them."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from editor.core.diff.matching import Budget, shared_runs
from editor.core.i18n import Message
from editor.core.source.reader import CannotWrite

_COMPUTED = Message("The edit changes text that the code computes.")
_UNCLEAR = Message("The code joins this text from parts, and it is not certain which of them the edit belongs to.")
_WORDS_AND_GAPS = re.compile(r"\w+|\W")


class Part(NamedTuple):
    """Literals that stand side by side are one part. An empty literal is a spot where text could be added."""

    kind: Literal["literal", "constant", "computed"]
    text: str = ""


def texts_in(parts: Sequence[Part], value: str) -> list[str] | None:
    """What each part gives if together they give `value`. None if they cannot."""
    texts = [part.text for part in parts]
    # The known texts between the computed parts. They are looked for from the left, so this takes linear time.
    known = [""]
    for part in parts:
        if part.kind == "computed":
            known.append("")
        else:
            known[-1] += part.text
    if len(known) == 1:
        return texts if known[0] == value else None
    position, end = len(known[0]), len(value) - len(known[-1])
    if position > end or not value.startswith(known[0]) or not value.endswith(known[-1]):
        return None
    computed = [index for index, part in enumerate(parts) if part.kind == "computed"]
    for index, following in zip(computed[:-1], known[1:-1], strict=True):
        found = value.find(following, position, end)
        if found < 0:
            return None
        texts[index] = value[position:found]
        position = found + len(following)
    texts[computed[-1]] = value[position:end]
    return texts


def new_texts(parts: Sequence[Part], old: str, new: str) -> dict[int, str]:
    """The new text of each part that must change, by its index. A literal is changed rather than a constant."""
    texts = texts_in(parts, old)
    if texts is None:
        raise CannotWrite(_UNCLEAR)
    if len(parts) == 1 and parts[0].kind != "computed":
        return {0: new}
    # Text that is added on a boundary goes to the literal there, so the other parts are placed first, and tightly.
    spans = _spans_that_stay(parts, texts, old, new)
    changed: dict[int, str] = {}
    start = 0
    between: list[int] = []
    for index in range(len(parts) + 1):
        if index < len(parts) and index not in spans:
            between.append(index)
            continue
        end, next_start = spans.get(index, (len(new), len(new)))
        if "".join(texts[each] for each in between) != new[start:end]:
            if between:
                changed |= _divide(parts, texts, between, new[start:end])
            else:
                changed |= _add_to_a_neighbour(parts, texts, changed, index, new[start:end])
        start, between = next_start, []
    return changed


def _spans_that_stay(parts: Sequence[Part], texts: list[str], old: str, new: str) -> dict[int, tuple[int, int]]:
    """Where each constant or computed part stands, unchanged, in the new text."""
    blocks = unchanged_blocks(old, new)
    spans = {}
    start = 0
    for index, (part, text) in enumerate(zip(parts, texts, strict=True)):
        end = start + len(text)
        shifts = [
            new_start - old_start for old_start, old_end, new_start in blocks if old_start <= start <= end <= old_end
        ]
        if part.kind != "literal" and shifts:
            spans[index] = (start + shifts[0], end + shifts[0])
        elif part.kind == "computed":
            raise CannotWrite(_COMPUTED)
        start = end
    return spans


def unchanged_blocks(old: str, new: str) -> list[tuple[int, int, int]]:
    """Each run of whole words that both texts have: its start and end in the old one, and its start in the new."""
    old_words, new_words = _WORDS_AND_GAPS.findall(old), _WORDS_AND_GAPS.findall(new)
    blocks = []
    for block in shared_runs(old_words, new_words, Budget()):
        old_start = len("".join(old_words[: block.a]))
        length = len("".join(old_words[block.a : block.a + block.size]))
        blocks.append((old_start, old_start + length, len("".join(new_words[: block.b]))))
    return blocks


def _divide(parts: Sequence[Part], texts: list[str], indexes: list[int], wanted: str) -> dict[int, str]:
    """Gives `wanted` to neighbouring parts, of which only one may change."""
    constants = [index for index in indexes if parts[index].kind == "constant"]
    if len(constants) > 1:
        raise CannotWrite(_UNCLEAR)
    for chosen in constants or indexes:
        before = "".join(texts[index] for index in indexes if index < chosen)
        after = "".join(texts[index] for index in indexes if index > chosen)
        if len(before) + len(after) <= len(wanted) and wanted.startswith(before) and wanted.endswith(after):
            return {chosen: wanted[len(before) : len(wanted) - len(after)]}
    raise CannotWrite(_UNCLEAR)


def _add_to_a_neighbour(
    parts: Sequence[Part], texts: list[str], changed: dict[int, str], index: int, added: str
) -> dict[int, str]:
    """Text that is added before the part at `index`, where the code has no literal, joins a constant."""
    if index > 0 and parts[index - 1].kind == "constant":
        return {index - 1: changed.get(index - 1, texts[index - 1]) + added}
    if index < len(parts) and parts[index].kind == "constant":
        return {index: added + texts[index]}
    raise CannotWrite(_COMPUTED)
