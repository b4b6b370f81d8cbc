"""`lint` as a whole process, in turn with agent-friend. Give the path of its command to spare installing it."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.catalogs import real_tools
from tests.benchmarks.measuring import whole_process
from tests.support.server import COMMAND

ROUNDS = 7


def install_rival(folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "rival"], check=True)
    subprocess.run([folder / "rival/bin/pip", "install", "--quiet", "agent-friend==0.209.0"], check=True)
    return folder / "rival/bin/agent-friend"


def peak_memory(command):
    """Of the command and its helper together, with shared pages counted once, in MB."""
    process, peak = subprocess.Popen(command, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        try:
            pids = [process.pid, *Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]
            rollups = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids]
            peak = max(peak, sum(int(rollup.split("Pss:")[1].split()[0]) for rollup in rollups))
        except (OSError, IndexError):
            continue
        time.sleep(0.05)
    return peak / 1024


def main(folder):
    rival = sys.argv[1] if len(sys.argv) > 1 else install_rival(folder)
    small, large = folder / "small.json", folder / "large.json"
    for path, size in ((small, 1000), (large, 10_000)):
        path.write_text(json.dumps(real_tools(size), ensure_ascii=False, indent=2), "utf-8")
    lint = [*COMMAND, "lint", "--no-config", "--format", "json"]
    runs = {
        "agent-friend": ([rival, "validate", small, "--json"], {}),
        "lint": ([*lint, small], {}),
        "lint on one core": ([*lint, small], {"preexec_fn": lambda: os.sched_setaffinity(0, {0})}),
    }
    rounds = [
        {name: whole_process(command, **how)[0] for name, (command, how) in runs.items()} for _ in range(ROUNDS + 1)
    ]
    medians = {name: statistics.median(times[name] for times in rounds[1:]) for name in runs}
    for name, seconds in medians.items():
        print(f"1,000 tools, {name}: {seconds:.2f} s ({seconds / medians['agent-friend']:.2f} of agent-friend's)")
    seconds = statistics.median(whole_process([*lint, large])[0] for _ in range(3))
    print(
        f"10,000 tools: {seconds:.1f} s ({seconds / medians['lint']:.1f} of 1,000), {peak_memory([*lint, large]):.0f} "
        "MB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
