"""A fix or a rename changes what it is about, and nothing beside it."""

import pytest

from editor.core.form.structure import remove_parameter
from editor.core.form.tool_form import ToolForm
from editor.core.jsondoc.edits import edited
from editor.core.lint.bulk_fixes import apply_fixes
from editor.core.renames.mentions import mention_edits
from editor.core.tool import ERRORS, Tool
from tests.support.builders import fixed, hints, text, tool, toolset


def test_removing_several_members_of_a_list_keeps_the_others():
    def first_fixes(place, tool, findings):
        return [fix for finding in findings if finding.rule == "schema-invalid" for fix in finding.hint.fixes[:1]]

    (after,) = apply_fixes(toolset(tool(icons=["a", "b", {"src": "good.png"}])), first_fixes, [0]).tools
    assert after.raw["icons"] == [{"src": "good.png"}]


@pytest.mark.parametrize(
    ("section", "next_one"),
    [
        ("Error Responses:\n    404: Not Found\n    403: Forbidden", "Returns:\n    The rate."),
        ("**Error Responses:**\n- **404**: Not Found\n- **500**: Server Error", "**Example:** one"),
    ],
)
def test_removing_a_section_stops_at_the_next(section, next_one):
    after = fixed("developer-text", tool(description=f"Get a rate.\n{section}\n{next_one}"))
    assert after["description"].split() == f"Get a rate. {next_one}".split()


def test_a_parameter_named_properties_is_repaired_like_any_other():
    after = fixed("schema-invalid", tool(properties={"properties": {"type": "dict"}}))
    assert after == tool(properties={"properties": {"type": "object"}})


def test_a_control_character_between_words_leaves_a_space():
    assert (
        fixed("hidden-text", tool(description="Get one\x0border\x85 by i\u200bd."))["description"]
        == "Get one order by id."
    )


def test_a_title_inside_a_value_is_not_changed_unasked():
    (hint,) = hints("hidden-text", tool(properties={"a": {"const": {"title": "a\u200bb"}}}))
    assert not hint.fixes[0].safe


def payment(code):
    raw = tool(properties={"card": text(), code: text()})
    conditions = {"if": {"properties": {code: {"const": "0"}}}, "then": {"required": [code]}}
    raw["inputSchema"] |= {"dependentRequired": {"card": [code], code: ["card"]}, **conditions}
    return raw


def test_conditions_follow_a_renamed_or_removed_parameter():
    assert ToolForm(payment("cvv")).read({"p1.name": "code"}).raw == payment("code")
    remove_parameter(raw := payment("cvv"), "/inputSchema/properties/cvv")
    assert raw["inputSchema"]["dependentRequired"] == {"card": []}


def test_mentions_in_error_messages_follow_a_rename():
    raw = tool(**{ERRORS: ["Error: none. Use search_orders."]})
    assert edited(raw, mention_edits(Tool(raw), "search_orders", "find"))[ERRORS] == ["Error: none. Use find."]


def test_text_typed_for_an_arrays_items_is_not_dropped_unremarked():
    form = ToolForm(tool(properties={"a": {"type": "array", "items": text()}}))
    assert form.read({"p0.type": "string", "p1.description": "Each."}).dropped == {"p0": ["items"]}
