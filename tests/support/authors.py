"""Toolbrief as an author starts it: in the folder of their own server."""

import json
import shutil
import sys
from pathlib import Path

from tests.support.server import Server

SERVERS = Path(__file__).with_name("authors_servers")
COMMANDS = {"server.py": [sys.executable, "server.py"], "server.mjs": ["node", "server.mjs"]}


def started_on(folder, file, options=("--source", "."), **environment):
    """Copies the server in `file` into `folder`, and gives a Toolbrief to start on it."""
    shutil.copy(SERVERS / file, folder)
    for name, entry in (("zod", "."), ("@modelcontextprotocol/sdk", "./server/mcp.js")):
        package = folder / "node_modules" / name
        package.mkdir(parents=True)
        (package / "package.json").write_text(json.dumps({"exports": {entry: "./sdk.mjs"}}))
        shutil.copy(SERVERS / "sdk.mjs", package)
    return Server(folder, [*options, "--no-browser", "--", *COMMANDS[file]], **environment)


def edit_file(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
