"""A small server on the official SDK, as its author would write it."""

from mcp.server import MCPServer

server = MCPServer("shop")


@server.tool()
def get_order(order_id: str) -> str:
    """Gets an order."""
    return order_id


@server.tool()
def list_orders(status: str) -> str:
    """Lists orders."""
    return status


server.run()
