"""A scripted stand-in for both providers' APIs. The request's text says how to answer."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-" + "a1b2" * 6
CALLS = {
    "call": ['{"n": 1}'],
    "none": [],
    "several": ['{"n": 1}', "{}"],
    "mistyped": ['{"n": "x"}'],
    "malformed": ['{"n'],
}


def reply(path, name, calls):
    if path.endswith("/chat/completions"):
        listed = [{"id": "c", "type": "function", "function": {"name": name, "arguments": text}} for text in calls]
        message = {"role": "assistant", "content": None if calls else "Hello", "tool_calls": listed or None}
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
        return {"id": "r", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}
    blocks = [
        {"type": "tool_use", "id": "c", "name": name, "input": json.loads(t) if t.endswith("}") else t} for t in calls
    ]
    content, usage = [{"type": "text", "text": "Hello"}, *blocks], {"input_tokens": 1, "output_tokens": 1}
    stop = "tool_use" if calls else "end_turn"
    return {
        "id": "r",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": content,
        "stop_reason": stop,
        "usage": usage,
    }


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script, first = body["messages"][0]["content"], body["tools"][0]
        is_again = body in self.server.bodies
        self.server.bodies.append(body)
        time.sleep({"slow": 2, "steady": 0.3}.get(script, 0))
        status = int(script) if script.isdecimal() and not (script == "429" and is_again) else 200
        answer = reply(self.path, first.get("function", first)["name"], CALLS.get(script, CALLS["call"]))
        error = {"type": "error", "error": {"type": "invalid_request_error", "message": f"Not with {KEY}"}}
        data = json.dumps(answer if status == 200 else error).encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in (
                ("Content-Type", "application/json"),
                ("Content-Length", len(data)),
                ("retry-after-ms", 10),
            ):
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def provider():
    """Gives the environment that points both SDKs at it, and the list of the bodies that it receives."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield (
                {"OPENAI_BASE_URL": url, "ANTHROPIC_BASE_URL": url, "OPENAI_API_KEY": KEY, "ANTHROPIC_API_KEY": KEY},
                server.bodies,
            )
        finally:
            server.shutdown()
