import json

import pytest

from editor.core.errors import InputError
from editor.core.formats import reference
from editor.core.hints.findings import Hint
from editor.core.hints.mcp_refusals import mcp_refusals
from editor.core.parsing import read_text
from tests.support.builders import signature, toolset
from tests.support.safe_fixes import after_safe_fixes, for_every_client

TEXT = "Find a book."
NAMED = {"name": "find", "description": TEXT}
TITLE = {"type": "string", "description": "Its title."}
SCHEMA = {"type": "object", "properties": {"title": TITLE}, "required": ["title"]}
TOOL = NAMED | {"inputSchema": SCHEMA}
LISTED = [{"name": "title", **TITLE, "required": True}]


def read(value):
    return read_text(value if isinstance(value, str) else json.dumps(value, indent=1))


def signatures(value):
    return [signature(tool) for tool in read(value).toolset.tools]


@pytest.mark.parametrize(
    "value",
    [
        NAMED | {"args_schema": SCHEMA},
        NAMED | {"input_schema": json.dumps(SCHEMA)},
        NAMED | {"parameters": LISTED},
        NAMED | {"parameterDefinitions": {"title": TITLE | {"type": "str", "required": True}}},
        NAMED | {"required_parameters": [{"name": "title", **TITLE}], "optional_parameters": []},
        NAMED | SCHEMA,
        {"Name": "find", "Description": TEXT, "Parameters": [{"Name": "title", "Schema": TITLE, "IsRequired": True}]},
        {"identity": {"name": "find"}, "description": {"human": "Books", "llm": TEXT}, "parameters": LISTED},
        {"type": "function", "function": NAMED | {"arguments": SCHEMA}},
        {"name": "shelf", "engines": {}, "contributes": {"languageModelTools": [TOOL]}},
        {"query": "Any Tolstoy?", "tools": json.dumps([TOOL])},
        {"tools": {"find": {"description": TEXT, "parameters": LISTED}}},
        {"name": "Shelf", "description": "A plugin.", "api": [TOOL]},
        [{"name": "Shelf", "description": "A group.", "tools": [TOOL]}],
    ],
)
def test_one_tool_reads_the_same_in_any_shape(value):
    reading = read(value)
    assert [tool.raw for tool in reading.toolset.tools] == [TOOL]
    assert reading.is_reshaped and reading.notices


@pytest.mark.parametrize(
    ("written", "schema"),
    [
        ({"type": "System.Int32"}, {"type": "integer"}),
        ({"type": "List[List[int]]"}, {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}}),
        ({"type": "Dict[str, float]"}, {"type": "object", "additionalProperties": {"type": "number"}}),
        ({"type": "str[]", "options": ["a"]}, {"type": "array", "items": {"type": "string", "enum": ["a"]}}),
        ({"type": "select", "options": [{"value": "a", "label": "A"}]}, {"type": "string", "enum": ["a"]}),
        ({"type": "bool", "default_value": False}, {"type": "boolean", "default": False}),
        ({"type": "Shelf"}, {"type": "Shelf"}),
        ({"type": "object", "fields": LISTED}, SCHEMA),
    ],
)
def test_a_parameter_becomes_a_schema(written, schema):
    assert read(NAMED | {"args": {"type": written}}).toolset.tools[0].schema["properties"] == {"type": schema}


@pytest.mark.parametrize(
    ("other", "expected", "is_assumed"),
    [
        ({"required": True}, "find(a, b*)", False),
        ({"required": 1}, "find(a, b*)", False),
        ({"optional": True}, "find(a*, b)", True),
        ({"default": 3}, "find(a*, b)", True),
        ({"type": "int, optional"}, "find(a*, b)", True),
    ],
)
def test_an_unmarked_parameter_follows_the_files_habit(other, expected, is_assumed):
    value = NAMED | {"args": {"a": {"type": "int"}, "b": {"type": "int"} | other}}
    assert signatures(value) == [expected]
    assert any("as required" in notice for notice in read(value).notices) == is_assumed


def test_a_tool_has_no_parameters_only_if_nothing_else_could_hold_them():
    others = [NAMED | {"name": "count"}, NAMED | {"name": "lend", "slots": ["title"]}]
    assert signatures([NAMED | {"args": LISTED}, *others]) == ["find(title*)", "count()", "lend(?)"]


@pytest.mark.parametrize(
    "value",
    [
        {"find": TOOL, "count": {"description": TEXT}},
        {"data": [{"id": 1, "spec": TOOL}, {"id": 2, "spec": NAMED | {"name": "count"}}]},
        f'{json.dumps(TOOL)}\n{{"name": "count", "args": []}}',
    ],
)
def test_an_incomplete_tool_beside_a_whole_one_is_kept(value):
    assert [tool.name for tool in read(value).toolset.tools] == ["find", "count"]


