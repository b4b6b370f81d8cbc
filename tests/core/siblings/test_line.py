import pytest

from editor.core.siblings.line import sibling_line
from editor.core.tool import Tool
from tests.support.builders import tool


def line(opening, own="List a customer's purchases."):
    subject = Tool(tool("list_orders", own))
    return sibling_line(subject, Tool(tool("x_y", opening))).text(subject.language)


@pytest.mark.parametrize(
    ("opening", "task"),
    [
        ("Search orders by their items. Returns ids.", "search orders by their items"),
        ("Searches and filters orders and invoices.", "search and filter orders and invoices"),
        ("Fetches an order and prints its label", "fetch an order and print its label"),
        ("Returns the latest orders", "get the latest orders"),
        ("\n    Queries the archive.\n\n    Args:\n        q: Words", "query the archive"),
        ("[Shop] 🔧 ADVANCED: Export orders as CSV - slow", "export orders as CSV"),
        ("Use this tool to find late orders, and returns their ids.", "find late orders"),
        ("This tool counts open orders (paid, unpaid).", "count open orders (paid, unpaid)"),
        ("Quickly finds an order", "quickly find an order"),
        ("Reconciles the ledger", "reconcile the ledger"),
    ],
)
def test_an_english_opening_becomes_a_task(opening, task):
    assert line(opening) == f"To {task}, use x_y instead."


def test_an_opening_without_a_verb_is_quoted():
    assert line("List of late orders.") == "Not to be confused with x_y: list of late orders."
    assert line("GitHub order history") == "Not to be confused with x_y: GitHub order history."


@pytest.mark.parametrize(
    ("opening", "written"),
    [
        ("Ищет счета по назначению платежа.", "Не путайте с x_y: тот ищет счета по назначению платежа."),
        ("Получить счёт по номеру", "Чтобы получить счёт по номеру, вызывайте x_y."),
        ("Поиск счетов по сумме.", "Не путайте с x_y: это поиск счетов по сумме."),
        ("Отчёт по счетам за месяц.", "Не путайте с x_y: это отчёт по счетам за месяц."),
        ("Стоимость доставки заказа.", "Не путайте с x_y: это стоимость доставки заказа."),
    ],
)
def test_a_russian_opening_keeps_its_grammar(opening, written):
    assert line(opening, "Выводит счета клиента.") == written


@pytest.mark.parametrize(
    "opening",
    [
        "",
        "Lists the customer's purchases.",
        "Ищет заказы по словам из состава.",
        "Search\u200b orders by item.",
        "Search ⟨what⟩ by item.",
        "A faster list_orders for big shops.",
        "Search " + "very " * 30 + "old orders.",
    ],
)
def test_a_blank_is_left_where_the_opening_cannot_be_used(opening):
    assert line(opening) == "If ⟨the case that it fits better⟩, use x_y instead."
