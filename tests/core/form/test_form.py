import pytest
from hypothesis import given

from editor.core.form import structure
from editor.core.form.tool_form import ToolForm
from editor.core.jsondoc.codec import same
from tests.support.builders import number, text, tool
from tests.support.strategies import broken_tools


def submit(raw, changes=None, view="form"):
    """As a browser would: CRLF line ends, and no checkbox that is off."""
    form = ToolForm(raw, view)
    fields = (form.fields | (changes or {})).items()
    return form.read({k: v.replace("\n", "\r\n") for k, v in fields if v or not k.endswith((".required", ".nullable"))})


def edited_parameter(schema, **changes):
    draft = submit(tool(properties={"a": schema}), {f"p0.{field}": value for field, value in changes.items()})
    assert not draft.problems
    return draft.raw["inputSchema"]["properties"]["a"]


@pytest.mark.parametrize("view", ["form", "json"])
@given(raw=broken_tools)
def test_an_untouched_form_changes_nothing(raw, view):
    draft = submit(raw, view=view)
    assert same(draft.raw, raw)
    assert not draft.problems


@given(broken_tools)
def test_typing_in_every_field_loses_none_of_it(raw):
    changes = {name: "zq" + name for name in ToolForm(raw).fields if name.endswith(("name", "description", "default"))}
    draft = submit(raw, changes)
    assert all(repr(typed) in repr((draft.raw, draft.unfinished)) for typed in changes.values() if "\n" not in typed)


def test_an_edit_keeps_unknown_keys_and_their_order():
    raw = {
        "x-b": 1.0,
        "inputSchema": {"properties": {"2": text("Old", **{"x-ui": []}), "1": {}}},
        "name": "a",
        "x-a": None,
    }
    after = submit(raw, {"p0.description": "New"}).raw
    raw["inputSchema"]["properties"]["2"]["description"] = "New"
    assert same(after, raw)


def test_line_endings_outside_the_edit_are_kept():
    raw = tool(description="One\r\nTwo\r\nThree")
    assert submit(raw, {"description": "One\nTwo!\nThree"}).raw["description"] == "One\r\nTwo!\r\nThree"


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        (text(), {"enum": 'new, old\n"a, b", 10'}, text(enum=["new", "old", "a, b", "10"])),
        (text(enum=["1", None, ""]), {"enum": '1, null, "", x'}, text(enum=["1", None, "", "x"])),
        (number(), {"enum": "1, 2", "default": "2", "minimum": "0"}, number(enum=[1, 2], default=2, minimum=0)),
        (text(), {"default": "10", "maxLength": "5", "format": "date"}, text(default="10", maxLength=5, format="date")),
        (text(default="x", enum=["x"]), {"default": "", "enum": " "}, text()),
        (text(), {"type": "array"}, {"type": "array", "items": text()}),
        (text(enum=["a"]), {"nullable": "on"}, {"type": ["string", "null"], "enum": ["a", None]}),
        ({"type": ["string", "null"]}, {"type": "integer"}, {"type": ["integer", "null"]}),
        ({"anyOf": [{"type": "null"}, text()]}, {"nullable": "", "enum": "a"}, {"anyOf": [text(enum=["a"])]}),
        (
            {"anyOf": [number(), {"type": "null"}], "default": None},
            {"maximum": "9", "description": "Floor."},
            {"anyOf": [number(maximum=9), {"type": "null"}], "default": None, "description": "Floor."},
        ),
    ],
)
def test_a_row_writes_what_was_typed(before, changes, after):
    assert edited_parameter(before, **changes) == after


def test_a_definition_is_edited_through_its_first_use_and_cycles_end():
    raw = tool(properties={"from": {"$ref": "#/$defs/Place"}, "to": {"$ref": "#/$defs/Place"}})
    raw["inputSchema"]["$defs"] = {
        "Place": {"type": "object", "properties": {"city": text(), "in": {"$ref": "#/$defs/Place"}}}
    }
    assert [row.parameter.path for row in ToolForm(raw).rows] == ["from", "from.city", "from.in", "to"]
    schema = submit(raw, {"p1.description": "City.", "p1.required": "on", "p3.description": "End."}).raw["inputSchema"]
    assert schema["$defs"]["Place"]["required"] == ["city"]
    assert schema["$defs"]["Place"]["properties"]["city"] == text("City.")
    assert schema["properties"]["to"] == {"$ref": "#/$defs/Place", "description": "End."}


def test_what_a_row_cannot_show_is_marked():
    raw = tool(properties={"a": number(multipleOf=5, examples=[5]), "b": {"anyOf": [text(), {"type": "null"}]}})
    assert [row.kept for row in ToolForm(raw).rows] == [["multipleOf", "examples"], []]


def test_a_rename_keeps_the_place_the_requirement_and_references():
    raw = tool(properties={"a": text(), "b": {"$ref": "#/properties/a"}}, required=["a"])
    assert same(
        submit(raw, {"p0.name": "z"}).raw,
        tool(properties={"z": text(), "b": {"$ref": "#/properties/z"}}, required=["z"]),
    )


def test_two_parameters_may_swap_names_but_not_share_one():
    raw = tool(properties={"a": text(), "b": number()})
    assert submit(raw, {"p0.name": "b", "p1.name": "a"}).raw == tool(properties={"b": text(), "a": number()})
    draft = submit(raw, {"p0.name": "b"})
    assert (draft.raw, list(draft.problems)) == (raw, ["p0.name"])


def test_unusable_text_comes_back_in_its_field_after_a_rename():
    draft = submit(tool(properties={"a": number(minimum=1)}), {"p0.name": "z", "p0.minimum": "1e"})
    assert draft.raw == tool(properties={"z": number(minimum=1)})
    assert ToolForm(draft.raw).fields_with(draft.unfinished)["p0.minimum"] == "1e"


def test_half_written_json_leaves_its_last_valid_version_in_the_tool():
    draft = submit(tool(), {"schema": '{"type": "object", "tit', "schema.valid": '{"type": "object"}'}, "json")
    assert draft.raw["inputSchema"] == {"type": "object"}
    assert draft.unfinished == {"schema": '{"type": "object", "tit'}


def test_annotations_have_three_states():
    raw = tool(annotations={"x": 1, "readOnlyHint": True})
    changes = {"annotations.readOnlyHint": "", "annotations.openWorldHint": "false"}
    assert submit(raw, changes).raw["annotations"] == {"x": 1, "openWorldHint": False}


def test_other_keys_cannot_overwrite_a_field():
    assert "field of its own" in str(submit(tool(), {"extra": '{"name": "x"}'}).problems["extra"])


def test_parameters_are_added_moved_and_removed():
    raw = tool(properties={"a": text(), "b": text()}, required=["a"])
    added = structure.add_parameter(raw, "/inputSchema")
    structure.move_parameter(raw, added, -1)
    structure.remove_parameter(raw, "/inputSchema/properties/a")
    assert same(raw, tool(properties={"new_parameter": text(), "b": text()}))
