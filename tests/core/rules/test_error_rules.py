"""The one main fault of a tool's own failure message."""

import pytest

from editor.core.text.failures import fault_in
from editor.core.tool import ERRORS
from tests.support.builders import fixed, hints, tool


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


@pytest.mark.parametrize("complaint", ["", "Error: the order is closed. "])
@pytest.mark.parametrize(
    "advice",
    [
        "Find its number with the search tool.",
        "Reopen it first, then repeat the request.",
        "Look it up in the register.",
        "Repeat the request in a minute.",
        "Log in and start over.",
        "Resubmit with a smaller file.",
        "Get a new token from the settings page.",
        "Reduce the limit.",
    ],
)
def test_an_order_is_advice_wherever_it_stands(complaint, advice):
    assert not hints("error-without-advice", tool() | {ERRORS: [complaint + advice]})


@pytest.mark.parametrize("complaint", ["", "Ошибка: заказ закрыт. "])
@pytest.mark.parametrize(
    "advice",
    [
        "Найдите его номер через поиск.",
        "Сначала откройте его заново, затем повторите запрос.",
        "Воспользуйся поиском.",
        "Обнови токен.",
    ],
)
def test_a_russian_order_is_advice_whether_polite_or_plain(complaint, advice):
    assert not hints("error-without-advice", tool() | {ERRORS: [complaint + advice]})


@pytest.mark.parametrize(
    "message",
    [
        "Hit the rate limit.",
        "Lost the connection.",
        "Exceeds the quota.",
        "Deleting the order failed.",
        "Got an error.",
        "Sign in failed.",
    ],
)
def test_a_complaint_that_opens_with_a_verb_is_no_advice(message):
    assert hints("error-without-advice", tool() | {ERRORS: [f"Error: {message}"]})


@pytest.mark.parametrize(
    ("message", "outline"),
    [
        ("ValueError: the depot is full", "Error: the depot is full. ⟨What to try⟩."),
        ("KeyError: 'depot'", "Error: ⟨what is wrong⟩. ⟨What exists⟩. ⟨What to try⟩."),
    ],
)
def test_the_outline_keeps_what_a_raw_error_says_in_words(message, outline):
    assert fixed("error-is-raw", tool() | {ERRORS: [message]})[ERRORS] == [outline]
