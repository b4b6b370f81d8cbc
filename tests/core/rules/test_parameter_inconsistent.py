import pytest

from tests.support.builders import hints, number, tool

RULE = "parameter-inconsistent"


def measuring(*texts, name="span"):
    return [tool(f"tool_{index}", properties={name: number(text)}) for index, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("one", "other", "fires"),
    [
        ("Wait in seconds.", "Wait (ms).", True),
        ("Reach in km.", "Reach in meters.", True),
        ("Row, zero-based.", "Row; the first row is 1.", True),
        ("Сумма в рублях.", "Сумма в копейках.", True),
        ("Строка, нумерация с нуля.", "Row, 1-indexed.", True),
        ("Wait in seconds.", "Ожидание в секундах.", False),
        ("Wait in seconds.", "Wait in seconds; 300 is 5 minutes.", False),
        ("Wait in seconds.", "Reach in meters.", False),
        ("Wait in seconds.", "In minutes, or in hours if negative.", False),
        ("Row, from 0 to 9.", "Row, starting at 1.", False),
    ],
)
def test_two_conventions_for_one_name(one, other, fires):
    assert len(hints(RULE, *measuring(one, other))) == fires


def test_only_the_odd_one_out_is_told():
    odd, *usual = measuring("In hours.", "In days.", "In days.")
    assert "`tool_1`" in hints(RULE, odd, *usual)[0].message.text()
    assert hints(RULE, *usual, odd) == []


def test_a_name_for_any_quantity_may_differ():
    assert hints(RULE, *measuring("In grams.", "In kg.", name="value")) == []
