// As much of an MCP SDK and of zod as server.mjs needs to list its tools, so that the tests download nothing.
import { createInterface } from "node:readline";

const schema = (json) => ({ json, describe: (description) => schema({ ...json, description }) });

export const z = {
  string: () => schema({ type: "string" }),
  enum: (values) => schema({ type: "string", enum: values }),
};

export class McpServer {
  tools = [];

  constructor(serverInfo) {
    this.serverInfo = serverInfo;
  }

  registerTool(name, { inputSchema, ...rest }) {
    const properties = Object.fromEntries(Object.entries(inputSchema).map(([key, value]) => [key, value.json]));
    this.tools.push({ name, ...rest, inputSchema: { type: "object", properties, required: Object.keys(properties) } });
  }

  async listen() {
    const results = {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: this.serverInfo },
      "tools/list": { tools: this.tools },
    };
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method } = JSON.parse(line);
      const answer = method in results ? { result: results[method] } : { error: { code: -32601, message: method } };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
    }
  }
}
