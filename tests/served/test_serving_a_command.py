import sys

import pytest

from tests.support.mcp_servers.running import eventually
from tests.support.server import ROOT, Server

COMMAND = ["--", sys.executable, str(ROOT / "tests/support/mcp_servers/old_and_broken.py")]


def test_the_browser_is_opened_on_the_same_catalog_each_time(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" >> opened\n')
    browser.chmod(0o755)
    (tmp_path / "opened").touch()
    toolbrief = Server(tmp_path, COMMAND, BROWSER=str(browser))
    for times in (1, 2):
        with toolbrief:
            expected = [f"{toolbrief.url}/catalogs/1/"] * times
            eventually(lambda expected=expected: (tmp_path / "opened").read_text().split() == expected)


@pytest.mark.parametrize(
    ("team", "arguments", "message"),
    [
        ("1", COMMAND, "Team mode runs no command"),
        ("1", ["--source", "."], "Team mode runs no command"),
        ("0", ["--host", "0.0.0.0", *COMMAND], "whoever reaches its pages"),
        ("0", ["--source", "."], "needs the server's command"),
        ("0", ["--source", "no-such-folder", *COMMAND], "no-such-folder is not one"),
        ("0", ["--", sys.executable, "-c", "import no_such_module"], "No module named 'no_such_module'"),
    ],
)
def test_a_refusal(tmp_path, team, arguments, message):
    done = Server(tmp_path, TOOLBRIEF_TEAM=team).command("serve", "--port", "0", *arguments)
    assert done.returncode == 2 and message in done.stderr
