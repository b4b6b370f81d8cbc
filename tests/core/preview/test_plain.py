import copy

import jsonschema_specifications
import pytest

from editor.core.preview.plain import tool_text
from editor.core.tool import Tool
from tests.support.builders import text, tool

REGISTRY = jsonschema_specifications.REGISTRY
KEYWORDS = sorted({keyword for uri in REGISTRY for keyword in REGISTRY.contents(uri).get("properties", {})} | {"x-own"})
VALUES = [
    None,
    True,
    False,
    0,
    1,
    "",
    "a",
    "1",
    "a\nb",
    [],
    ["a"],
    ["a", "b"],
    [{}],
    [text()],
    {},
    text(),
    {"a": text()},
]
PLACES = {
    "root": lambda schema: schema,
    "property": lambda schema: schema["properties"]["a"],
    "item": lambda schema: schema["properties"]["list"]["items"],
    "branch": lambda schema: schema["properties"]["either"]["anyOf"][0],
    "definition": lambda schema: schema["$defs"]["Place"],
}
RAW = tool(
    properties={
        "a": text("A."),
        "list": {"type": "array", "items": text()},
        "either": {"anyOf": [text(), {"type": "null"}]},
        "place": {"$ref": "#/$defs/Place"},
    }
)
RAW["inputSchema"]["$defs"] = {"Place": {"type": "object"}}


@pytest.mark.parametrize("place", PLACES)
def test_changing_any_keyword_changes_the_preview(place):
    assert len(KEYWORDS) > 55
    seen = {tool_text(Tool(RAW)): "unchanged"}
    for keyword in KEYWORDS:
        for value in VALUES:
            raw = copy.deepcopy(RAW)
            PLACES[place](raw["inputSchema"])[keyword] = value
            change = (keyword, repr(value))
            assert seen.setdefault(tool_text(Tool(raw)), change) == change


def test_only_name_description_and_input_schema_are_shown():
    hidden = {"title": "T", "annotations": {"title": "T"}, "outputSchema": {"type": "object"}, "_meta": {"a": 1}}
    assert tool_text(Tool(RAW | hidden)) == tool_text(Tool(RAW))


def test_the_layout():
    raw = tool("find_book", "Find a **book**.", {"q": text("Words."), "by": text(enum=["new", "old"])}, required=["q"])
    assert tool_text(Tool(raw)).splitlines() == [
        "find_book",
        "Find a **book**.",
        "",
        "arguments: object",
        "  q: string, required",
        "    // Words.",
        '  by: string, enum ["new", "old"]',
    ]


NULL = {"type": "null"}


@pytest.mark.parametrize(
    ("schema", "lines"),
    [
        ({"anyOf": [text(), {"type": "integer"}, {"type": "number"}]}, ["v: string, integer or number"]),
        ({"type": ["string", "null"]}, ["v: string or null"]),
        ({"anyOf": [text(maxLength=9), NULL], "default": None}, ["v: string (maxLength 9) or null, default null"]),
        ({"oneOf": [text(), {"type": "array", "items": text()}]}, ["v: exactly one of string or array of string"]),
        ({"anyOf": [{"type": "object", "properties": {"a": text()}}, NULL]}, ["v: object or null", "  a: string"]),
        (
            {"anyOf": [text("A day."), NULL]},
            ["v: any of these", "  option 1: string", "    // A day.", "  option 2: null"],
        ),
    ],
)
def test_alternatives_read_as_words_where_they_can(schema, lines):
    assert [line[2:] for line in tool_text(Tool(tool(properties={"v": schema}))).splitlines()[4:]] == lines
