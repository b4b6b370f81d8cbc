import pytest

from tests.support.builders import fixed, hints, text, tool

RULE = "parameters-missing"


@pytest.mark.parametrize(
    ("description", "fires"),
    [
        ("Show the tides for a given harbour.", True),
        ("Find a boat by its name.", True),
        ("Removes a mooring.", True),
        ("Extend an existing lease.", True),
        ("Находит лодку по номеру.", True),
        ("Показывает приливы в заданной гавани.", True),
        ("List the boats, sorted by name.", False),
        ("Show the tides for the current harbour.", False),
        ("List the harbours. For a specific one, use get_harbour.", False),
        ("Check whether the key may delete a mooring.", False),
        ("Removes a mooring. Asks the user which.", False),
        ("Показывает гавань, указанную в настройках.", False),
        ("Выводит лодки с сортировкой по имени.", False),
    ],
)
def test_text_that_needs_an_argument(description, fires):
    assert len(hints(RULE, tool(description=description))) == fires


def test_a_schema_that_takes_any_names_is_left_alone():
    schema = {"type": "object", "additionalProperties": text()}
    assert hints(RULE, tool(description="Removes a mooring.", inputSchema=schema)) == []


def test_parameters_beside_the_properties_are_moved_in():
    assert fixed(RULE, tool(inputSchema={"type": "object", "boat": text()})) == tool(properties={"boat": text()})


def test_the_quotation_reaches_its_noun():
    assert "“Removes a mooring”" in hints(RULE, tool(description="Removes a mooring."))[0].message.text("en")
