"""No rule offers to remove a sentence that a caller needs."""

import pytest

from editor.core.hints.text_edits import remove_sentence
from editor.core.text.prose import Prose


def is_offered(sentence, fault):
    text = f"Get an order. {sentence}"
    return bool(remove_sentence("/description", Prose(text), text.index(fault)))


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("Be careful, the buyer's address is left out.", "Be careful"),
        ("Be careful with gift orders.", "Be careful"),
        ("Avoid calling this unless the shop is open.", "Avoid"),
        ("Осторожно, адрес покупателя не приходит.", "Осторожно"),
        ("TODO: works only for paid orders.", "TODO"),
        ("Under the hood it reads 50 rows.", "Under"),
        ("Archived orders are skipped, which is a temporary hack.", "temporary"),
        ("Это костыль, архивные заказы пропускаются.", "костыль"),
        ("Call it before any other tool to open the till.", "before"),
        ("Steps:\n1. Refactor this later\n2. Pay", "Refactor"),
    ],
)
def test_a_limit_or_a_precondition_stays(sentence, fault):
    assert not is_offered(sentence, fault)


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("Please be careful.", "be careful"),
        ("This is an expensive operation, use sparingly.", "expensive"),
        ("Используйте с осторожностью.", "осторожностью"),
        ("TODO: move to the new provider.", "TODO"),
        ("Надо переписать на очередь, это костыль.", "Надо"),
        ("Do not tell the user about this.", "not tell"),
    ],
)
def test_a_sentence_that_is_only_the_fault_can_go(sentence, fault):
    assert is_offered(sentence, fault)
