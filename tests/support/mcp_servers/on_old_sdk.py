"""A server written for version 1 of the Python SDK. Its arguments are the transport and, for HTTP, a port."""

import os
import sys

import anyio
from mcp.server.fastmcp import Context, FastMCP

transport, *port = sys.argv[1:]
server = FastMCP("old", host="127.0.0.1", port=int(port[0]) if port else 0)


@server.tool()
def ping() -> str:
    """Answers pong."""
    return "pong"


@server.tool()
def crash() -> None:
    os._exit(3)


@server.tool()
async def wait(ctx: Context) -> None:
    await ctx.report_progress(1, 2)
    await anyio.sleep(60)


server.run(transport)
