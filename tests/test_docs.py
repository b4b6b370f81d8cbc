"""The manual is true: its commands and examples run, and its links and lists are whole."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from editor.cli import COMMANDS
from tests.support.builders import text, tool
from tests.support.mcp_servers.running import upstream, upstream_on_http
from tests.support.people import Person, hidden
from tests.support.server import COMMAND, ROOT, Server

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("editor/guide/*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
TOOLS = [tool(properties={"order_id": text("The order's number.")}, required=["order_id"])]


def blocks(language):
    return [body for _, body in re.findall(rf"^(`{{3,}}){language}\n(.*?)^\1$", MANUAL, re.S | re.M)]


COMMAND_LINES = [line for block in blocks("sh") for line in block.replace("\\\n", "").splitlines()]
# These run for ever, install packages or need a model.
NOT_RUN_HERE = "make |^cd |^np[mx] |^toolbrief serve .* -- |^toolbrief advise .* --model "


@pytest.mark.slow
def test_the_commands_run(tmp_path):
    """Servers of the test's own stand in for those that the examples name."""
    for name in ("tools.json", "released.json", "new.json"):
        (tmp_path / name).write_text(json.dumps(TOOLS))
    (tmp_path / "requests.json").write_text(next(block for block in blocks("json") if "expect" in block))
    (tmp_path / "answer.md").write_text('{"pairs": [], "edits": []}')
    (tmp_path / "toolbrief.toml").write_text(next(block for block in blocks("toml") if "fail-on" in block))
    subprocess.run([*COMMAND, "lint", "tools.json", "--write-baseline", "known.json"], cwd=tmp_path, check=True)
    (tmp_path / "mcp").mkdir()
    with Server(tmp_path, TOOLBRIEF_TEAM="1") as server, upstream_on_http(tmp_path / "mcp", TOOLS) as mcp_url:
        owner = Person(server).join(server.setup_link, "owner")
        owner.paste(TOOLS)
        Person(server).join(owner.invitation("reviewer"), "reviewer")
        owner.post("/catalogs/1/settings/policy/", approvals=0, blocking="error")
        owner.post("/catalogs/1/review/release/", digest=hidden(owner.get("/catalogs/1/review/").text, "digest"))
        token = re.search("<code>(.+?)</code>", owner.post("/account/tokens/", name="CI").text)[1]
        stand_ins = {
            "npx @modelcontextprotocol/server-filesystem .": shlex.join(upstream(tmp_path / "mcp", TOOLS)),
            "python server.py": shlex.join(upstream(tmp_path / "mcp", TOOLS)),
            "https://example.com/mcp": mcp_url,
            "https://tools.example.com": server.url,
        }
        empty = Server(tmp_path / "restored").environment
        for line in (line for line in COMMAND_LINES if not re.search(NOT_RUN_HERE, line)):
            for example, stand_in in stand_ins.items():
                line = line.replace(example, stand_in)
            variables = {
                "TOKEN": token if "curl" in line else "sesame",
                "TOOLBRIEF_TOKEN": token,
                "REVIEWER": "reviewer",
            }
            done = subprocess.run(
                ["sh", "-c", f'toolbrief() {{ {shlex.join(COMMAND)} "$@"; }}; {line}'],
                cwd=tmp_path,
                env=(empty if " restore " in line else server.environment) | variables | {"no_proxy": "127.0.0.1"},
                input="",
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


@pytest.mark.slow
def test_the_readme_opens_a_server_in_another_folder(tmp_path):
    """The checkout has what `make run` leaves in it, and the server has a Python of its own."""
    for path, command in ((".venv/bin/toolbrief", COMMAND), ("my-server/bin/python", [sys.executable])):
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        (tmp_path / path).chmod(0o755)
    shutil.copy(ROOT / "tests/support/mcp_servers/old_and_broken.py", tmp_path / "my-server/server.py")
    script = next(block for block in blocks("sh") if "my-server" in block).replace("\ntoolbrief", "\nexec toolbrief")
    variables = {"HOME": str(tmp_path), "PATH": f"{tmp_path}/my-server/bin:/bin", "BROWSER": "true"}
    environment = Server(tmp_path).environment | variables
    with subprocess.Popen(["sh", "-c", script], cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as process:
        opened = next((line for line in process.stderr if b"tools are at" in line), b"")
        process.kill()
    assert opened.endswith(b"/catalogs/1/\n")


@pytest.mark.parametrize("line", [line for line in COMMAND_LINES if "make " in line])
def test_a_make_target_exists(line):
    subprocess.run(line.replace("make ", "make --dry-run ", 1), shell=True, cwd=ROOT, check=True, capture_output=True)


def test_the_python_example_refuses_a_bad_call():
    example = next(block for block in blocks("python") if "check_call" in block)
    exec("def handle(tools, name, arguments):\n" + re.sub("(?m)^", "    ", example), scope := {})
    assert scope["handle"](TOOLS, "get_order", {"order_id": "1"}) is None
    assert scope["handle"](TOOLS, "get_order", {})["isError"]


@pytest.mark.slow
def test_each_recipe_takes_one_file(tmp_path):
    shutil.copytree(ROOT / "editor", tmp_path / "editor")
    shutil.copy(ROOT / "manage.py", tmp_path)
    for block in (block for block in blocks("python") + blocks("toml") if block.startswith("# editor/")):
        path, _, content = block.removeprefix("# ").partition("\n")
        with (tmp_path / path).open("a", encoding="utf-8") as file:
            file.write(content)

    def run(*arguments):
        command = [sys.executable, "manage.py", *arguments]
        return subprocess.run(command, cwd=tmp_path, input='{"name": "GET"}', capture_output=True, text=True).stdout

    assert json.loads(run("convert", "-", "--to", "names")) == ["GET"]
    findings = json.loads(run("lint", "-", "--client", "example", "--format", "json"))["findings"]
    assert {"name-shouts", "client-limit"} <= {finding["rule"] for finding in findings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / path).exists(), path
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in (page.parent / path).read_text("utf-8").lower()


def test_every_command_and_variable_is_named():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("editor/**/*.py"))
    names = {*COMMANDS, *re.findall(r"TOOLBRIEF_[A-Z_]+", source)}
    assert [name for name in names if not re.search(f"`{name}[` ]", MANUAL)] == []
