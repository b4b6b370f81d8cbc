import json
import os
import signal
import subprocess
import sys

import anyio
import pytest

from tests.support.builders import number, text, tool
from tests.support.mcp_servers.running import OLD_AND_BROKEN, SESAME, eventually, through, upstream, upstream_on_http
from tests.support.people import Person
from tests.support.server import COMMAND, Server

VENDORS = [
    tool("get", "Vendor's words.", {"q": text()}),
    tool("wait"),
    tool("wipe"),
    tool("count", properties={"n": number()}),
]
OURS = {
    "tools": [
        tool("find_order", "Our words.", {"query": text()}, required=["query"]),
        tool("wait"),
        tool("count", properties={"n": text()}),
    ],
    "_meta": {
        "toolbrief/server": {
            "instructions": "Our instructions.",
            "renamed": {"find_order": {"tool": "get", "parameters": {"/query": "q"}}},
        }
    },
}
each_era = pytest.mark.parametrize(("mode", "version"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])


@pytest.fixture
def log(tmp_path):
    with (tmp_path / "stderr").open("w") as file:
        yield file


def is_gone(folder):
    try:
        os.kill(int((folder / "pid").read_text()), 0)
    except ProcessLookupError:
        return True
    return False


def test_pull_reads_every_page(run, tmp_path):
    pulled = json.loads(run("pull", "--", *upstream(tmp_path, VENDORS))[1])
    assert (pulled["tools"], pulled["_meta"]) == (
        VENDORS,
        {"toolbrief/server": {"name": "vendor", "instructions": "The vendor's instructions."}},
    )
    assert is_gone(tmp_path)


def test_pull_keeps_what_the_sdk_would_reject(run):
    _, out, err = run("pull", "--", *OLD_AND_BROKEN)
    assert json.loads(out)["tools"] == [
        {"name": "ping", "x-own": 1, "inputSchema": {"type": "object"}},
        {"name": "no_schema", "annotations": {"own": True}},
    ]
    assert ("Old ways." in out, "Starting up" in err) == (True, True)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import sys; sys.exit('No API key')", ["exited with status 1", "No API key"]),
        (
            "import sys, time; print('Hi', flush=True); print('Stuck', file=sys.stderr); time.sleep(60)",
            ["in time", "Hi", "Stuck"],
        ),
        ("while True: print('x' * 10**6, end='')", ["20 MB"]),
    ],
)
def test_a_failing_server_is_explained(run, code, expected):
    status, out, err = run("pull", "--timeout", 2 if "sleep" in code else 60, "--", sys.executable, "-c", code)
    assert (status, out, err.count("\n"), [words for words in expected if words not in err]) == (2, "", 1, []), err


@each_era
def test_the_proxy(tmp_path, saved, log, mode, version):
    async def use():
        async with through(
            "proxy", tmp_path / saved(OURS), "--", *upstream(tmp_path, VENDORS), log=log, mode=mode
        ) as client:
            assert (client.protocol_version, client.instructions) == (version, "Our instructions.")
            assert (await client.list_tools()).tools[0].description == "Our words."
            assert (await client.call_tool("find_order", {"query": "tea"})).content[0].text == '["get", {"q": "tea"}]'
            for name, arguments in (("find_order", {"query": 1}), ("wipe", {}), ("get", {})):
                refused = await client.call_tool(name, arguments)
                assert (refused.is_error, refused.content[0].text[:7]) == (True, "Error: ")
            assert (await client.read_resource((await client.list_resources()).resources[0].uri)).contents[
                0
            ].text == "The guide"
            assert (await client.get_prompt((await client.list_prompts()).prompts[0].name)).messages[
                0
            ].content.text == "Hello"
            with anyio.fail_after(20), anyio.CancelScope() as call:

                async def give_up(progress, total, message):
                    assert (progress, total, message) == (1, 2, "half")
                    call.cancel()

                await client.call_tool("wait", {}, progress_callback=give_up)
            await anyio.to_thread.run_sync(eventually, lambda: "cancelled" in (tmp_path / "calls").read_text())

    anyio.run(use)
    assert (tmp_path / "calls").read_text().split() == ["get", "wait", "cancelled"]
    warnings = [line for line in (tmp_path / "stderr").read_text().splitlines() if "drifted" in line]
    assert warnings == ["Warning: the schema of count has drifted: the server takes other or fewer values for n."]
    eventually(lambda: is_gone(tmp_path))


def test_the_proxy_stops_its_child_when_it_is_terminated(tmp_path, saved):
    command = [*COMMAND, "proxy", tmp_path / saved(OURS), "--", *upstream(tmp_path, VENDORS)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as proxy:
        assert "drifted" in proxy.stderr.readline()
        proxy.send_signal(signal.SIGTERM)
        assert proxy.wait(20) == 0
    eventually(lambda: is_gone(tmp_path))


def test_a_new_client_reaches_an_old_server(tmp_path, saved, log):
    async def use():
        async with through(
            "proxy", tmp_path / saved([tool("ping"), tool(inputSchema={})]), "--", *OLD_AND_BROKEN, log=log
        ) as client:
            return len((await client.list_tools()).tools), (await client.call_tool("ping", {})).content[0].text

    assert anyio.run(use) == (1, "pong")


def test_pull_and_proxy_over_http_from_an_edited_draft(run, tmp_path, log):
    async def use(draft, url):
        async with through("proxy", draft, "--url", url, "--header", SESAME, log=log) as client:
            return (await client.call_tool("find_order", {"words": "tea"})).content[0].text

    with upstream_on_http(tmp_path, VENDORS) as url, Server(tmp_path) as server:
        refused = run("pull", "--url", f"{url}?key=hunter2")
        assert (refused[0], "HTTP 401" in refused[2], "hunter2" in refused[2]) == (2, True, False)
        person = Person(server)
        person.paste(json.loads(run("pull", "--url", url, "--header", SESAME)[1]))
        for changes in (
            {"name": "find_order", "p0.name": "query"},
            {"p0.description": "All new.", "p0.minLength": "1"},
            {"p0.name": "words"},
        ):
            person.edit("/catalogs/1/tools/1/", **changes)
        assert anyio.run(use, f"{server.url}/api/v1/catalogs/1/draft/mcp", url) == '["get", {"q": "tea"}]'


@each_era
def test_a_rehearsal(tmp_path, saved, log, mode, version):
    output = {"type": "object", "properties": {"total": number(minimum=5)}, "required": ["total"]}
    catalog = OURS | {"tools": [tool(properties={"password": text(), "n": number()}, outputSchema=output)]}

    async def use():
        async with through("rehearse", tmp_path / saved(catalog), log=log, mode=mode) as client:
            assert (client.protocol_version, client.instructions, len((await client.list_tools()).tools)) == (
                version,
                "Our instructions.",
                1,
            )
            return [
                await client.call_tool("get_order", arguments) for arguments in ({"password": "hunter2"}, {"n": "x"})
            ]

    good, bad = anyio.run(use)
    assert (good.content[0].text[:10], good.structured_content["total"], bad.is_error) == ("Rehearsal:", 5, True)
    logged = (tmp_path / "stderr").read_text()
    assert ("Accepted a call" in logged, "n must be integer" in logged, "hunter2" in logged) == (True, True, False)
