"""Output does not depend on the order in which Python happens to keep a set."""

import json
import os
import subprocess
import sys

import pytest

from editor.core.formats.registry import FORMATS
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


EVERY_EXPORT = """
import sys
from editor.cli import main
from editor.core.formats.registry import FORMATS

for file in sys.argv[1:]:
    for format in FORMATS.values():
        for strict in ([], ["--strict"]) if format.has_strict_mode else ([],):
            print("\\nstatus", main(["convert", file, "--to", format.id, *strict]))
"""


@pytest.mark.slow
def test_every_format_refuses_and_remarks_in_the_same_order_on_every_run(tmp_path):
    unusual = {"type": "string", "not": {}, "if": {}, "minLength": 1, "format": "a", "x-a": 1, "x-b": 2, "const": "a"}
    fields = {f"field {index}": unusual for index in range(6)}
    wrong = dict.fromkeys(["title", "icons", "execution", "outputSchema", "_meta"], 1)
    catalogs = {
        "invalid": [tool(properties=BROKEN, required=list("abcdef"), **wrong), tool(""), tool("a b"), tool("a b")],
        "unusual": [tool(properties=fields, one=1, two=2, three=3), tool("get_other", title=None, icons=None)],
    }
    for name, tools in catalogs.items():
        (tmp_path / name).write_text(json.dumps(tools))
    arguments = [sys.executable, "-c", EVERY_EXPORT, *(tmp_path / name for name in catalogs)]
    runs = [
        subprocess.run(arguments, cwd=ROOT, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
        for seed in "1234"
    ]
    ((printed, refusals),) = {(run.stdout, run.stderr) for run in runs}
    assert printed.count(b"status 1") >= len(FORMATS) // 2 and b"status 2" not in printed
    assert b"field_11" in refusals
