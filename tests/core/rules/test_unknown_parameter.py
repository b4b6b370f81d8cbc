"""Names that are no parameters of the tool, and what may replace them."""

import pytest

from tests.support.builders import hints, number, text, tool

RULE = "unknown-parameter"
PROPERTIES = {"sort_field": text(), "sort_order": text(), "min_weight": number()}


def found(sentence, **more):
    return hints(RULE, tool(description=f"List parcels. {sentence}", properties=PROPERTIES | more))


@pytest.mark.parametrize(
    "sentence",
    [
        "\n\nArgs:\n  sort_*: How to sort",
        "\n\nArgs:\n  sort*: How to sort",
        "Pass sort_by* to sort.",
        "\n\nАргументы:\n  sort_*: Порядок",
        "It reads the `depot_row` argument inside the function.",
    ],
)
def test_wildcards_and_names_in_code_are_left_alone(sentence):
    assert found(sentence) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "It has no `page` parameter.",
        "Постраничного вывода нет, нет параметра `page`.",
        "Pass eBay ids as `sort_field`.",
        "Only for parcels that were booked using the pickupAt parameter.",
    ],
)
def test_a_name_that_is_not_offered_as_a_parameter_is_left_alone(sentence):
    assert found(sentence) == []


def test_a_missing_tool_is_not_also_a_missing_parameter():
    sentence = "Use `cancel_parcel` to stop one."
    assert found(sentence) == []
    assert len(hints("unknown-tool", tool(description=f"List parcels. {sentence}"))) == 1
    assert len(found("Use `max_rows` to get fewer.")) == 1


def test_a_name_in_bold_is_no_wildcard():
    assert len(found("\n\nArgs:\n  **depot**: Which depot")) == 1


@pytest.mark.parametrize("sentence", ["Set `depot_code` to narrow it.", "Укажите depot_code."])
def test_a_name_may_be_a_key_of_a_free_form_object(sentence):
    assert len(found(sentence)) == 1
    assert found(sentence, extras={"type": "object"}) == []


def test_a_typing_mistake_is_reported_beside_a_free_form_object():
    assert len(found("Set `sort_feild` to sort.", extras={"type": "object"})) == 1


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("sort_feild", [("sort_field", False)]),
        ("minWeight", [("min_weight", False)]),
        ("min_weight_kg", [("min_weight", True)]),
        ("max_weight", []),
        ("sort", []),
    ],
)
def test_only_the_same_name_is_offered(name, offered):
    (hint,) = found(f"Set `{name}` as needed.")
    assert [(fix.edits[0].text, fix.is_guess) for fix in hint.fixes] == offered


def test_the_opposite_tool_is_no_certain_correction():
    (hint,) = hints("unknown-tool", tool(description="Get a box. Call unlock_box first."), tool("lock_box"))
    assert all(fix.is_guess for fix in hint.fixes)
