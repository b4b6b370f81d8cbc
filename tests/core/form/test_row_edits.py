"""The form tells the truth: the schema is what its fields say, however they were filled."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from editor.core.form.tool_form import ToolForm
from editor.core.form.types import TYPES
from tests.core.form.test_form import edited_parameter, submit
from tests.support.builders import number, text, tool
from tests.support.strategies import broken_tools

NULL = {"type": "null"}
UNION = {"anyOf": [{"type": "string"}, {"type": "integer"}, {"type": "number"}]}


def parameter_of(draft):
    return draft.raw["inputSchema"]["properties"]["a"]


@pytest.mark.parametrize(
    ("before", "kind", "after", "dropped"),
    [
        (text(enum=["1", "5"], default="5"), "integer", number(enum=[1, 5], default=5), []),
        (text(enum=["1", "x"], default="x"), "integer", number(enum=[1]), ['enum "x"', 'default "x"']),
        (text(maxLength=3, format="date"), "integer", number(), ["maxLength 3", 'format "date"']),
        (number(enum=[1], maximum=9), "string", text(enum=["1"]), ["maximum 9"]),
        (number(maximum=9), "number", {"type": "number", "maximum": 9}, []),
        (text(default="true"), "boolean", {"type": "boolean", "default": True}, []),
        ({"type": "object", "properties": {"b": {}}, "required": ["b"]}, "string", text(), ["properties", "required"]),
        ({"type": "array", "items": number()}, "string", text(), ["items"]),
        ({"anyOf": [text(), NULL], "default": "5"}, "integer", {"anyOf": [number(), NULL], "default": 5}, []),
        (UNION, "integer", number(), []),
        (UNION, "string | integer", {"anyOf": [text(), number()]}, []),
        ({"anyOf": [text(), NULL, number()]}, "string", {"type": ["string", "null"]}, []),
    ],
)
def test_a_new_type_converts_what_it_can_and_names_the_rest(before, kind, after, dropped):
    draft = submit(tool(properties={"a": before}), {"p0.type": kind})
    assert (parameter_of(draft), draft.dropped.get("p0", [])) == (after, dropped)


@seed(14)
@given(
    start=st.sampled_from([text(), number(), {"type": ["string", "null"]}, text(enum=["1", "7"], default="1")]),
    entries=st.fixed_dictionaries(
        {
            "type": st.sampled_from(["string", "integer", "number"]),
            "nullable": st.sampled_from(["", "on"]),
            "required": st.sampled_from(["", "on"]),
            "enum": st.sampled_from(["", "1, 5", "[5, 6]"]),
            "default": st.sampled_from(["", "5"]),
            "description": st.just("Floor."),
        }
    ).flatmap(lambda fields: st.permutations(list(fields.items()))),
    rebuilds=st.lists(st.booleans(), min_size=6, max_size=6),
)
def test_the_order_of_entry_does_not_matter(start, entries, rebuilds):
    raw = tool(properties={"a": start})
    at_once = submit(raw, {f"p0.{name}": typed for name, typed in entries})
    pending = {}
    for (name, typed), rebuilds_now in zip(entries, rebuilds, strict=True):
        pending[f"p0.{name}"] = typed
        if rebuilds_now:
            raw, pending = submit(raw, pending).raw, {}
    assert submit(raw, pending).raw == at_once.raw
    validator, fields = Draft202012Validator(parameter_of(at_once)), dict(entries)
    assert validator.is_valid(None) == bool(fields["nullable"])
    assert validator.is_valid("5" if fields["type"] == "string" else 5)


@seed(14)
@given(broken_tools, st.sampled_from([*TYPES, "", "string | integer"]), st.sampled_from(["", "on"]))
def test_every_row_can_change_its_type_at_once(raw, kind, nullable):
    texts = {"type": kind, "nullable": nullable, "enum": "1"}
    changes = {f"{row.key}.{name}": texts[name] for row in ToolForm(raw).rows for name in texts if name in row.fields}
    assert submit(raw, changes).raw.keys() == raw.keys()


@pytest.mark.parametrize(
    "before", [{"type": ["string", "null"]}, {"anyOf": [text(), NULL]}, {"anyOf": [text(), NULL], "enum": ["z", None]}]
)
def test_allowed_values_do_not_take_null_away(before):
    assert Draft202012Validator(edited_parameter(before, enum="a, b")).is_valid(None)


def test_the_box_is_off_where_the_allowed_values_refuse_null():
    raw = tool(properties={"a": {"type": ["string", "null"], "enum": ["a"]}})
    assert ToolForm(raw).fields["p0.nullable"] == ""


@pytest.mark.parametrize(
    "pasted", ['["a", "b"]', "'a', 'b'", "['a', 'b']", '[\n  "a",\n  "b",\n]', "[a, b]", "“a”, “b”"]
)
def test_a_pasted_list_loses_its_brackets_and_quotes(pasted):
    assert edited_parameter(text(), enum=pasted) == text(enum=["a", "b"])


@pytest.mark.parametrize("values", [["[a]", "[b]"], ["'a'"], ["'a", "b'"], ["[a", "b]"], ["it's"]])
def test_brackets_and_quotes_that_belong_to_a_value_stay(values):
    shown = ToolForm(tool(properties={"a": text(enum=values)})).fields["p0.enum"]
    assert edited_parameter(text(enum=values), enum=f"{shown}, c")["enum"] == [*values, "c"]


@pytest.mark.parametrize(("field", "typed"), [("name", "b "), ("name", "b\n"), ("enum", '["a", "b"'), ("enum", "[]")])
def test_stray_characters_are_remarked_on(field, typed):
    raw = tool(properties={"a": text()})
    draft = submit(raw, {f"p0.{field}": typed})
    assert (draft.raw, list(draft.unfinished.values())) == (raw, [typed])


def test_a_draft_from_before_unions_had_one_control_keeps_its_null():
    raw = tool(properties={"a": {"anyOf": [text(), number(), NULL]}})
    draft = ToolForm(raw).read({"p0.name": "a", "p0.description": "", "p2.type": "number"})
    assert parameter_of(draft) == {"anyOf": [text(), {"type": "number"}, NULL]}
