import json
import os
import subprocess
import sys

import pytest

from editor.core.preview.plain import tool_text
from editor.core.tool import Tool
from tests.support.builders import text, tool
from tests.support.server import ROOT


def test_lint_prints_findings_as_json(run, saved):
    status, out, _ = run("lint", saved([tool(properties={"sort": text("Order: new or old.")})]), "--format", "json")
    (finding,) = json.loads(out)["findings"]
    assert status == 0
    assert len(finding.pop("fingerprint")) == 16
    assert "`sort` takes only `new`, `old`" in finding.pop("message")
    assert finding == {
        "file": "shop.json",
        "tool": "get_order",
        "rule": "should-be-enum",
        "severity": "warning",
        "pointer": "/inputSchema/properties/sort",
        "values": ["new", "old"],
        "line": 10,
        "column": 34,
    }


def test_lint_fails_from_the_chosen_severity(run, saved):
    file = saved([tool(description="Get an order.")])
    assert [run("lint", file, "--fail-on", level)[0] for level in ("error", "warning", "info")] == [0, 1, 1]


def test_a_name_cannot_drive_the_terminal(run, saved):
    assert "\x1b" not in run("lint", saved([tool("a\x1b[2Jb")]))[1]


def test_preview_prints_what_the_editor_shows(run, saved):
    assert run("preview", saved(tool()), "--as", "plain")[:2] == (0, tool_text(Tool(tool())) + "\n")


def test_convert_names_the_server_after_the_file(run, saved):
    status, out, notices = run("convert", saved([tool(title=None)]), "--to", "mcp")
    assert (status, json.loads(out)["_meta"]) == (0, {"toolbrief/server": {"name": "shop"}})
    assert "Left out `title`" in notices


def test_convert_refuses_what_mcp_would(run, saved):
    status, out, notices = run("convert", saved([tool("ping", inputSchema={})]), "--to", "mcp")
    assert (status, out) == (1, "")
    assert "ping: The root of" in notices


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lint", "absent.json"], "absent.json: No such file"),
        (["lint", "shop.json"], "shop.json: Line 1, column 12"),
        (["lint", "shop.json", "--format", "jsn"], "Did you mean json?"),
        (["lint", "shop.json", "--fail-no"], "Did you mean --fail-on?"),
        (["serve", "--host", "0.0.0.0"], "only on loopback"),
    ],
)
def test_unusable_input_exits_2_with_one_message(run, saved, arguments, message):
    saved('{"tools": [')
    status, out, notices = run(*arguments)
    assert (status, out, notices.count("\n")) == (2, "", 1)
    assert message in notices


def test_file_commands_load_no_django_and_write_utf8(tmp_path):
    script = (
        "import sys; from editor.cli import main;"
        "main(['lint', sys.argv[1]]); main(['preview', sys.argv[1]]); assert 'django' not in sys.modules"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "TOOLBRIEF_DATA": str(tmp_path / "data")}
    out = subprocess.check_output([sys.executable, "-c", script, "editor/sample.json"], cwd=ROOT, env=environment)
    assert "Проверяет" in out.decode()
    assert not (tmp_path / "data").exists()


def test_djangos_commands_work_too(tmp_path):
    environment = os.environ | {"TOOLBRIEF_DATA": str(tmp_path)}
    out = subprocess.check_output([sys.executable, ROOT / "manage.py", "check"], env=environment, text=True)
    assert "no issues" in out
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
