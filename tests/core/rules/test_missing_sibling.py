import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.core.lint.engine import check_catalog
from editor.core.siblings.index import index_of
from editor.core.siblings.overlap import compared
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from tests.support.builders import hints, text, tool, toolset


def named(*raws):
    return [name for hint in hints("missing-sibling", *raws) for name in hint.details["siblings"]]


def plain(name, **properties):
    return tool(name, name.replace("_", " ").capitalize() + " in the shop.", properties)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("list_orders", "search_orders"),
        ("read_note", "view_note"),
        ("update_contact", "edit_contact_info"),
        ("get_story", "get_story_with_comments"),
        ("get_orders", "get_new_orders"),
        ("write_note", "edit_note"),
        ("create_task", "create_subtask"),
        ("read_file", "read_document"),
    ],
)
def test_these_are_confusable(one, other):
    assert named(plain(one), plain(other), plain("ping_server")) == [other]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("add_tag", "remove_tag"),
        ("get_user", "get_invoice"),
        ("get_order", "list_orders"),
        ("create_order", "update_order"),
        ("copy_sheet", "rename_sheet"),
        ("create_project", "add_project_to_task"),
        ("delete_group", "delete_group_picture"),
        ("get_quote", "get_quotes_batch"),
    ],
)
def test_these_are_not(one, other):
    assert named(plain(one), plain(other)) == []


def test_a_general_tool_that_takes_the_specific_ones_field_is_named():
    assert named(plain("update_issue_title", title=text()), plain("update_issue", title=text())) == ["update_issue"]


def test_naming_one_near_sibling_is_enough():
    pointing = tool("list_orders", "List orders. For words, use search_orders.")
    assert named(pointing, plain("search_orders"), plain("find_orders")) == []


NAMES = ["list_orders", "search_orders", "get_order", "get_new_orders", "read_note", "view_note", "search"]


@given(st.lists(st.sampled_from(NAMES), min_size=1, max_size=9), st.sampled_from(NAMES), st.integers(0, 8))
def test_an_amended_index_gives_what_a_fresh_one_would(names, edited_name, place):
    before = toolset(*map(plain, names))
    check_catalog(before)
    amended = before.with_tool_at(place % len(names), Tool(plain(edited_name)))
    fresh = Toolset(amended.tools)
    assert [compared(t, index_of(amended)) for t in fresh.tools] == [compared(t, index_of(fresh)) for t in fresh.tools]
