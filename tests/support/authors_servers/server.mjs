// A small server in the style of the official SDK, as its author would write it.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

const server = new McpServer({ name: "shop", version: "1" });

server.registerTool(
  "get_order",
  {
    description: "Gets an order.",
    inputSchema: { order_id: z.string() },
  },
  async ({ order_id }) => ({ content: [{ type: "text", text: order_id }] }),
);

server.registerTool(
  "list_orders",
  {
    description: "Lists orders.",
    inputSchema: { status: z.string() },
  },
  async ({ status }) => ({ content: [{ type: "text", text: status }] }),
);

await server.listen();
