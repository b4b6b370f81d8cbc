import json

import pytest

from editor.core.errors import InputError
from editor.core.hints.return_line import insert_return_line, return_line
from editor.core.jsondoc.edits import edited
from editor.core.parsing.sample_results import shape_of_sample
from editor.core.tool import Tool
from tests.support.builders import hints, tool

ORDERS = [{"id": 7, "status": "paid"}, {"id": 8, "status": "new", "total": 3.5}]
TOOL = Tool(tool("list_orders", "List orders."))


def blocks(*texts):
    return {"content": [{"type": "text", "text": text} for text in texts], "isError": False}


def line(sample):
    """The line for a sample, which must clear the hint in both languages."""
    shape = shape_of_sample(sample if isinstance(sample, str) else json.dumps(sample))
    for each in (TOOL, Tool(tool("list_orders", "Выводит заказы."))):
        if written := return_line(each, shape):
            assert not hints("missing-return", edited(each.raw, insert_return_line(each, written).edits)), written
    return return_line(TOOL, shape)


@pytest.mark.parametrize(
    "sample",
    [
        ORDERS,
        repr(ORDERS),
        f"```json\n{json.dumps(ORDERS)}\n```",
        "\n".join(map(json.dumps, ORDERS)),
        blocks(json.dumps(ORDERS)),
        blocks(*map(json.dumps, ORDERS)),
        blocks("Two orders") | {"structuredContent": {"result": ORDERS}},
        {"structuredContent": {"result": json.dumps(ORDERS)}},
        {"jsonrpc": "2.0", "id": 1, "result": blocks(json.dumps({"orders": ORDERS}))},
        "event: message\ndata: " + json.dumps({"jsonrpc": "2.0", "id": 1, "result": blocks(json.dumps(ORDERS))}),
        f"CallToolResult(meta=None, content=[TextContent(type='text', text={json.dumps(ORDERS)!r})], isError=False)",
        "id: 7\nstatus: paid\n\nid: 8\nstatus: new\ntotal: 3.5",
    ],
)
def test_every_wrapping_gives_the_same_line(sample):
    assert line(sample) == "Returns a list of orders, each with its id, status and total."


@pytest.mark.parametrize(
    ("sample", "result"),
    [
        ("True", "true or false"),
        ("42", "a single number"),
        ("https://shop.example/a", "a URL"),
        ("<html><p>Hi", "text in HTML"),
        ('["a", "b"]', "a list of strings"),
        ("[1, 2]", "a list of numbers"),
        ({"content": [{"type": "image", "data": "AA=="}]}, "an image"),
        ({"content": [{"type": "audio", "data": "AA=="}]}, "an audio clip"),
        ("id,total\n7,3.5", "a table as text, each row with its id and total"),
        ("| Pier | Ship |\n|---|---|\n| 4 | Ada |", "a table as text, each row with its Pier and Ship"),
        ("{'id': 7, 'due': datetime.date(2026, 1, 2), 'sum': Decimal('3.5')}", "the fields id, due and sum"),
        ({"orders": [], "next_cursor": None}, "the fields orders and next_cursor"),
    ],
)
def test_other_results(sample, result):
    assert line(sample) == f"Returns {result}."


@pytest.mark.parametrize(
    "keys",
    [
        ["ann@shop.example"],
        ["1042"],
        ["cus_9f3k2"],
        ["SKU-17"],
        ["2026-01-02"],
        ["notes.txt"],
        ["Ann Lee"],
        ["ann", "bo"],
    ],
)
def test_keys_that_are_data_are_left_out(keys):
    entries = {key: {"city": "Oslo"} for key in keys}
    assert line(entries) == "Returns an object of entries by key, each with its city."
    assert line({"id": 1, "seen": entries}) == "Returns the fields id and seen (city)."


@pytest.mark.parametrize(
    "sample", ["Sent to Ann.", "[INFO] Sent", "3 orders", "Ann: hello\nBo: hi", "Ann,Oslo\nBo,Rome", "[]", "{}", "null"]
)
def test_a_sample_without_field_names_gives_no_line(sample):
    assert line(sample) is None


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        (" ", "Paste what"),
        ('{"id": 7,\n "status" "paid"}', "Line 2"),
        ('[{"id": 7}', "ends before"),
        ("[" * 500, "nested deeper"),
        pytest.param("x" * 100_001, "longer than", id="long"),
        (blocks("No such shop") | {"isError": True}, "failed"),
        ({"jsonrpc": "2.0", "id": 1, "error": {"code": 1}}, "failed"),
        ({"jsonrpc": "2.0", "id": 1, "method": "tools/call"}, "request"),
    ],
)
def test_a_bad_sample_is_explained(sample, cause):
    with pytest.raises(InputError, match=cause):
        line(sample)
