"""A server of the 2025 era, written by hand so that it can crash, forget its sessions and break the specification.

`python unreliable.py FOLDER` serves stdio, and `OnHttp` serves HTTP from a thread. Calls are noted in FOLDER/calls.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

NAMES = ("echo", "crash", "odd", "nulls", "fail", "garbled", "hang", "report")
TOOLS = [{"name": name, "inputSchema": {"type": "object"}} for name in NAMES]
TOOLS[-1]["execution"] = {"taskSupport": "required"}
ODD = {"content": [{"type": "video", "url": "shop://film"}], "total": 5}
NULLS = {"content": [], "isError": None}
ERROR = {"code": -32042, "message": "Sign in first", "data": {"elicitations": []}}
HELLO = {
    "protocolVersion": "2025-11-25",
    "capabilities": {"tools": {}, "prompts": {}, "completions": {}},
    "serverInfo": {"name": "unreliable", "version": "1"},
}


def text(words):
    return {"content": [{"type": "text", "text": words}]}


def note(folder, word):
    with (folder / "calls").open("a") as calls:
        print(word, file=calls)


def answer_to(request, folder):
    """Returns None where the server crashes."""
    method, params = request["method"], request.get("params", {})
    results = {
        "initialize": HELLO,
        "tools/list": {"tools": TOOLS},
        "prompts/list": {"prompts": []},
        "completion/complete": {"completion": {"values": [json.dumps(params.get("_meta"))]}},
        "tasks/result": text(f"Done: {params.get('taskId')}"),
    }
    if method == "tools/call":
        note(folder, params["name"])
        if params["name"] == "crash":
            return None
        results = {"echo": text(json.dumps(params.get("_meta"))), "odd": ODD, "nulls": NULLS, "garbled": "Done"}
        if "task" in params:
            results["report"] = {"task": {"taskId": "t1", "status": "working"}}
        method = params["name"]
    answer = {"result": results[method]} if method in results else {"error": ERROR}
    return {"jsonrpc": "2.0", "id": request["id"], **answer}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        owner = self.server.owner
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if owner.status:
            return self.reply(owner.status)
        if request["method"] == "initialize":
            owner.session = uuid.uuid4().hex
        elif self.headers.get("Mcp-Session-Id", "") != owner.session:
            error = {"code": -32000, "message": "No valid session"}
            return self.reply(owner.status_for_lost_session, {"jsonrpc": "2.0", "id": None, "error": error})
        if "id" not in request:
            return self.reply(202)
        if answer := answer_to(request, owner.folder):
            return self.reply(owner.status_for_errors if "error" in answer else 200, answer)
        return None

    def do_DELETE(self):
        self.server.owner.session = None
        self.reply(200)

    def reply(self, status, answer=None):
        body = json.dumps(answer).encode() if answer else b""
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Mcp-Session-Id", self.server.owner.session or "")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class OnHttp:
    def __init__(self, folder):
        self.folder, self.port, self.session = folder, 0, None
        self.status, self.status_for_lost_session, self.status_for_errors = None, 404, 200
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/mcp"

    def start(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.server.owner, self.port = self, self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


if __name__ == "__main__":
    FOLDER = Path(sys.argv[1])
    if (FOLDER / "broken").exists():
        sys.exit("Cannot start today")
    (FOLDER / "pid").write_text(str(os.getpid()))
    while (FOLDER / "held").exists():
        time.sleep(0.02)
    if "stubborn" in sys.argv:
        # It ignores SIGTERM and the end of its input, and has a process of its own that holds its output open.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        helper = subprocess.Popen(["sleep", "60"], stdin=subprocess.DEVNULL)
        with (FOLDER / "pids").open("a") as pids:
            print(os.getpid(), helper.pid, file=pids)
    for message in map(json.loads, sys.stdin):
        if message["method"] in ("notifications/cancelled", "tasks/cancel"):
            note(FOLDER, message["method"])
        if message["method"] == "tasks/result" and (FOLDER / "slow").exists():
            note(FOLDER, "tasks/result")
        elif "id" in message:
            answer = answer_to(message, FOLDER) or sys.exit(3)
            if message.get("params", {}).get("name") != "hang":
                print(json.dumps(answer), flush=True)
    if "stubborn" in sys.argv:
        (FOLDER / "closed").touch()
        helper.wait()
