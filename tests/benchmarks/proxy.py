"""The time that the proxy adds to a call, beside a direct connection to the same server."""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters

from tests.support.builders import number, text, tool
from tests.support.mcp_servers.running import through, upstream

CALLS = 500
TOOL = tool(
    properties={"code": text(pattern="^[A-Z]-\\d+$"), "limit": number(maximum=50), "sort": text(enum=["new", "old"])}
)


async def main(folder):
    command, catalog = upstream(folder, [TOOL]), folder / "catalog.json"
    catalog.write_text(json.dumps([TOOL]))
    direct = Client(StdioServerParameters(command=command[0], args=command[1:]))
    async with direct, through("proxy", catalog, "--", *command, log=sys.stderr) as proxied:
        times = {"direct": [], "proxied": []}
        for _ in range(CALLS):
            for name, client in (("direct", direct), ("proxied", proxied)):
                start = time.perf_counter()
                assert not (await client.call_tool("get_order", {"code": "A-1", "limit": 5, "sort": "new"})).is_error
                times[name].append((time.perf_counter() - start) * 1000)
    plain, behind = map(statistics.median, times.values())
    print(f"Median of {CALLS} calls: direct {plain:.2f} ms, proxied {behind:.2f} ms, added {behind - plain:.2f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        anyio.run(main, Path(scratch))
