"""What contradicts an annotation, and which corrections may be applied in bulk."""

import pytest

from tests.support.builders import hints, tool

RULE = "annotation-contradicts-text"


def test_only_a_person_may_take_away_a_confirmation():
    (loosens,) = hints(RULE, tool("get_shelf", "Get a shelf. Read-only.", annotations={"readOnlyHint": False}))
    (tightens,) = hints(RULE, tool("delete_shelf", "Delete a shelf.", annotations={"readOnlyHint": True}))
    assert (loosens.fixes[0].is_guess, tightens.fixes[0].is_guess) == (True, False)


@pytest.mark.parametrize(
    ("name", "description", "read_only", "count"),
    [
        ("get_letter", "Get a letter. It is not read-only, since it marks the letter as seen.", False, 0),
        ("get_letter", "Get a letter. A non-read-only call.", False, 0),
        ("reshuffle_shelves", "Reshuffle a set of shelves by height.", True, 0),
        ("shelf_activity", "Change history of a shelf.", True, 0),
        ("shelf", "Change the height of a shelf.", True, 1),
        ("change_height", "Change shelf height.", True, 1),
    ],
)
def test_a_noun_or_a_denial_contradicts_nothing(name, description, read_only, count):
    assert len(hints(RULE, tool(name, description, annotations={"readOnlyHint": read_only}))) == count
