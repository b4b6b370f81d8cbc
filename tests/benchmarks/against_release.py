"""The `live_check` benchmark of this checkout and of an earlier commit, in turns. Give the commit."""

import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.corpus.shared import SHARED
from tests.support.server import ROOT

ROUNDS = 5


def median_of_one_run(checkout):
    printed = subprocess.check_output([sys.executable, "-m", "tests.benchmarks.live_check"], cwd=checkout, text=True)
    return float(re.search(r"median ([\d.]+) ms", printed)[1])


def main(commit, folder):
    earlier = folder / "earlier"
    subprocess.run(["git", "clone", "--quiet", ROOT, earlier], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=earlier, check=True)
    (folder / "shared").symlink_to(SHARED)
    rounds = [(median_of_one_run(earlier), median_of_one_run(ROOT)) for _ in range(ROUNDS)]
    then, now = map(statistics.median, zip(*rounds, strict=True))
    print(f"A keystroke among 1,000 tools: {now:.1f} ms, against {then:.1f} ms at {commit} ({now / then:.2f} of it)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
