import pytest

from editor.core.errors import InputError
from editor.core.hints.example_call import use_as_example
from editor.core.jsondoc.edits import edited
from editor.core.tool import Tool
from tests.support.builders import number, tool


def with_example(description, arguments):
    raw = tool(description=description, properties={"id": number(), "filter": {"type": "object"}})
    return edited(raw, use_as_example(Tool(raw), arguments, ["get_order", "get_shop"]).edits)["description"]


@pytest.mark.parametrize(
    "description",
    [
        'Get it. Dates are objects, for example: {"year": 2020}.',
        'Returns the order, for example: {"id": 1}.',
        'Get it. Example response: {"id": 1}.',
        'Returns the order. Example: {"id": 1, "status": "paid"}.',
        'Set `filter` to narrow it, for example: {"id": 1}.',
        'Then call get_shop, for example: {"id": 1}.',
        'Wrong example: {"id": "1"}.',
        'Get them. Example: [{"id": 1}].',
        "Call get_order(id=1) before paying.",
    ],
)
def test_other_json_stays_and_the_example_is_added_once(description):
    once = with_example(description, {"id": 7})
    assert once == description + ' Example: {"id": 7}'
    assert with_example(once, {"id": 8}) == description + ' Example: {"id": 8}'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('Get it, e.g. `{"id": 1}`. Fast.', 'Get it, e.g. `{"id": 7}`. Fast.'),
        ('Get it.\n\nExample:\n```json\n{\n "id": 1\n}\n```', 'Get it.\n\nExample:\n```json\n{"id": 7}\n```'),
        ('Находит заказ. Пример вызова: {"id": 1}', 'Находит заказ. Пример вызова: {"id": 7}'),
        (
            'Get it.\nExamples:\n  get_order("a)")\n  get_order(2)',
            "Get it.\nExamples:\n  get_order(id=7)\n  get_order(2)",
        ),
    ],
)
def test_an_example_call_is_replaced_in_its_own_notation(before, after):
    assert with_example(before, {"id": 7}) == after


def test_arguments_that_the_schema_does_not_list_make_no_example():
    with pytest.raises(InputError, match="does not list `ib`"):
        with_example("Get it.", {"ib": 7})
