"""Starting the test servers, and talking to one with the official client."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.support.server import COMMAND

OLD_AND_BROKEN = [sys.executable, str(Path(__file__).with_name("old_and_broken.py"))]
SESAME = "Authorization: Bearer sesame"


def upstream(folder, tools):
    (folder / "tools.json").write_text(json.dumps(tools))
    return [sys.executable, str(Path(__file__).with_name("upstream.py")), str(folder)]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def upstream_on_http(folder, tools, url=""):
    """With `url`, it starts again where an earlier server was."""
    with socket.create_server(("127.0.0.1", urlsplit(url).port or 0)) as free:
        port = free.getsockname()[1]

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    process = subprocess.Popen([*upstream(folder, tools), str(port)])
    try:
        eventually(listens)
        yield f"http://127.0.0.1:{port}/mcp"
    finally:
        process.kill()
        process.wait()


def through(*arguments, log, mode="auto", **options):
    """A client of one of our commands; `log` is an open file for its stderr."""
    command = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], *map(str, arguments)])
    return Client(stdio_client(command, log), mode=mode, **options)
