"""Everything that speaks MCP: pulling an upstream server's tools, the proxy, and the rehearsal server."""
