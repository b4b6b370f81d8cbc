import pytest
from hypothesis import given

from editor.calls import check_call
from editor.core.calls.samples import sample_of
from editor.core.renames.upstream import after_edit, still_needed, upstream_arguments
from editor.core.tool import Tool
from tests.support.builders import hints, number, text, tool
from tests.support.strategies import broken_tools, json_values

PET = {
    "anyOf": [{"type": "object", "properties": {"kind": {"const": kind}, "age": number()}} for kind in ("cat", "dog")]
}
FILE = tool(
    "open_file",
    properties={
        "path": text(),
        "mode": text(enum=["read", "write", "append"]),
        "size": number(maximum=9),
        "pet": PET,
        "token": text(pattern="^t"),
    },
    required=["path"],
)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"path": "a"}, None),
        (
            {"path": "a", "mode": "readonly"},
            'Error: mode "readonly" is not allowed. Allowed: read, write, append. Did you mean "read"?',
        ),
        ({"size": 10}, "Error: size 10 is too large. Send at most 9.\npath is required (string)."),
        ({"path": "a", "size": "5"}, "Error: size must be integer, not string. Send it without quotes."),
        ({"path": "a", "pet": {"kind": "dog", "age": "x"}}, "Error: pet.age must be integer, not string."),
        ({"path": "a", "token": "hunter2"}, "Error: token does not match the pattern ^t."),
        ({"path": "a", "mode": "ghp_" + "a1B2" * 9}, "Error: mode is not allowed. Allowed: read, write, append."),
    ],
)
def test_the_message(arguments, message):
    assert check_call([FILE], "open_file", arguments) == message


def test_misspelt_names_get_the_nearest():
    assert 'Did you mean "path"?' in check_call([FILE], "open_file", {"pth": "a"})
    assert check_call([FILE], "open_fil", {}).endswith('Did you mean "open_file"?')


def test_a_russian_catalog_answers_in_russian(run, saved):
    file = saved([FILE | {"description": "Открывает файл."}])
    assert run("validate", file, "open_file", "{}")[:2] == (
        1,
        "Ошибка: не хватает обязательного параметра path (string).\n",
    )
    assert [run("validate", file, "open_file", arguments)[0] for arguments in ('{"path": "a"}', "{")] == [0, 2]


FAN_OUT = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)} | {"d40": {}}


@pytest.mark.parametrize(
    "schema",
    [
        {"properties": {"a": text(pattern="^(a+)+$")}},
        {"properties": {"a": text(pattern=r"^(?=a)(a+)+\1$")}},
        {"$ref": "#"},
        {"$ref": "#/$defs/d0", "$defs": FAN_OUT},
        {"$ref": "#/$defs/missing"},
    ],
)
@pytest.mark.slow
def test_a_schema_that_could_run_for_ever_gives_a_refusal(schema):
    assert check_call([tool(inputSchema=schema)], "get_order", {"a": "a" * 60 + "!"}).startswith("Error: ")


@given(broken_tools, json_values)
def test_any_call_to_any_tool_gets_an_answer(raw, arguments):
    for value in (arguments, sample_of(Tool(raw).schema, optional_too=True)):
        assert (check_call([raw], Tool(raw).name, value) or "Error").startswith(("Error", "Ошибка"))


def test_nested_renames_are_mapped_back_until_they_ship():
    def order(lines, count):
        return Tool(
            tool(properties={lines: {"type": "array", "items": {"type": "object", "properties": {count: number()}}}})
        )

    first, second, third = order("ls", "n"), order("ls", "count"), order("lines", "count")
    record = after_edit(after_edit({}, first, second), second, third)
    assert upstream_arguments({"lines": [{"count": 1, "n": "unchecked"}]}, record) == {"ls": [{"n": 1}]}
    assert (still_needed(record, third, first), still_needed(record, third, third)) == (record, {})
    assert after_edit(after_edit(record, third, second), second, first) == {}


@pytest.mark.parametrize("example", ['Example: {"a": NaN}', "get_order(a=1e999)", 'Example: {"a": "\\ud83d"}'])
def test_an_example_that_is_no_json_value_is_passed_over(example):
    assert hints("example-invalid", tool(description=example, properties={"a": {"multipleOf": 2, "enum": [2]}})) == []


def test_an_infinite_number_and_an_empty_key_are_refused_in_words():
    schema = {"type": "object", "properties": {"a": {"multipleOf": 2}}, "additionalProperties": False}
    assert "multiple of 2" in check_call([tool(inputSchema=schema)], "get_order", {"a": float("inf")})
    assert check_call([tool(inputSchema=schema)], "get_order", {"": 1}).startswith('Error: "" ')
