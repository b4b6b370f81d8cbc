"""Every field holds markup, template syntax, quotes, line breaks and a formula. None of it may act anywhere."""

import ast
import csv
import io
import json
import os
import pty
import re
import subprocess
import tomllib
from contextlib import suppress

import markdown
import pytest

from editor.core.formats.registry import FORMATS
from tests.browser.tour import CATALOG, furnished, screens, tools_saying
from tests.support.server import COMMAND

PAYLOAD = (
    """ "'><i data-planted></textarea></title></pre><script>alert(1)</script>" data-planted=' data-planted="""
    " {{ 4200|add:42 }} {% debug %} {0} %(a)s ${planted()} $name [a](javascript:alert(1)) `<i data-planted>`"
    ' ``` \\ """ */\n::error::planted\r\nX-Planted: 1\n\x1b[31m'
)
ACTED = """() => document.querySelectorAll("[data-planted], script:not([src]), [href^=javascript]").length"""


def say(words):
    return f"=1+1 {words}{PAYLOAD}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with furnished(tmp_path_factory.mktemp("planted"), say) as server:
        yield server


@pytest.fixture
def draft(saved):
    return saved(tools_saying(say), "a,b:\n::error::.json")


def test_on_every_screen(page, server):
    dialogs, showing = [], 0
    page.on("dialog", dialogs.append)
    for screen in screens(page, server, say):
        assert (page.evaluate(ACTED), dialogs) == (0, []), screen
        assert "4242" not in page.locator("body").text_content().replace(str(server.port), ""), screen
        showing += "</title></pre><script>" in page.locator("body").inner_text()
    assert showing > 40


@pytest.mark.parametrize("format", FORMATS)
def test_in_each_export_and_its_headers(server, format):
    answer = server.owner.get(f"/api/v1/catalogs/1/releases/1/{format}")
    name = answer.headers["Content-Disposition"]
    assert re.fullmatch(r"attachment; filename\*=utf-8''[\w%-]+\.\w+", name) and "x-planted" not in answer.headers
    assert answer.headers["X-Content-Type-Options"] == "nosniff"
    description = say("Выводит заказы покупателя.")
    if format == "python":
        constants = {node.value for node in ast.walk(ast.parse(answer.text)) if isinstance(node, ast.Constant)}
        assert {description, say("магазин"), say("Суммы в рублях.")} <= constants
    elif format == "typescript":
        assert json.dumps(description, ensure_ascii=False) in answer.text
        assert "planted" not in re.sub(r'"(?:[^"\\\n]|\\.)*"', "", answer.text)
    elif format == "markdown":
        assert_is_inert(answer.text)
    else:
        assert json.dumps(description) in json.dumps(answer.json())


def assert_is_inert(source):
    rendered = markdown.markdown(source, extensions=["fenced_code", "tables"])
    assert "planted" in rendered and not re.search("<i |<script|<a |</textarea", rendered)


def test_in_the_brief_the_configurations_and_the_csv(page, server):
    assert_is_inert(server.owner.get(CATALOG + "ship/brief/").text)
    (dismissal,) = tomllib.loads(server.owner.get(CATALOG + "toolbrief.toml").text)["dismiss"]
    assert dismissal["reason"].split() == say("Так задумано").split()

    page.set_content(server.owner.get(CATALOG + "connect/").text.partition("<main")[2])
    configurations = [json.loads(text) for text in page.locator(".copyable pre").all_text_contents()]
    assert len(configurations) == 3
    for (servers,) in (each.values() for each in configurations):
        ((name, entry),) = servers.items()
        assert re.fullmatch(r"[a-z0-9_-]+", name) and "planted" not in json.dumps(entry)

    _, row = csv.reader(io.StringIO(server.owner.get(CATALOG + "requests/?as=csv").text, newline=""))
    assert row[0] == "'" + say("Ищет заказы")


def test_in_ci_annotations(run, draft, saved):
    *annotations, _ = run("lint", draft, "--format", "github", "--info")[1].splitlines()
    findings = json.loads(run("lint", draft, "--format", "json")[1])["findings"]
    assert len(annotations) == len(findings) > 10
    shape = r"::(error|warning|notice) file=[^,:]+,line=\d+,col=\d+,endColumn=\d+,title=[a-z-]+::[^\x1b]+"
    assert all(re.fullmatch(shape, line) for line in annotations)
    assert_is_inert(run("diff", saved([]), draft, "--format", "markdown")[1])


@pytest.mark.parametrize(
    "arguments",
    [
        ["lint", "FILE", "--info"],
        ["preview", "FILE", "--as", "plain"],
        ["convert", "FILE", "--to", "markdown"],
        ["convert", "FILE", "--to", "openai"],
        ["diff", "empty.json", "FILE"],
        ["validate", "FILE", say("отчёт за день"), json.dumps({say("поле"): say("нет")})],
        ["trial", "FILE", "requests.json"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_in_a_terminal(draft, saved, tmp_path, arguments):
    saved([], "empty.json")
    saved([{"request": say("Ищет заказы"), "expect": say("отчёт за день")}], "requests.json")
    screen, terminal = pty.openpty()
    command = [*COMMAND, *(draft if each == "FILE" else each for each in arguments)]
    with (
        subprocess.Popen(command, cwd=tmp_path, stdout=terminal, stderr=terminal),
        os.fdopen(screen, "rb", 0) as reader,
    ):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # How a terminal says that the program has ended.
            while chunk := reader.read(65536):
                shown += chunk
    assert b"planted" in shown and b"Traceback" not in shown
    assert not re.search(rb"\x1b|\r(?!\n)", shown)
