import pytest

from tests.support.builders import hints, tool

LEDGER = "Prices come from the ledger, which is refreshed overnight and may lag behind the tills by as much as a day."
FIELDS = "Each row has:\n" + "\n".join(f"- price_{day}: The closing price on that weekday" for day in "abcd")
PURPOSE = "This tool is meant for a quick look at one item's figures before a buyer is given a quote over the phone."


@pytest.mark.parametrize(("shared", "count"), [(LEDGER, 1), (FIELDS, 0), (PURPOSE, 0), (f"\nReturns:\n  {LEDGER}", 0)])
def test_only_text_that_could_move_to_the_instructions_counts(shared, count):
    tools = [tool(f"get_{thing}", f"Get a {thing}. {shared}") for thing in ("price", "margin", "cost")]
    assert len(hints("repeated-text", *tools)) == count
