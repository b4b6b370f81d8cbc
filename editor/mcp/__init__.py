"""Everything that speaks MCP. Start at pulling.py, proxy.py or rehearsal.py: there is one for each command.

Reaching a server: upstream.py, child.py, remote.py, handshake.py, variables.py.
Serving a catalog: catalog_server.py, catalog_sources.py, watching.py.
Forwarding calls, for the proxy alone: link.py, passing.py, failures.py, drift.py.
"""
