"""A real `toolbrief serve` process."""

import os
import re
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing
from pathlib import Path

import psycopg

ROOT = Path(__file__).resolve().parents[2]
# .ci/installs points this at an installed copy.
COMMAND = (
    [os.environ["TOOLBRIEF_COMMAND"]]
    if "TOOLBRIEF_COMMAND" in os.environ
    else [sys.executable, str(ROOT / "manage.py")]
)


def fresh_database():
    """An empty PostgreSQL database beside TEST_DATABASE_URL, if that is set; otherwise "", which means SQLite."""
    if not (url := os.environ.get("TEST_DATABASE_URL")):
        return ""
    name = f"toolbrief_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class Server:
    def __init__(self, folder, arguments=(), **environment):
        self.arguments = arguments
        self.folder, self.port = Path(folder), 0
        self.folder.mkdir(exist_ok=True)
        database = environment.pop("DATABASE_URL") if "DATABASE_URL" in environment else fresh_database()
        self.environment = os.environ | {
            "TOOLBRIEF_DATA": str(self.folder / "data"),
            "DATABASE_URL": database,
            **environment,
        }
        self.log = self.folder / "server.log"

    def start(self):
        return self.launch().wait_until_ready()

    def launch(self):
        with self.log.open("w") as log:
            arguments = [*COMMAND, "serve", "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(arguments, cwd=self.folder, env=self.environment, stderr=log)
        return self

    def is_running(self):
        return self.process.poll() is None

    def wait_until_ready(self):
        deadline = time.monotonic() + 60
        while "Press Ctrl+C" not in (output := self.log.read_text()):
            assert self.is_running() and time.monotonic() < deadline, output
            time.sleep(0.02)
        self.url, self.port = re.search(r"running at (http://127.0.0.1:(\d+))", output).groups()
        return self

    def command(self, *arguments):
        return subprocess.run([*COMMAND, *map(str, arguments)], env=self.environment, capture_output=True, text=True)

    @property
    def tools_url(self):
        """Where a server that was started with a command shows that command's tools."""
        return re.search(r"tools are at (\S+)", self.log.read_text())[1]

    @property
    def setup_link(self):
        return re.search(r"one-time link: (\S+)", self.log.read_text())[1]

    def stop(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


def connect(server):
    """A connection of the test's own to a server's database, which commits each statement."""
    if url := server.environment["DATABASE_URL"]:
        return psycopg.connect(url, autocommit=True)
    return closing(sqlite3.connect(server.folder / "data" / "toolbrief.sqlite3", isolation_level=None))
