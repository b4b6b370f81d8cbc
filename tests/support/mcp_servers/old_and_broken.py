"""A server of the 2025 era, written by hand so that it can list what the SDK would not."""

import json
import sys

PAGES = {
    None: {"tools": [{"name": "ping", "x-own": 1, "inputSchema": {"type": "object"}}], "nextCursor": ""},
    "": {"tools": [{"name": "no_schema", "annotations": {"own": True}}]},
}
HELLO = {"protocolVersion": "2025-03-26", "capabilities": {"tools": {}}, "serverInfo": {"name": "old", "version": "1"}}

print("Starting up…", flush=True)
for request in map(json.loads, sys.stdin):
    answer = {"error": {"code": -32601, "message": "No such method"}}
    if request["method"] == "initialize":
        answer = {"result": HELLO | {"instructions": "Old ways."}}
    elif request["method"] == "tools/list":
        answer = {"result": PAGES[request.get("params", {}).get("cursor")]}
    elif request["method"] == "tools/call":
        answer = {"result": {"content": [{"type": "text", "text": "pong"}]}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
