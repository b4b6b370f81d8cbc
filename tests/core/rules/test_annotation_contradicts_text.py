"""Which corrections of an annotation may be applied in bulk."""

from tests.support.builders import hints, tool

RULE = "annotation-contradicts-text"


def test_only_a_person_may_take_away_a_confirmation():
    (loosens,) = hints(RULE, tool("get_shelf", "Get a shelf. Read-only.", annotations={"readOnlyHint": False}))
    (tightens,) = hints(RULE, tool("delete_shelf", "Delete a shelf.", annotations={"readOnlyHint": True}))
    assert (loosens.fixes[0].is_guess, tightens.fixes[0].is_guess) == (True, False)
