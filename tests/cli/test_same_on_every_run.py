"""Output does not depend on the order in which Python happens to keep a set."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.builders import tool
from tests.support.server import ROOT

BROKEN = {f"field_{index}": {"type": "word", "items": {"minimum": "a", "title": 1}} for index in range(12)}


@pytest.mark.slow
@pytest.mark.parametrize("command", [["lint", "--client", "anthropic"], ["convert", "--to", "mcp"]])
def test_findings_and_refusals_are_the_same_on_every_run(tmp_path, command):
    file = tmp_path / "tools.json"
    file.write_text(json.dumps([tool(properties=BROKEN)]))
    outputs = set()
    for seed in "123":
        arguments = [sys.executable, ROOT / "manage.py", *command, file]
        run = subprocess.run(arguments, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed}, check=False)
        outputs.add(run.stdout + run.stderr)
    (output,) = outputs
    assert b"field_0" in output
