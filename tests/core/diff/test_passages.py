import random
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.core.diff.items import item_diff
from editor.core.diff.passages import passages

FRAGMENTS = ["Gets an order. ", "Use it with care.", "Ищет заказ по номеру. ", "the ", "a", " ", "\n", "  ", ".", "。"]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3)).map("".join)


def marks(old, new):
    return [tuple(piece) for passage in passages(old, new) for piece in passage.pieces if piece.kind != "same"]


@given(texts, texts)
def test_passages_hold_both_texts(old, new):
    pieces = [piece for passage in passages(old, new) for piece in passage.pieces]
    assert "".join(text for kind, text in pieces if kind not in ("added", "moved-here")) == old
    assert "".join(text for kind, text in pieces if kind not in ("removed", "moved-away")) == new


@given(st.lists(st.sampled_from("abcde")), st.lists(st.sampled_from("abcde")))
def test_items_hold_both_lists(old, new):
    pieces = item_diff(old, new)
    assert [text for kind, text in pieces if kind not in ("added", "moved-here")] == old
    assert [text for kind, text in pieces if kind not in ("removed", "moved-away")] == new


def test_a_small_edit_is_marked_in_place():
    assert marks("Lists the orders of a shop.", "Lists the paid orders of a shop.") == [("added", "paid ")]
    assert marks("Gets an order.", "Gets an order. Returns its lines.") == [("added", " Returns its lines.")]
    assert marks("Gets an order.\n", "Gets an order.\n\nIt is slow.") == [("added", "\nIt is slow.")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("This tool is used to get the data of a user.", "Returns the name and the address of one customer, by id."),
        ("Инструмент для поиска по базе и не только.", "Ищет законы по словам и возвращает их номера."),
    ],
)
def test_a_rewrite_is_kept_whole(old, new):
    shared, rewrite = passages(f"Costs nothing. {old}", f"Costs nothing. {new}")
    assert (shared.is_rewrite, rewrite.is_rewrite) == (False, True)
    assert [piece.text for piece in rewrite.pieces] == [old, new]


def test_a_moved_sentence_is_a_move():
    old = "It is slow. Needs a token. Finds orders by words."
    new = "Finds orders by words. It is slow. Needs a token."
    assert marks(old, new) == [("moved-here", "Finds orders by words. "), ("moved-away", " Finds orders by words.")]


@pytest.mark.parametrize("words", [["a "], ["a ", "b "], ["a. ", "b. "], ["a ", "b\n", "c. "], [" ", "\n"], ["."]])
def test_long_fields_take_bounded_time(words):
    choose = random.Random(1).choices
    old, new = ("".join(choose(words, k=100_000))[:100_000] for _ in range(2))
    started = time.process_time()
    passages(f"x{old}x", f"y{new}y")
    assert time.process_time() - started < 2
