import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from editor.core.errors import InputError
from editor.core.hints.findings import Hint, Span
from editor.core.jsondoc.codec import same
from editor.core.parsing import read_bytes, read_text
from tests.support.builders import tool
from tests.support.strategies import tools

ORDER = tool(description="Ищет заказ по номеру. Says “hi”, then stops.")
LINE = json.dumps(ORDER, ensure_ascii=False)
SCHEMA = '"inputSchema": {"type": "object", "properties": {}}'
WRITERS = {
    "python": repr,
    "commented": lambda raw: f"// a note\n[{json.dumps(raw, indent=1)},]",
    "fenced": lambda raw: f"Look [here]:\n```json\n{json.dumps(raw)}\n```\nThanks",
    "log": lambda raw: f'[info] {{"name": "pino"}} up\n12:00 <- {json.dumps({"tools": [raw]})} (3 ms)\n',
    "stream": lambda raw: (
        "event: message\n" + "".join(f"data: {line}\n" for line in json.dumps(raw, indent=0).split("\n"))
    ),
}


def raws(text):
    return [found.raw for found in read_text(text).toolset.tools]


@given(tools, st.sampled_from(list(WRITERS)))
def test_any_tool_reads_the_same_in_any_notation(raw, notation):
    assert same(raws(WRITERS[notation](raw)), [raw])


@pytest.mark.parametrize(
    ("text", "repair"),
    [
        (
            LINE.replace("по номеру", "по\n      номеру"),
            "Joined a string that was wrapped over several lines (line 1).",
        ),
        (LINE.replace('"name": "get_order"', "“name”: «get_order»"), "Read typographic quotes as plain ones (line 1)."),
        (f"{{“name”: “get_order”, “description”: “{ORDER['description']}”, {SCHEMA}}}", "typographic"),
        (LINE.replace('"name"', "name"), "Put quotes around a key (line 1)."),
        (json.dumps(LINE), "Took the JSON out of the string"),
        (f'[{{"type": "web_search"}}, {LINE}]', "built-in tool"),
        (f'{{"manifest_version": "0.3", "tools": [{LINE.replace(", " + SCHEMA, "")}]}}', "MCPB"),
    ],
)
def test_each_repair_is_reported(text, repair):
    reading = read_text(text)
    assert (raws(text), repair in reading.notices[0]) == ([ORDER], True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1251"])
def test_encodings(encoding):
    assert read_bytes(LINE.encode(encoding)).toolset.tools[0].raw == ORDER


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("Windows-1251", "Отменяет заказ и возвращает деньги покупателю."),
        ("KOI8-R", "Отменяет заказ и возвращает деньги покупателю."),
        ("Windows-1252", "Crée une commande à partir du panier."),
    ],
)
def test_a_legacy_encoding_is_named(name, description):
    reading = read_bytes(f'{{"name": "a", "description": "{description}", {SCHEMA}}}'.encode(name))
    assert reading.toolset.tools[0].description == description
    assert reading.notices == [f"The file is not UTF-8; read it as {name}."]


@pytest.mark.parametrize(
    "description",
    [
        "Читает файл, encoding: cp1251.",
        "Находит тег <meta charset='koi8-r'> на странице.",
        "Calls a \U0001f468\u200d\U0001f527",
        "Hides\u200ba word",
        "\u202eReads backwards",
        "注文",
    ],
)
def test_valid_utf8_is_never_read_as_something_else(description):
    reading = read_bytes(f'{{"name": "a", "description": "{description}", {SCHEMA}}}'.encode())
    assert (reading.toolset.tools[0].description, reading.notices) == (description, [])


def test_damaged_utf8_is_not_read_as_something_else():
    with pytest.raises(InputError, match=r"Line 1, column .* not valid UTF-8"):
        read_bytes(LINE.encode().replace("щ".encode(), b"\xd1"))


def test_yaml_keeps_words_and_dates_as_text_and_follows_aliases():
    (raw,) = raws("name: a\ninputSchema:\n  enum: [yes, no, 2027-01-04, 1.5, 007]\n  x: &b {y: 1}\n  z: {<<: *b}")
    assert raw["inputSchema"] == {"enum": ["yes", "no", "2027-01-04", 1.5, "007"], "x": {"y": 1}, "z": {"y": 1}}


def test_geminis_older_schema_becomes_json_schema():
    declared = {
        "name": "a",
        "parameters": {"type": "OBJECT", "properties": {"b": {"type": "STRING", "nullable": True}}},
    }
    (raw,) = raws(json.dumps({"functionDeclarations": [declared]}))
    assert raw["inputSchema"] == {"type": "object", "properties": {"b": {"type": ["string", "null"]}}}


def test_the_pages_of_one_list_add_up():
    pages = [{"result": {"tools": [tool("a")], "nextCursor": ""}}, {"result": {"tools": [tool("b")]}}]
    assert raws("\n".join(map(json.dumps, pages))) == [tool("a"), tool("b")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{LINE}\n{LINE[:70]}", "Line 2, .*no closing quote"),
        ('{"name": "a,\n "description": "b"}', "Line 1, column 10: .*no closing quote"),
        ('{"name": "a"\n "description": "b"}', "Line 2, column 2: Expected a comma"),
        ('{"name": "a", "inputSchema": {}},\n "description": "b"}', "Line 2, column 2: .*outside any object"),
        (f'{{"tools": [{LINE}]}}\n{{"tools": []}}', "Line 2, column 1: A second"),
        ("{'name': 'a', 'description': open('x').read()}", "column 30: .*never run"),
        ("name: a\nname: b", "Line 2, column 1: .*twice"),
        ("name: !!python/object/apply:os.getcwd []", "tag"),
        pytest.param(
            "name: a\nx0: &x0 [1]\n" + "".join(f"x{n + 1}: &x{n + 1} [*x{n}, *x{n}]\n" for n in range(40)),
            "Aliases expand",
            marks=pytest.mark.slow,
        ),
        ("openapi: 3.1.0\ninfo: {title: Shop}", "OpenAPI document has no operations"),
        ('{"mcpServers": {"shop": {"command": "shop"}}}', "client's configuration.*tools/list"),
        ("Dear team, see below.", "No tools found"),
    ],
)
def test_what_cannot_be_read_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        yaml.safe_dump({"tools": [ORDER]}, allow_unicode=True),
        repr([ORDER]),
        json.dumps(
            [{"type": "function", "function": {"name": "a", "description": ORDER["description"]}}], ensure_ascii=False
        ),
        WRITERS["fenced"](ORDER).encode().decode("unicode-escape"),
    ],
)
def test_a_hint_is_placed_in_the_text_as_it_was_given(text):
    start, end = read_text(text).places[0].span_of(Hint("/description", None, (Span("/description", 5, 10),)))
    assert text[start:end] == "заказ"


def test_a_key_beside_function_does_not_replace_the_one_inside():
    reading = read_text(
        '{"type": "function", "description": "Outer", "function": {"name": "a", "description": "Inner"}}'
    )
    assert (reading.toolset.tools[0].description, "beside `function`" in reading.notices[-1]) == ("Inner", True)


@pytest.mark.slow
def test_text_that_is_all_false_starts_is_refused():
    with pytest.raises(InputError, match="Too much of this text is not JSON"):
        read_text("log " + "[«a" * 20_000)
