"""Fuzzes the readers of users' text: `make fuzz ARGS="catalog -max_total_time=300"`.

A reader may accept its input or raise InputError. Anything else is a find: keep it as a test of that reader.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris
import yaml

with atheris.instrument_imports(include=["editor"]):
    from editor.core.errors import InputError
    from editor.core.form.tool_form import ToolForm
    from editor.core.jsondoc.codec import compact, parse_json, same
    from editor.core.jsondoc.edits import edited
    from editor.core.jsondoc.values import strings_in
    from editor.core.lint.config import read_config
    from editor.core.lint.engine import check_catalog
    from editor.core.lint.registry import all_rules
    from editor.core.parsing import read_bytes
    from editor.core.parsing.encodings import decode
    from editor.core.trials.requests import as_csv, as_json, read_requests
    from tests.support.builders import number, text, tool, toolset

    all_rules()

PROPERTIES = {
    "a": text("x", enum=["b"]),
    "n": number(default=1.5, multipleOf=2),
    "list": {"type": "array", "items": {"type": "array", "items": text()}},
    "maybe": {"anyOf": [{"type": "object", "properties": {"b": text()}, "required": ["b"]}, {"type": "null"}]},
    "again": {"$ref": "#/properties/maybe"},
}
TOOL = tool(description="Ищет 'заказ'.\nOne of a, b.", properties=PROPERTIES)
LISTED = json.dumps({"result": {"tools": [TOOL], "nextCursor": "a"}})


def accepted(read, *arguments):
    """Only the first reading may refuse. What was accepted must then be usable, and read back the same."""
    try:
        return read(*arguments)
    except InputError:
        return None


def assert_can_be_stored(raw):
    assert same(parse_json(compact(raw).encode().decode()), raw)


def catalog(data):
    if reading := accepted(read_bytes, data):
        for each, place in zip(reading.toolset.tools, reading.places, strict=True):
            assert_can_be_stored(each.raw)
            for at, _ in strings_in(each.raw):
                place.node(at)[0].span_in_string(0, 0)


def requests(data):
    if read := accepted(lambda: read_requests(decode(data).text, {"get_order"})):
        for written in (as_json(read), as_csv(read)):
            assert read_requests(written.encode().decode(), {"get_order"}) == read


def config(data):
    accepted(lambda: read_config(decode(data).text))


def prose(data):
    words = data.decode(errors="ignore")
    raw = tool(description=words, properties=PROPERTIES | {"s": text(words), "count": number(words)})
    for finding in check_catalog(toolset(raw, TOOL | {"name": "find_order"}))[0]:
        finding.hint.message.text().encode()
        for fix in finding.hint.fixes:
            assert_can_be_stored(edited(raw, fix.edits))


def form(data):
    blank = ToolForm(TOOL)
    typed = dict(line.partition("=")[::2] for line in data.decode(errors="ignore").split("\x1f"))
    assert_can_be_stored(blank.read(blank.fields | typed).raw)


SEEDS = {
    catalog: [
        LISTED,
        f"event: message\ndata: {LISTED}\n",
        f"[INFO] <-- {LISTED} // done",
        f"Here:\n```json\n{json.dumps([{'type': 'function', 'function': TOOL}], indent=1)}\n```",
        repr([TOOL]),
        json.dumps(LISTED),
        yaml.dump({"tools": [TOOL, TOOL]}, allow_unicode=True) + "x: {<<: *id001, y: !!str 1}",
        'Tool(name=r\'a\', description=(\'b\' """c"""), input_schema={“a”: «\\u00e9», b: [1e3,], /* c */}, meta=None)',
        '{"toolConfig": {"tools": [{"toolSpec": {"name": "a", "inputSchema": {"json": {}}}}]}}',
        '[{"functionDeclarations": [{"name": "a", "parameters": {"type": "OBJECT", "nullable": true}}]}]',
    ],
    requests: [
        '[{"request": "a", "expect": "get_order", "arguments": {"a": 1}}]',
        "- request: a\n  expect: null\n",
        'request;expect;arguments\r\n"\'=a;b";get_order;{}\r\n',
    ],
    config: ['clients = ["openai"]\n[rules]\nmissing-return = "off"\n[[dismiss]]\ntool = "a"\nrule = "hidden-text"\n'],
    prose: [
        *(rule.help[:600] for rule in all_rules().values()),
        'Example: {"n": 1e9, "a": "\\u00e9"} or get_order(n=1)',
    ],
    form: [f"{name}={text}\x1f" for name in ToolForm(TOOL).fields for text in ("string", "on", "1, 2", "{}", "")],
}

if __name__ == "__main__":
    target = next(each for each in SEEDS if each.__name__ == sys.argv[1])

    with tempfile.TemporaryDirectory() as corpus:
        for place, seed in enumerate(SEEDS[target]):
            Path(corpus, str(place)).write_text(seed, "utf-8")
        atheris.Setup([sys.argv[0], corpus, "-timeout=10", "-rss_limit_mb=1024", *sys.argv[2:]], target)
        atheris.Fuzz()
