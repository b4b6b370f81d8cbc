"""Names that say what the tool does, though the list of verbs would not show it."""

import pytest

from tests.support.builders import hints, tool

RULE = "name-not-verb-object"


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("braid_rope", "Braid loose strands."),
        ("rope_braid", "Braids strands into rope."),
        ("unpack_crate", "Достаёт содержимое ящика."),
        ("depot_parse_label", "Get what a label says."),
        ("git_bisect", "Finds the commit that broke a test."),
        ("chain_blockHeight", "Get the newest block's height."),
        ("csv2json", "Get a table as JSON."),
        ("variance", "Calculates the variance of some numbers."),
        ("ping", "Check the connection."),
        ("list_functions", "List the functions of a module."),
        ("depot_status", "Показывает, работает ли склад."),
    ],
)
def test_a_telling_name_is_left_alone(name, description):
    assert hints(RULE, tool(name, description)) == []


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("rope_length", "Rope length in metres."),
        ("parcels", "Parcels of one depot."),
        ("depot_parcels", "Выводит посылки склада."),
        ("get_data", "Get a parcel."),
        ("delete", "Delete a parcel."),
        ("get", "Get the number of a parcel."),
    ],
)
def test_a_name_without_an_action_or_an_object_is_reported(name, description):
    assert len(hints(RULE, tool(name, description))) == 1
