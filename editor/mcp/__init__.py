"""Speaking MCP: pulling a server's tools, and standing in front of a server or in place of one."""
