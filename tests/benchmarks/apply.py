"""`apply` as a whole process, on the real servers of ../shared/servers, with an edit to every description.

The first run installs the servers into the temporary folder.
"""

import json
import runpy
import shlex
import statistics
import subprocess
import sys

from tests.benchmarks.measuring import whole_process
from tests.corpus.shared import SHARED
from tests.support.server import COMMAND

ROUND_TRIP = SHARED / "servers" / "round_trip.py"

if __name__ == "__main__":
    # This prints how many edits land, and leaves each server's two catalogs behind.
    subprocess.run([sys.executable, ROUND_TRIP, "--command", shlex.join(COMMAND)], check=True)
    round_trip = runpy.run_path(str(ROUND_TRIP))
    for server in json.loads(ROUND_TRIP.with_name("servers.json").read_text()):
        catalogs = [round_trip["HOME"] / server["name"] / name for name in ("old.json", "new.json")]
        command = [*COMMAND, "apply", *catalogs, "--source", round_trip["install"](server)]
        times = [whole_process(command, stderr=subprocess.DEVNULL)[0] for _ in range(5)]
        print(f"{server['name']}: median of 5 runs {statistics.median(times):.2f} s")
