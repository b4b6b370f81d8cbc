"""The component that every page shows changes with."""

import re

from hypothesis import given

from editor.core.diff.changes import tool_changes
from editor.core.diff.server import server_changes
from editor.core.jsondoc.pointer import MISSING
from editor.templatetags.diffs import diff, field_diff
from tests.support.strategies import broken_tools


def within(tag, html):
    return re.findall(f"<{tag}>(.*?)</{tag}>", html, re.S)


def as_text(html):
    return " ".join(re.sub("<.*?>", "", html).split())


@given(broken_tools, broken_tools)
def test_any_change_can_be_shown(old, new):
    for change in tool_changes(old, new) + tool_changes(None, new):
        assert all(as_text(field_diff(change.field, side)) for side in ("", "old", "new"))


def test_marks_are_also_said_in_words():
    assert as_text(diff("Gets an order.", "Gets one order.")) == (
        "Gets [removed: an end of change] [added: one end of change] order."
    )


def test_a_rewrite_stands_beside_the_old_text_and_stays_text():
    html = diff("A tool that is for <b>data</b>.", "Lists open orders, newest first\u200b.")
    assert "diff-rewrite" in html
    assert within("del", html) == ["A tool that is for &lt;b&gt;data&lt;/b&gt;."]
    assert within("ins", html) == ["Lists open orders, newest first⟦U+200B⟧."]


def test_a_list_is_compared_by_items():
    html = diff(["new", "old", "1"], ["new", "old", 1, "top"])
    assert (within("del", html), within("ins", html)) == (["&quot;1&quot;"], ["1", "top"])


def test_a_moved_item_is_neither_added_nor_removed():
    html = diff(["a", "b", "c"], ["c", "a", "b"])
    assert ("moved here c" in as_text(html), within("del", html), within("ins", html)) == (True, [], [])


def test_long_unchanged_stretches_are_folded():
    text = "".join(f"Sentence number {number}. " for number in range(100))
    assert diff(f"{text}Old. {text}", f"{text}New. {text}").count("<details") == 2
    assert "94 unchanged items" in diff(list(range(100)), list(range(101)))


def test_one_side_shows_only_its_own_words():
    assert within("mark", diff("Gets an order.", "Gets one order.", side="old")) == ["an"]
    assert as_text(diff("Gets an order.", MISSING, side="new")) == "not set"


def test_a_new_tool_shows_no_json_and_no_key_of_ours():
    [change] = tool_changes(None, {"name": "a", "toolbrief/errors": ["No such order."], "_meta": {"team": "shop"}})
    text = as_text(field_diff(change.field))
    assert "error messages: • No such order. _meta: team: shop" in text


def test_what_an_export_wrote_about_the_server_is_no_change():
    envelope = {"ttlMs": 0, "cacheScope": "private", "_meta": {"toolbrief/server": {"name": "shop"}}}
    assert server_changes({}, {"other": envelope}) == []
    [change] = server_changes({}, {"other": envelope | {"ttlMs": 500}})
    assert (change.field.label, change.field.new) == ("cache lifetime, ms", 500)
