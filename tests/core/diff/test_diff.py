import json

import markdown
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from editor.core.diff.catalogs import catalog_diff
from editor.core.diff.changes import tool_changes
from editor.core.diff.words import word_diff
from editor.core.renames.upstream import with_records
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from tests.support.builders import number, text, tool
from tests.support.strategies import broken_tools, texts

NULL = {"type": "null"}
POINT = {"type": "object", "properties": {"x": number()}}
SMALL = [
    *(
        {},
        text(),
        number(),
        {"type": "number"},
        {"type": ["string", "null"]},
        {"anyOf": [text(), NULL]},
        {"type": "boolean"},
    ),
    *(text(enum=["a"]), text(enum=["a", "bb"]), {"const": 2}, text(maxLength=1), text(minLength=0), text(pattern="^a")),
    *(number(minimum=1), number(exclusiveMinimum=0), number(maximum=2), {"type": "number", "exclusiveMinimum": 0}),
    *({"type": "array"}, {"type": "array", "items": text()}, {"type": "array", "items": text(enum=["a"])}, POINT),
    *(POINT | {"required": ["x"]}, {"anyOf": [POINT, NULL]}),
]
VALUES = [None, True, -1, 0, 0.5, 1, 2, 3, "", "a", "ab", "bb", "c", [], ["a"], ["c"], [1], {}, {"x": 1}]


def breaks(old, new):
    return any(change.effect == "breaking" for change in tool_changes(old, new))


def test_a_change_breaks_callers_exactly_when_it_refuses_a_value():
    accepted = [[Draft202012Validator(schema).is_valid(value) for value in VALUES] for schema in SMALL]
    for old, was in zip(SMALL, accepted, strict=True):
        for new, now in zip(SMALL, accepted, strict=True):
            refuses = any(before and not after for before, after in zip(was, now, strict=True))
            if refuses or not (old.get("properties") and new == {}):
                assert breaks(tool(properties={"p": old}), tool(properties={"p": new})) == refuses, (old, new)


def test_moving_a_schema_into_a_definition_breaks_nothing():
    moved = tool(properties={"p": {"$ref": "#/$defs/Point"}})
    moved["inputSchema"]["$defs"] = {"Point": POINT}
    assert not breaks(tool(properties={"p": POINT}), moved) and not breaks(moved, tool(properties={"p": POINT}))


@pytest.mark.parametrize(
    ("new", "said"),
    [
        (tool(properties={"text": text("Words.")}), ("breaking", "parameter renamed")),
        (tool(), ("breaking", "parameter removed")),
        (tool(properties={"q": text("Words.")}, required=["q"]), ("breaking", "now required: q")),
        (tool(properties={"q": text("Words."), "n": number()}), ("model", "parameter added")),
        (tool(properties={"q": text("Other words.")}), ("model", "")),
        (tool(properties={"q": text("Words.")}, title="Orders"), ("people", "")),
    ],
)
def test_each_change_is_marked(new, said):
    assert [(change.effect, change.what) for change in tool_changes(tool(properties={"q": text("Words.")}), new)] == [
        said
    ]


@given(texts, texts)
def test_a_word_diff_holds_both_texts(old, new):
    pieces = word_diff(old, new)
    assert ["".join(words for kind, words in pieces if kind != side) for side in ("added", "removed")] == [old, new]


@given(broken_tools, broken_tools | st.none())
def test_any_two_tools_can_be_compared(old, new):
    assert tool_changes(old, old) == []
    assert all(change.field.pieces or change.field.texts == ("", "") for change in tool_changes(old, new))


def test_the_command_follows_a_rename_and_exits_1(run, saved):
    old, new = (
        saved([tool(), tool("get_shop", "A shop.")], "old.json"),
        saved([tool("read_order"), tool("get_shop", "One shop.")]),
    )
    status, out, _ = run("diff", old, new, "--format", "json")
    rows = [
        [change[key] for key in ("tool", "pointer", "old", "new", "breaking")] for change in json.loads(out)["changes"]
    ]
    assert (status, rows) == (
        1,
        [
            ["read_order", "/name", "get_order", "read_order", True],
            ["get_shop", "/description", "A shop.", "One shop.", False],
        ],
    )
    assert run("diff", old, old)[:2] == (0, "No changes.\n")


def test_in_a_pull_request_comment_text_stays_text(run, saved):
    files = saved([tool()], "old.json"), saved([tool(description="</pre>\n\n# Big <img src=x>")])
    html = markdown.markdown(run("diff", *files, "--format", "markdown")[1])
    assert ("<img" in html, "<h1" in html, "<ins>" in html) == (False, False, True)


@pytest.mark.parametrize(
    ("old", "new", "effect"),
    [
        (number(multipleOf=10), number(multipleOf=5), "model"),
        (number(multipleOf=5), number(multipleOf=10), "breaking"),
        ({"type": "object"}, {"type": "object", "propertyNames": text()}, "model"),
    ],
)
def test_a_rule_that_refuses_nothing_more_does_not_break(old, new, effect):
    (change,) = tool_changes(tool(properties={"a": old}), tool(properties={"a": new}))
    assert change.effect == effect


def test_a_change_of_routing_alone_is_listed():
    def routed(name, upstream):
        return Toolset([Tool(tool(name))], envelope=with_records({}, {name: {"tool": upstream}}))

    (diff,) = catalog_diff(routed("get_order", "read_order"), routed("get_order", "delete_order"))
    assert ["delete_order" in change.field.new for change in diff.changes] == [True]
    assert catalog_diff(routed("get_order", "read_order"), routed("get_order", "read_order")) == []
    (diff,) = catalog_diff(Toolset([Tool(tool("read_order"))]), routed("get_order", "read_order"))
    assert [change.what for change in diff.changes] == ["renamed"]
