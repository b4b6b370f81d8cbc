import json

import pytest

from tests.support.builders import text, tool
from tests.support.source import with_edits

SERVER = """\
from mcp.types import Tool

ORDER_ID = {"type": "string", "description": "An id."}

TOOLS = [
    Tool(
        name="get_order",
        description="Gets an order.",
        inputSchema={"type": "object", "properties": {"order_id": ORDER_ID}},
    ),
    Tool(
        name="cancel_order",
        description="Cancels an order.",
        inputSchema={"type": "object", "properties": {"order_id": ORDER_ID}},
    ),
]
"""
TOOLS = [
    tool("get_order", "Gets an order.", {"order_id": text("An id.")}),
    tool("cancel_order", "Cancels an order.", {"order_id": text("An id.")}),
]
ORDER_ID = "/inputSchema/properties/order_id"
REWORDED = with_edits(TOOLS, {"get_order/description": "Gets one order."})


@pytest.fixture
def server(tmp_path):
    (tmp_path / "server.py").write_text(SERVER)
    return tmp_path / "server.py"


@pytest.fixture
def apply(run, saved, server):
    def apply(new, *options, old=TOOLS):
        return run("apply", saved(old, "old.json"), saved(new, "new.json"), "--source", server.parent, *options)

    return apply


def left_by(apply, new, **keywords):
    status, out, _ = apply(new, "--format", "json", "--write", **keywords)
    assert status == 1
    return {each["tool"] + each["pointer"]: each["reason"] for each in json.loads(out)["left"]}


def test_without_write_it_only_prints_the_patch(apply, server):
    status, out, _ = apply(REWORDED)
    assert status == 0
    assert '-        description="Gets an order.",\n+        description="Gets one order.",\n' in out
    assert server.read_text() == SERVER


def test_a_second_run_changes_nothing(apply, server):
    for _ in range(2):
        status, out, _ = apply(REWORDED, "--write", "--format", "json")
        applied = [{"tool": "get_order", "pointer": "/description", "file": "server.py", "line": 8}]
        assert (status, json.loads(out)) == (0, {"applied": applied, "left": []})
        assert server.read_text() == SERVER.replace("Gets an", "Gets one")


def test_a_shared_declaration_changes_only_if_all_its_users_do(apply, server):
    one = {f"get_order{ORDER_ID}/description": "The order's number."}
    assert "shared with `cancel_order`" in left_by(apply, with_edits(TOOLS, one))[f"get_order{ORDER_ID}/description"]
    other = {f"cancel_order{ORDER_ID}/description": "Its number."}
    assert len(left_by(apply, with_edits(TOOLS, one | other))) == 2
    assert server.read_text() == SERVER
    apply(with_edits(TOOLS, dict.fromkeys(one | other, "Its number.")), "--write")
    assert server.read_text() == SERVER.replace("An id.", "Its number.")


def test_what_is_left_is_listed_with_its_line_and_reason(apply):
    status, _, err = apply(with_edits(TOOLS, {"cancel_order/inputSchema/required": ["order_id"]}))
    assert status == 1
    assert "server.py:14: left cancel_order /inputSchema/required: Only descriptions" in err


def test_a_renamed_tool_keeps_its_name_and_gets_its_wording(apply, server):
    tools = with_edits(REWORDED, {"get_order/name": "read_order"})
    manifest = {"tools": tools, "_meta": {"toolbrief/server": {"renamed": {"read_order": {"tool": "get_order"}}}}}
    assert list(left_by(apply, manifest)) == ["get_order/name"]
    assert server.read_text() == SERVER.replace("Gets an", "Gets one")


def test_new_and_removed_tools_are_left(apply, server):
    left = left_by(apply, [TOOLS[0], tool("list_carriers", "Lists who ships parcels.")])
    assert list(left) == ["cancel_order", "list_carriers"]
    assert server.read_text() == SERVER


def test_text_that_the_author_has_since_changed_in_the_code_is_kept(apply, server):
    server.write_text(mine := SERVER.replace("Gets an order.", "Fetches an order."))
    assert list(left_by(apply, REWORDED)) == ["get_order/description"]
    assert server.read_text() == mine
