"""Parameters that repeat a text, or that refer to one another, as generators write them."""

from editor.core.form import structure
from editor.core.form.tool_form import ToolForm
from tests.core.form.test_form import edited_parameter, submit
from tests.support.builders import text, tool

NULL = {"type": "null"}


def reference(path):
    return {"$ref": f"#/properties/{path}"}


def test_a_repeated_description_changes_in_both_places():
    before = {"anyOf": [text("Old"), NULL], "description": "Old"}
    assert edited_parameter(before, description="New") == {"anyOf": [text("New"), NULL], "description": "New"}
    assert edited_parameter(before, description="") == {"anyOf": [text(), NULL]}


def test_a_different_inner_description_is_kept_and_said_to_be():
    before = {"anyOf": [text("Inner"), NULL], "description": "Outer"}
    assert edited_parameter(before, description="New") == before | {"description": "New"}
    assert ToolForm(tool(properties={"a": before})).rows[0].kept == ["description"]


def test_a_parameter_that_refers_to_another_can_have_its_own_description():
    raw = tool(properties={"start": text("When it starts"), "end": reference("start")})
    assert ToolForm(raw).fields["p1.description"] == "When it starts"
    after = submit(raw, {"p1.description": "When it ends"}).raw["inputSchema"]["properties"]
    assert after == {"start": text("When it starts"), "end": reference("start") | {"description": "When it ends"}}


def test_null_can_be_allowed_again_beside_a_reference():
    raw = tool(properties={"a": {"anyOf": [{"$ref": "#/$defs/Size"}, NULL]}})
    raw["inputSchema"]["$defs"] = {"Size": text(enum=["s", "m"])}
    without_null = submit(raw, {"p0.nullable": ""}).raw
    assert without_null != raw
    assert submit(without_null, {"p0.nullable": "on"}).raw == raw


def test_the_schema_of_a_removed_parameter_goes_to_those_that_refer_to_it():
    span = {"type": "object", "properties": {"low": text(minLength=1), "high": reference("a/properties/low")}}
    others = {"b": reference("a") | {"description": "B"}, "c": reference("a"), "d": reference("a/properties/low")}
    raw = tool(properties={"a": span} | others)
    structure.remove_parameter(raw, "/inputSchema/properties/a")
    inside = {"low": text(minLength=1), "high": reference("b/properties/low")}
    assert raw["inputSchema"]["properties"] == {
        "b": {"type": "object", "properties": inside, "description": "B"},
        "c": reference("b"),
        "d": reference("b/properties/low"),
    }


def test_a_definition_goes_with_its_last_user():
    size = {"$ref": "#/$defs/Size"}
    raw = tool(properties={"a": size, "b": size})
    definitions = {"Size": {"items": {"$ref": "#/$defs/Unit"}}, "Unit": text()}
    definitions["Spare"] = {"$ref": "#/$defs/Unit"}
    raw["inputSchema"]["$defs"] = dict(definitions)
    structure.remove_parameter(raw, "/inputSchema/properties/a")
    assert raw["inputSchema"]["$defs"] == definitions
    structure.remove_parameter(raw, "/inputSchema/properties/b")
    assert raw["inputSchema"]["$defs"] == {"Unit": text(), "Spare": definitions["Spare"]}
