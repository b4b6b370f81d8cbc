"""No safe fix, of any rule, refuses a call that worked."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.core.calls.quick import surely_passes
from editor.core.diff.changes import tool_changes
from editor.core.schema.walk import subschemas
from tests.support.builders import hints, number, text, tool, toolset
from tests.support.safe_fixes import after_safe_fixes, breaking_changes, error_count, for_every_client
from tests.support.strategies import broken_tools, json_values, names, tools

SLIPS = [
    *({"type": word} for word in ("str", "int", "Boolean", "list", "dict")),
    *({keyword: None} for keyword in ("description", "items", "properties", "anyOf", "required", "enum")),
    {"minimum": 1, "exclusiveMinimum": True},
    {"maximum": 9, "exclusiveMaximum": False},
    {"maximum": "5"},
    {"required": False},
    {"required": True},
    {"required": ["a", "a"]},
    {"properties": {"a": "string", "b": True, "status": False}},
    {"properties": {"type": "object", "properties": {"a": text()}, "additionalProperties": False}},
    {"not": text("Hid\u200bden.")},
    {"description": "Hid\u200bden.", "default": 3},
]


@st.composite
def tools_with_slips(draw):
    raw = draw(tools)
    for _ in range(draw(st.integers(1, 3))):
        _, node = draw(st.sampled_from(subschemas(raw["inputSchema"])))
        node.update(copy.deepcopy(draw(st.sampled_from(SLIPS))))
    if draw(st.booleans()):
        del raw["inputSchema"]["type"]
    return raw


@pytest.mark.slow
@settings(max_examples=200)
@given(tools_with_slips() | broken_tools, st.lists(st.dictionaries(names, json_values, max_size=2), max_size=3))
def test_safe_fixes_break_no_caller_and_add_no_error(raw, calls):
    before = toolset(raw)
    after = after_safe_fixes(before)
    assert error_count(after) <= error_count(before)
    assert after_safe_fixes(after) is after
    assert breaking_changes(before, after_safe_fixes(for_every_client(before))) == []
    for arguments in calls:
        if surely_passes(arguments, raw["inputSchema"]):
            assert surely_passes(arguments, after.tools[0].schema)


def is_breaking(old, new):
    changes = tool_changes(tool(properties={"a": old}), tool(properties={"a": new}))
    return any(change.effect == "breaking" for change in changes)


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        (number(minimum=0, exclusiveMinimum=True), number(exclusiveMinimum=0), False),
        (number(minimum=0, exclusiveMinimum=True), number(exclusiveMinimum=1), True),
        (number(minimum=0, exclusiveMinimum=True), number(minimum=3, exclusiveMinimum=True), True),
        (number(minimum=0, exclusiveMinimum=False), number(minimum=0, exclusiveMinimum=True), True),
        ({"type": "str"}, text(), False),
        ({"type": "str"}, number(), True),
        ("str", text(maxLength=3), True),
        ({}, {"type": "object"}, True),
        ({"prefixItems": [text("One.")]}, {"prefixItems": [text("The first.")]}, False),
    ],
)
def test_diff_reads_a_slip_as_it_was_meant(old, new, breaks):
    assert is_breaking(old, new) == breaks


def test_typing_the_root_breaks_no_caller():
    (change,) = tool_changes(tool(inputSchema={}), tool(inputSchema={"type": "object"}))
    assert change.effect == "model"


def test_a_result_that_may_be_a_list_is_not_made_an_object():
    assert hints("schema-invalid", tool(outputSchema={"items": text()})) == []
