"""A stand-in for servers that do not survive an unknown method. Its argument says how it goes."""

import json
import sys
import traceback

RESULTS = {
    "initialize": {
        "protocolVersion": "2024-11-05",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "old", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "ping", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": "pong"}]},
}

for request in map(json.loads, sys.stdin):
    if "id" not in request:
        continue
    try:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": RESULTS[request["method"]]}), flush=True)
    except KeyError:
        if sys.argv[1] == "lingering":  # As version 1.6 of the Python SDK does.
            sys.stdin.readline()
        if sys.argv[1] != "silently":
            traceback.print_exc()
        sys.exit(1)
