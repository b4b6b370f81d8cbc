"""A short run of the benchmark that kills the server in the middle of saves, imports, releases and upgrades."""

import subprocess
import sys

from tests.support.server import ROOT


def test_what_was_acknowledged_is_there_and_nothing_is_half_done():
    done = subprocess.run(
        [sys.executable, "-m", "tests.benchmarks.kills", "16"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "in 16 kills" in done.stdout