@pytest.mark.parametrize(
    ("value", "notice"),
    [
        (NAMED | {"args": LISTED, "statement": "SELECT 1"}, "Left out `statement`"),
        (NAMED | {"args": [LISTED[0] | {"widget": "box"}]}, "Left out a parameter's `widget`"),
        (NAMED | {"args": [*LISTED, {"name": "key", "type": "string", "form": "form"}]}, "Left out `key`"),
        (NAMED | {"parameters": SCHEMA, "required": ["title"]}, "`required` beside the schema"),
        ({"agent": {"tools": [TOOL, "browser"]}}, 'Left out "browser"'),
        (f'{json.dumps(TOOL)}\n{{"kind": "source"}}', "defines no tool (line 2)"),
    ],
)
def test_what_is_left_out_is_named(value, notice):
    assert signatures(value) == ["find(title*)"]
    assert notice in " ".join(read(value).notices)


@pytest.mark.parametrize("kind", [{}, {"type": "function"}])
@pytest.mark.parametrize(
    ("key", "value"),
    [("parameters", ["title"]), ("parameters", {"title": "Its title"}), ("paramters", SCHEMA), ("signature", "f(a)")],
)
def test_parameters_that_are_not_understood_are_flagged_by_their_key(kind, key, value):
    reading = read(kind | NAMED | {key: value})
    (tool,) = reading.toolset.tools
    assert tool.raw == NAMED | {key: value}
    assert f"`{key}`" in reading.notices[0]
    assert f"`{key}`" in str(mcp_refusals(tool)[0].message)


def test_a_providers_function_without_parameters_has_none():
    assert signatures({"functionDeclarations": [NAMED | {"response": SCHEMA}]}) == ["find()"]


@pytest.mark.parametrize("rest", [{}, {"inputSchema": None}, {"inputSchema": {}}, {"inputSchema": {"title": TITLE}}])
def test_no_safe_fix_declares_a_tool_free_of_arguments(rest):
    fixed = after_safe_fixes(for_every_client(toolset(NAMED | rest)))
    assert mcp_refusals(fixed.tools[0])
    assert "Takes no arguments" not in reference.export(fixed).text


def test_a_hint_is_placed_at_the_parameter_as_it_was_written():
    reading = read(NAMED | {"args": LISTED})
    start, end = reading.places[0].span_of(Hint("/inputSchema/properties/title/description", None))
    assert reading.text[start:end] == '"Its title."'


def test_fix_leaves_a_converted_file_as_it_is(run, saved, tmp_path):
    faulty = SCHEMA | {"properties": {"title": {"type": "str"}}}
    file = saved({"name": "shelf", "contributes": {"tools": [NAMED | {"inputSchema": faulty}]}})
    before = (tmp_path / file).read_bytes()
    status, _, notices = run("lint", "--fix", file)
    assert (status, (tmp_path / file).read_bytes(), "Left as it is" in notices) == (1, before, True)


@pytest.mark.parametrize(
    ("value", "named"),
    [
        (NAMED | {"version": "1.0.0", "scripts": {"test": "jest"}}, "`scripts`"),
        ({"compilerOptions": {"strict": True}}, "`compilerOptions`"),
        ("name: shop\nservices:\n  web: {image: nginx}", "`services`"),
        ("name: Greet\ndescription: Greets.\ninputs:\n  who: {required: true}\nruns: {using: node20}", "`runs`"),
        ({"functions": [{"source": "src", "codebase": "default"}]}, "`codebase`"),
        ({"prompts": [NAMED | {"arguments": LISTED}]}, "`prompts`"),
        ({"info": {"name": "Shelf"}, "item": [NAMED | {"request": {"method": "GET"}}]}, "`item`"),
        ([{"name": "find", "arguments": {"title": "Emma"}}], "`arguments`"),
        (SCHEMA, "a schema alone"),
        pytest.param('{"description": "d", "tool": {"name": "a", "x": ' * 400 + "1" + "}}" * 400, "deeper", id="deep"),
    ],
)
def test_what_is_no_tool_is_refused(value, named):
    with pytest.raises(InputError, match=named):
        read(value)


@pytest.mark.parametrize(
    "code",
    [
        '@app.tool()\ndef find(title: str):\n    return {"name": title}',
        f"known = [{TOOL!r}]\n\n@tool\ndef count(): ...",
        "const find = tool({ description: 'Find.', parameters: z.object({}) });",
        "const find = {name: 'find', inputSchema: zodToJsonSchema(Find)};",
        'package main\n\nfunc main() { mcp.NewTool("find") }',
        '[McpServerTool, Description("Find.")]\npublic static string Find() => "";',
        "Like this:\n```python\n@app.tool()\ndef find(title: str): ...\n```",
    ],
)
def test_code_is_refused_with_the_command_that_opens_the_server(code):
    with pytest.raises(InputError, match=r"source code.*`toolbrief serve --source \. -- COMMAND`"):
        read(code)


@pytest.mark.parametrize(
    "text", [f"import json\n\ntools = [{TOOL!r}]", f"name: find\ndescription: |\n  @app.tool()\ninputSchema: {SCHEMA}"]
)
def test_a_literal_in_code_and_code_in_a_description_are_read(text):
    assert signatures(text) == ["find(title*)"]
