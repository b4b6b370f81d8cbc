"""Each case runs in a process of its own, because the pool is not used beside other threads, such as pytest-xdist's."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.server import COMMAND, ROOT

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="The pool needs Linux and two cores."
)

SCRIPT = """
import os
from editor.cli.lint.parallel import run_in_parallel

parent = os.getpid()

def function(index):
    {action}
    return index, os.getpid()

indexes, processes = zip(*run_in_parallel(lambda: function(0), lambda: function(1)))
print(indexes == (0, 1), len(set(processes)))
"""


def output_of(action):
    command = [sys.executable, "-c", SCRIPT.format(action=action)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    return done.stdout + done.stderr


def test_results_from_two_processes_come_back_in_order():
    assert output_of("pass") == "True 2\n"


def test_the_share_of_a_worker_that_dies_is_still_done():
    assert output_of("if os.getpid() != parent: os._exit(1)") == "True 1\n"


def test_the_worker_ends_when_the_command_dies():
    """A worker that lived on would hold the output open until the timeout."""
    assert output_of("if os.getpid() == parent: os._exit(1)") == ""


def test_two_processes_print_what_one_does(tmp_path):
    path = tmp_path / "tools.json"
    schema = {"type": "object", "properties": {"mode": {"type": "string"}}}
    tools = [
        {"name": f"{verb}_shelf{number}", "description": "Lists books. Call add_book first.", "inputSchema": schema}
        for number in range(160)
        for verb in ("list", "search")
    ]
    path.write_text(json.dumps(tools, indent=2))
    command = [*COMMAND, "lint", "--no-config", "--format", "json", path]
    on_two_cores = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=60)
    on_one_core = subprocess.run(
        command, cwd=ROOT, capture_output=True, timeout=60, preexec_fn=lambda: os.sched_setaffinity(0, {0})
    )
    assert json.loads(on_two_cores.stdout)["findings"]
    assert on_two_cores.stdout == on_one_core.stdout
