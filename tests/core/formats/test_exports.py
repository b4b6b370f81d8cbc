import ast
import json

import markdown
import nh3
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from editor.core.formats.registry import FORMATS
from tests.support.builders import number, text, tool, toolset
from tests.support.strategies import broken_tools, tools


@given(broken_tools, st.sampled_from(list(FORMATS.values())), st.booleans())
def test_an_export_has_text_or_refusals_and_changes_nothing(raw, format, strict):
    before = json.dumps(raw)
    export = format.export(toolset(raw), strict and bool(format.write_strictly))
    assert (bool(export.text) != bool(export.refusals), json.dumps(raw)) == (True, before)


@given(tools)
def test_generated_python_holds_the_tool_as_data(raw):
    calls = [
        node for node in ast.walk(ast.parse(FORMATS["python"].export(toolset(raw)).text)) if isinstance(node, ast.Call)
    ]
    (declared,) = (
        {k.arg: ast.literal_eval(k.value) for k in c.keywords} for c in calls if ast.unparse(c.func) == "types.Tool"
    )
    assert (declared["name"], declared["input_schema"]) == (raw["name"], raw["inputSchema"])


def test_strict_openai_lets_an_optional_parameter_be_null():
    raw = tool(properties={"a": text(), "sort": text(enum=["new"]), "to": {"const": 1}}, required=["a"])
    schema = json.loads(FORMATS["openai"].export(toolset(raw), True).text)[0]["function"]["parameters"]
    accepts = Draft202012Validator(schema).is_valid
    assert accepts({"a": "x", "sort": None, "to": None})
    assert not any(
        map(accepts, [{"a": None, "sort": None, "to": None}, {"a": "x"}, {"a": "x", "sort": "old", "to": 1}])
    )


def test_strict_anthropic_keeps_bounds_in_the_text():
    export = FORMATS["anthropic"].export(toolset(tool(properties={"n": number("Rows.", maximum=5)}, title="T")), True)
    assert json.loads(export.text)[0]["input_schema"]["properties"]["n"] == number("Rows. (maximum: 5)")
    assert ("get_order.n" in export.notices[0], "`title`" in export.notices[-1]) == (True, True)


@pytest.mark.parametrize(
    ("name", "strict", "raws"),
    [
        ("openai", True, [tool(properties={"fields": {"type": "object"}})]),
        ("openai", False, [tool(), tool()]),
        ("anthropic", True, [tool(f"t{n}") for n in range(21)]),
        ("bedrock", False, []),
    ],
)
def test_what_the_target_would_refuse_is_refused(name, strict, raws):
    assert FORMATS[name].export(toolset(*raws), strict).refusals


def test_a_limit_known_only_by_report_does_not_block():
    export = FORMATS["openai"].export(toolset(*(tool(f"t{n}") for n in range(129))))
    assert (len(json.loads(export.text)), "only from reports" in export.notices[0]) == (129, True)


def test_in_markdown_a_shared_object_says_where_its_fields_are():
    properties = {"start": {"type": "object", "properties": {"town": text()}}, "end": {"$ref": "#/properties/start"}}
    page = FORMATS["markdown"].export(toolset(tool(properties=properties))).text
    assert [line for line in page.splitlines() if "same form" in line] == [
        "| `end` | object |  | Has the same form as `start`. |"
    ]


def test_in_markdown_users_text_stays_text():
    hostile = "<img src=x> [a](b) *c* `d` | e\n# f\n\n- g\n\n    h\n\n1. i\n==="
    page = FORMATS["markdown"].export(toolset(tool("a`b", hostile, {"p|q": text(hostile)}, title=hostile))).text
    html = markdown.markdown(page, extensions=["tables"])
    tags = {"h1", "h2", "p", "br", "code", "strong", "table", "thead", "tbody", "tr", "th", "td"}
    assert (nh3.clean(html, tags=tags).count("<"), html.count("<h1>"), html.count("<td>")) == (html.count("<"), 1, 6)
