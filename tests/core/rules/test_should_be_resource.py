"""Fixed content, as opposed to a list that grows."""

import pytest

from tests.support.builders import hints, tool


@pytest.mark.parametrize(
    ("name", "description", "fires"),
    [
        ("list_couriers", "List the supported couriers.", True),
        ("list_manuals", "List each manual that was uploaded.", False),
        ("list_objects", "Выводит документы и справочники.", False),
    ],
)
def test_a_list_of_fixed_things_is_not_itself_fixed(name, description, fires):
    assert bool(hints("should-be-resource", tool(name, description))) == fires
