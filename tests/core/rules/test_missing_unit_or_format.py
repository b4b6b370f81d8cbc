"""What settles a unit, apart from the parameter's own text."""

import pytest

from tests.support.builders import hints, number, text, tool

RULE = "missing-unit-or-format"


@pytest.mark.parametrize(
    ("description", "properties", "fires"),
    [
        ("List calls. Returns how many minutes each took.", {"since": number("The first moment.")}, True),
        ("Выводит звонки. Возвращает их длину в минутах.", {"timeout": number("Сколько ждать.")}, True),
        ("List calls. All times are Unix seconds.", {"since": number("The first moment.")}, False),
        ("Wait some seconds for a call.", {"timeout": number("How long.")}, False),
        ("Send a parcel.", {"weight": number("Its weight.")}, True),
        ("Add a server to the pool.", {"weight": number("Its weight.")}, False),
        ("Place a bid.", {"price": number("The bid."), "ticker": text()}, False),
        ("List blocks.", {"until": text("The hash to stop at.")}, False),
        ("Chart sales.", {"interval": text("Weekly or monthly.")}, False),
        ("Read a file.", {"file_path": text("The file."), "project_id": text()}, False),
    ],
)
def test_the_rest_of_the_tool_may_settle_it(description, properties, fires):
    assert bool(hints(RULE, tool(description=description, properties=properties))) == fires


def test_a_path_without_a_root_is_only_a_note():
    (hint,) = hints(RULE, tool(properties={"path": text("The file to read.")}))
    assert hint.severity == "info"


@pytest.mark.parametrize(
    ("name", "description", "properties", "severities"),
    [
        ("pan_map", "Pan the map.", {"amount": number("Pixels to pan by.")}, []),
        ("build_wall", "Build a wall, at most 40 bricks wide.", {"width": number("Its width.")}, []),
        ("add_box", "Рисует рамку на холсте.", {"width": number("Ширина.")}, []),
        ("add_box", "Add a box.", {"x": number(), "y": number(), "width": number("Its width.")}, []),
        ("order_door", "Order a door.", {"width": number("Its width.")}, ["info"]),
        ("find_grants", "Find grants.", {"min_amount": number("The lowest.")}, ["info"]),
        ("pay_bill", "Pay a bill.", {"amount": number("What to pay.")}, [None]),
        ("ring_bell", "Ring the bell.", {"delay": number("The pause before it.")}, [None]),
    ],
)
def test_only_the_surest_kinds_are_warnings(name, description, properties, severities):
    assert [hint.severity for hint in hints(RULE, tool(name, description, properties))] == severities
