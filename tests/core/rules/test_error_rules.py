"""The one main fault of a tool's own failure message."""

import pytest

from editor.core.text.failures import fault_in
from editor.core.tool import ERRORS
from tests.support.builders import fixed, tool


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        ("The hopper is empty. Refill it and start again.", None),
        ("The hopper is empty.", "no advice"),
        ("The payment failed, and nothing was found to refund.", "no advice"),
        ("Nothing was charged.", "no advice"),
        ("В бункере пусто. Засыпьте зерно.", None),
        ("Empty.", "empty"),
        ("The list is empty.", "empty"),
        ("Nothing matched. Try other words.", "empty"),
        ("Список пуст", "empty"),
        ("Error: no such parcel. Look up its code in the register.", None),
        ("Error: the ticket is closed. Reopen it first.", None),
        ("Error: the card is blocked; please unfreeze the card.", None),
        ("Ошибка: заявка закрыта. Сначала откройте её.", None),
        ("Error: upload failed.", "no advice"),
        ("Error: no parcel. Search failed.", "no advice"),
        ("Error: refused, because the depot is shut.", "no advice"),
        ("Ошибка: сбой на сайте.", "no advice"),
    ],
)
def test_a_message_has_one_fault(message, fault):
    assert fault_in(message) == fault


@pytest.mark.parametrize(
    ("message", "outline"),
    [
        ("ValueError: the depot is full", "Error: the depot is full. ⟨What to try⟩."),
        ("KeyError: 'depot'", "Error: ⟨what is wrong⟩. ⟨What exists⟩. ⟨What to try⟩."),
    ],
)
def test_the_outline_keeps_what_a_raw_error_says_in_words(message, outline):
    assert fixed("error-is-raw", tool() | {ERRORS: [message]})[ERRORS] == [outline]
