"""A server written for version 1 of the Python SDK. Its arguments are the transport and, for HTTP, a port."""

import sys

from mcp.server.fastmcp import FastMCP

transport, *port = sys.argv[1:]
server = FastMCP("old", host="127.0.0.1", port=int(port[0]) if port else 0)


@server.tool()
def ping() -> str:
    """Answers pong."""
    return "pong"


server.run(transport)
