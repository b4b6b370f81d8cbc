"""An output schema that is an array reaches the clients of 2026, and does not break the older ones."""

import json

import anyio
import pytest

from editor.core.formats import mcp
from tests.support.builders import number, tool, toolset
from tests.support.mcp_servers.running import through
from tests.support.server import COMMAND

pytestmark = pytest.mark.slow
ORDERS = {"type": "array", "items": {"type": "object", "properties": {"total": number()}}, "minItems": 1}
TOTALS = {"type": "array", "items": number()}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_through_a_proxy_in_front_of_a_rehearsal(tmp_path, mode):
    manifest = tmp_path / "shop.json"
    manifest.write_text(mcp.export(toolset(tool("orders", outputSchema=ORDERS))).text)

    async def use(log):
        async with through("proxy", manifest, "--", *COMMAND, "rehearse", manifest, log=log, mode=mode) as client:
            return (await client.list_tools()).tools[0], await client.call_tool("orders", {})

    with (tmp_path / "stderr").open("w") as log:
        listed, result = anyio.run(use, log)
    assert (result.is_error, result.content[0].text[:10]) == (False, "Rehearsal:")
    if mode == "legacy":
        assert (listed.output_schema, result.structured_content) == (None, None)
    else:
        assert (listed.output_schema, result.structured_content[0]["_rehearsal"][:10]) == (ORDERS, "Rehearsal:")


def test_a_rehearsed_list_of_numbers_begins_with_the_warning(tmp_path):
    (tmp_path / "shop.json").write_text(json.dumps([tool("totals", outputSchema=TOTALS)]))

    async def use(log):
        async with through("rehearse", tmp_path / "shop.json", log=log) as client:
            return (await client.list_tools()).tools[0], await client.call_tool("totals", {})

    with (tmp_path / "stderr").open("w") as log:
        listed, result = anyio.run(use, log)
    assert (listed.output_schema["items"], result.structured_content[0][:10]) == (number(), "Rehearsal:")
