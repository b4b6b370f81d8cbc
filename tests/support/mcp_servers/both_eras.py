"""A server that is slow to start, and that takes any message without a version in `_meta` for an old client's.

The TypeScript SDK 2 chooses its era in this way. With the argument `confused`, the server always lists in the old form.
"""

import json
import sys
import time

NEW_FIELDS = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}

is_old_client = "confused" in sys.argv
time.sleep(1.5)
for message in map(json.loads, sys.stdin):
    if "io.modelcontextprotocol/protocolVersion" not in message.get("params", {}).get("_meta", {}):
        is_old_client = True
    if message["method"] == "server/discover":
        result = {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}} | NEW_FIELDS
    elif message["method"] == "tools/list":
        result = {"tools": [{"name": "ping", "inputSchema": {"type": "object"}}]}
        if not is_old_client:
            result |= NEW_FIELDS
    else:
        continue
    print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)
