from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.core.siblings.ranking import ranked_siblings, ranker_of
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from tests.support.builders import tool, toolset

VERBS = ["list", "search", "get", "delete"]
NAMES = [*map("_".join, product(VERBS, ["orders", "new_orders", "note", "shop_note", "user"])), "search", ""]


def plain(name):
    return tool(name, name.replace("_", " ").capitalize() + " in the shop")


def rankings(tools):
    return {each.name: ranked_siblings(each, tools) for each in tools.tools}


@given(st.lists(st.sampled_from(NAMES), min_size=1, max_size=25), st.sampled_from(NAMES), st.integers(0, 24))
def test_the_ranking_after_an_edit_is_that_of_a_fresh_catalog(names, edited_name, place):
    before = toolset(*map(plain, names))
    rankings(before)
    edited = before.with_tool_at(place % len(names), Tool(plain(edited_name)))
    assert rankings(edited) == rankings(Toolset(edited.tools))


@pytest.mark.parametrize(
    "added",
    [". Returns each user's notes.", "\n\nReturns:\n    The notes.", " and returns the notes.", ". Or use get_user."],
)
def test_a_line_after_the_opening_changes_no_ranking(added):
    raws = [plain(name) for name in NAMES]
    longer = [raw | {"description": raw["description"] + added} for raw in raws]
    assert rankings(toolset(*longer)) == rankings(toolset(*raws))


def test_the_order_of_the_tools_changes_no_ranking():
    raws = [plain(name) for name in NAMES]
    assert rankings(toolset(*reversed(raws))) == rankings(toolset(*raws))


@pytest.mark.parametrize("edited_name", ["", NAMES[0], NAMES[1], "get_something_new"])
@pytest.mark.parametrize("place", [0, -2, -1])
def test_a_blank_or_repeated_name_does_not_make_an_edit_analyse_the_other_tools(place, edited_name):
    tools = toolset(*map(plain, [*NAMES, ""])).tools
    before = Toolset([*tools, tools[0]])
    untouched = ranker_of(before).index.profiles[NAMES[2]]
    edited = before.with_tool_at(place % len(before.tools), Tool(tool(edited_name, "Counts the shop's shelves")))
    assert ranker_of(edited).index.profiles[NAMES[2]] is untouched
    assert rankings(edited) == rankings(Toolset(edited.tools))
