"""A scripted stand-in for the providers' three APIs.

In a trial, the request's text names the script. A question, which comes without tools, is answered by `answer`.
"""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.provider_replies import REPLIES

KEY = "sk-test-" + "a1b2" * 6
CALLS = {
    "call": ['{"n": 1}'],
    "none": [],
    "several": ['{"n": 1}', "{}"],
    "mistyped": ['{"n": "x"}'],
    "malformed": ['{"n'],
    "cut": [],
    "cut call": ['{"n'],
    "refused": [],
    "filtered": [],
    "overflowed": [],
}
DELAYS = {"slow": 2, "steady": 0.3, "hang": 600}
NO_SUGGESTIONS = '{"pairs": [], "edits": [], "requests": []}'
SMALL_CONTEXT = 512


def chosen_tool(tools, script):
    """The first tool. A request that begins with "about" gets the first whose description holds it, if there is one."""
    functions = [tool.get("function", tool) for tool in tools]
    fitting = [each for each in functions if script.startswith("about ") and script in each.get("description", "")]
    return (fitting or functions)[0]["name"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_again = body in self.server.bodies
        self.server.bodies.append(body)
        self.server.headers.append(self.headers)
        script = (body.get("messages") or body["input"])[0]["content"]
        if "tools" in body:
            name = chosen_tool(body["tools"], script)
            text, calls = "Hello", [(name, arguments) for arguments in CALLS.get(script, CALLS["call"])]
        else:
            script = text = self.server.answer(script)
            calls = []
        self.server.closing.wait(DELAYS.get(script, 0))
        if script.isdecimal() and not (script == "429" and is_again):
            error = {"type": "invalid_request_error", "message": f"Not with {KEY}"}
            self.send(int(script), {"type": "error", "error": error}, script)
            return
        tokens = SMALL_CONTEXT if script == "small context" else len(json.dumps(body)) // 3
        self.send(200, REPLIES[self.path.rpartition("/")[2]](script, text, calls, tokens), script)

    def send(self, status, document, script):
        data = json.dumps(document).encode()
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("retry-after-ms", "1000" if script == "503" else "10")
            self.end_headers()
            while script == "trickle" and not self.server.closing.wait(0.05):
                self.wfile.write(b" ")
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def provider(answer=NO_SUGGESTIONS, headers=None):
    """Gives the environment that points both SDKs at it, and the list of the bodies that it receives.

    `answer` is the text that every question gets, or a function from the question to that text. A text that names a
    script, such as "refused", "hang" or "400", plays it. Each request's headers are added to the list `headers`.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.closing = [], threading.Event()
        server.headers = [] if headers is None else headers
        server.answer = answer if callable(answer) else lambda _: answer
        url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield (
                {"OPENAI_BASE_URL": url, "ANTHROPIC_BASE_URL": url, "OPENAI_API_KEY": KEY, "ANTHROPIC_API_KEY": KEY},
                server.bodies,
            )
        finally:
            server.closing.set()
            server.shutdown()
