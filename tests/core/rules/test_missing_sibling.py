import pytest

from editor.core.siblings.ranking import look_alikes, sibling_to_point_to
from editor.core.tool import Tool
from editor.core.toolset import settled_pairs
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
        ("renew_lease", "do_not_renew_lease"),
    ],
)
def test_these_are_not(one, other):
    assert named(plain(one), plain(other)) == []


def test_a_thing_with_tools_of_its_own_is_not_taken_for_its_owner():
    pair = (plain("get_recipe"), plain("get_recipe_photo"))
    assert named(*pair, plain("ping_server")) == ["get_recipe_photo"]
    assert named(*pair, plain("delete_recipe_photo")) == []


def test_a_general_tool_that_takes_the_specific_ones_field_is_named():
    assert named(plain("update_issue_title", title=text()), plain("update_issue", title=text())) == ["update_issue"]


def test_a_pair_that_is_only_likely_is_info(monkeypatch):
    pair = (plain("list_orders"), plain("search_orders"))
    assert [hint.severity for hint in hints("missing-sibling", *pair)] == [None]
    monkeypatch.setattr("editor.core.rules.missing_sibling._CHANCE_FOR_A_WARNING", 1)
    assert [hint.severity for hint in hints("missing-sibling", *pair)] == ["info"]


def test_naming_one_near_sibling_is_enough():
    pointing = tool("list_orders", "List orders. For words, use search_orders.")
    assert named(pointing, plain("search_orders"), plain("find_orders")) == []


def test_a_pair_settled_as_not_confusable_is_left_alone_in_both_tools():
    tools = toolset(plain("list_orders"), plain("search_orders"), plain("ping_server"))
    tools = tools.with_settled(settled_pairs([("search_orders", "list_orders", False)]))
    assert [sibling_to_point_to(each, tools) for each in tools.tools] == [None, None, None]
    assert [each.name for each in look_alikes(tools.tools[0], tools)] == ["ping_server"]
    renamed = tools.with_tool_at(0, Tool(plain("get_orders")))
    assert [sibling_to_point_to(each, renamed) for each in renamed.tools] == [None, None, None]


def test_a_pair_settled_as_confusable_is_asked_for_until_the_text_points():
    tools = toolset(plain("ping_server"), tool("get_user", "Get a user. For uptime, use ping_server."))
    tools = tools.with_settled(settled_pairs([("ping_server", "get_user", True), ("get_user", "gone", True)]))
    assert [sibling_to_point_to(each, tools) for each in tools.tools] == ["get_user", None]


@pytest.mark.parametrize(
    ("other", "is_alias"),
    [
        (tool("shop_list_orders", "List the orders. Newest first."), True),
        (tool("shop_list_orders", "List the orders.", {"day": text()}), False),
        (tool("search_orders", "List the orders."), False),
    ],
)
def test_one_tool_under_two_names_is_not_asked_for_a_line(other, is_alias):
    (hint,) = hints("missing-sibling", tool("list_orders", "List the orders."), other)
    assert ("under another name" in str(hint.message), not hint.fixes) == (is_alias, is_alias)
    assert hint.severity == "info" or not is_alias
