"""`toolbrief proxy` as a process, with a client that is written by hand."""

import json
import subprocess
import threading
from contextlib import contextmanager

from tests.support.mcp_servers import unreliable
from tests.support.mcp_servers.running import eventually
from tests.support.server import COMMAND


class RawClient:
    """Speaks the 2025 protocol by hand, and so sees exactly what the proxy sends."""

    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "raw", "version": "1"}}
        self.ask("initialize", **hello)
        self.write(method="notifications/initialized")

    def write(self, **message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)

    def read(self):
        return json.loads(self.process.stdout.readline())

    def ask(self, method, **params):
        self.write(id=0, method=method, params=params)
        return self.read()

    def call(self, name, **params):
        return self.ask("tools/call", name=name, **params)

    def text(self, name, **params):
        result = self.call(name, **params)["result"]
        words = result["content"][0]["text"]
        assert result.get("isError", False) == words.startswith(("Error: ", "Ошибка: "))
        return words

    def log(self):
        return (self.folder / "stderr").read_text()

    def calls_that_ran(self):
        calls = self.folder / "calls"
        return calls.read_text().split() if calls.exists() else []

    def wait_until_ran(self, name):
        eventually(lambda: name in self.calls_that_ran())


@contextmanager
def proxy(folder, *source, tools=unreliable.TOOLS, status=0):
    (folder / "catalog.json").write_text(json.dumps(tools))
    command = [*COMMAND, "proxy", folder / "catalog.json", *source]
    with (
        (folder / "stderr").open("w") as log,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        watchdog = threading.Timer(60, process.terminate)  # A call that gets no answer fails the test, not the run.
        watchdog.start()
        try:
            yield RawClient(process, folder)
        finally:
            watchdog.cancel()
        process.stdin.close()
        assert process.wait(20) == status
