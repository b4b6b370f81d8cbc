"""A real `toolbrief serve` process."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# .ci/installs points this at an installed copy.
COMMAND = (
    [os.environ["TOOLBRIEF_COMMAND"]]
    if "TOOLBRIEF_COMMAND" in os.environ
    else [sys.executable, str(ROOT / "manage.py")]
)


class Server:
    def __init__(self, folder, **environment):
        self.folder, self.port = Path(folder), 0
        self.environment = os.environ | {"TOOLBRIEF_DATA": str(self.folder / "data"), **environment}
        self.log = self.folder / "server.log"

    def start(self):
        with self.log.open("w") as log:
            arguments = [*COMMAND, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(arguments, cwd=self.folder, env=self.environment, stderr=log)
        deadline = time.monotonic() + 60
        while "Press Ctrl+C" not in (said := self.log.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.02)
        self.url, self.port = re.search(r"running at (http://127.0.0.1:(\d+))", said).groups()
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
