import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.builders import text, tool
from tests.support.server import ROOT

SORTED = tool(properties={"sort": text("The order: new or old.")})
DECLARED = """\
- name: get_order
  inputSchema:
    properties:
      sort:
        type: string
        description: >-
          The order:
          new or old.
"""
SERVER = """\
from mcp.server.mcpserver import MCPServer

server = MCPServer("shop")


@server.tool(description="%s", structured_output=False)
def list_orders() -> str:
    return ""


server.run()
"""


@pytest.fixture
def source(saved, tmp_path):
    (tmp_path / "my src").mkdir()
    saved(DECLARED, "my src/tools.yaml")
    return tmp_path / "my src"


def test_every_format_points_at_the_code_from_the_working_directory(run, saved, source):
    def lint(form):
        return run("lint", saved([SORTED]), "--source", source, "--format", form)[1]

    assert "my src/tools.yaml:4:7: warning should-be-enum" in lint("text")
    assert "  4 | sort:\n    | ^^^^^\n" in lint("text")
    assert "::warning file=my src/tools.yaml,line=4,col=7,endColumn=12,title=should-be-enum::" in lint("github")
    assert '"uri": "my%20src/tools.yaml"' in lint("sarif")
    (finding,) = [each for each in json.loads(lint("json"))["findings"] if each["rule"] == "should-be-enum"]
    assert (finding["file"], finding["line"], finding["catalog"]) == ("my src/tools.yaml", 4, "shop.json")


def test_the_words_are_marked_on_their_own_line_of_a_long_text(run, saved, source):
    saved("name: get_order\ndescription: |\n  Gets an order.\n\n  Slow, be careful.\n", "my src/tools.yaml")
    out = run("lint", saved([tool(description="Gets an order.\n\nSlow, be careful.\n")]), "--source", source)[1]
    assert re.search(r"tools.yaml:5:\d+: warning discouraging-warning", out)


def test_a_finding_with_no_place_stays_on_the_catalog(run, saved, source):
    catalog = saved([SORTED | {"name": "get_sale"}])
    _, out, notices = run("lint", catalog, "--source", ".", "--format", "json")
    assert out == run("lint", catalog, "--format", "json")[1]
    assert "Found no place" in notices


def test_a_baseline_holds_with_a_source(run, saved, source):
    run("lint", saved([SORTED]), "--write-baseline", "known.json")
    assert run("lint", "shop.json", "--baseline", "known.json", "--source", source)[1] == "No hints.\n"


def test_the_source_must_be_a_folder(run, saved):
    status, _, notices = run("lint", saved([SORTED]), "--source", "nowhere")
    assert (status, "nowhere is not a folder" in notices) == (2, True)


@pytest.mark.slow
def test_plain_lint_loads_no_parser_of_code(saved, tmp_path):
    command = [sys.executable, "-X", "importtime", ROOT / "manage.py", "lint", tmp_path / saved([SORTED])]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert ("editor.core.lint" in imports, "editor.core.source" in imports) == (True, False)


@pytest.mark.parametrize(
    ("new", "status"),
    [
        ("Gets.\n\nArgs:\n  a: b", 0),
        ("\n    Gets.\n\n    Args:\n      a: b\n    ", 0),
        ("Gets. Args: a: b", 1),
        ("New.", 1),
    ],
)
def test_any_change_but_indentation_is_drift(run, saved, new, status):
    files = saved([tool(description="Gets.\n\nArgs:\n  a: b")], "old.json"), saved([tool(description=new)], "new.json")
    assert (run("diff", *files, "--fail-on", "any")[0], run("diff", *files)[0]) == (status, 0)


@pytest.mark.slow
def test_the_documented_workflow(saved, tmp_path):
    section = (ROOT / "docs/ci.md").read_text("utf-8").split("## In pull requests")[1]
    first_pull = re.search(r"`(toolbrief pull .*?)`", section)[1]
    pull, lint, diff = (step["run"] for step in yaml.safe_load(re.search(r"```yaml(.*?)```", section, re.S)[1]))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def shell(command):
        script = f'toolbrief() {{ python "{ROOT}/manage.py" "$@"; }}; {command}'
        done = subprocess.run(["sh", "-c", script], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True)
        return done.returncode, done.stdout.decode()

    saved(SERVER % "Lists the shop's open orders. Returns the id, date and total of each.", "server.py")
    assert shell(f"{first_pull} && {pull} && {lint} && {diff}")[0] == 0
    saved(SERVER % "Lists the open orders. Slow, be careful.", "server.py")
    status, annotations = shell(f"{pull} && {lint}")
    assert (status, "::warning file=server.py,line=6," in annotations) == (1, True)
    assert shell(diff)[0] == 1
