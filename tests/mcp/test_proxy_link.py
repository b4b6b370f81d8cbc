"""The proxy in front of a server that restarts, goes down, crashes or breaks the specification."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import anyio
import pytest
from mcp import MCPError

from tests.support.builders import tool
from tests.support.mcp_servers import unreliable
from tests.support.mcp_servers.raw_client import proxy
from tests.support.mcp_servers.running import SESAME, eventually, through, upstream_on_http

pytestmark = pytest.mark.slow
CHANGING = [sys.executable, Path(unreliable.__file__).with_name("changing.py")]


def child(folder):
    return ["--", sys.executable, unreliable.__file__, folder]


@pytest.fixture
def server(tmp_path):
    server = unreliable.OnHttp(tmp_path)
    yield server
    server.stop()


def test_a_forgotten_session_is_opened_again_and_each_call_runs_once(tmp_path, server):
    with proxy(tmp_path, "--url", server.url) as client:
        for status in (404, 400):
            server.session, server.status_for_lost_session = None, status
            for number in range(3):
                client.write(id=number, method="tools/call", params={"name": "echo"})
            assert [client.read()["result"]["content"][0]["text"] for _ in range(3)] == ["null"] * 3
        server.status_for_errors = 400  # Not a lost session this time, and the call did run.
        assert client.call("fail")["error"] == unreliable.ERROR
        assert client.calls_that_ran() == ["echo"] * 6 + ["fail"]


def test_an_outage_gets_errors_that_say_whether_the_call_ran(tmp_path, server):
    with proxy(tmp_path, "--url", server.url) as client:
        session = server.session
        assert "may have run" in client.text("crash")
        server.stop()
        assert "did not run" in client.text("echo")
        assert "did not run" in client.ask("prompts/list")["error"]["message"]
        server.start()
        for server.status, words in ((504, "may have run"), (401, "401), so it did not run"), (429, "Wait")):
            assert words in client.text("echo")
        server.status = None
        assert (client.text("echo"), server.session) == ("null", session)
        assert client.calls_that_ran() == ["crash", "echo"]


def test_a_server_that_is_down_at_the_start_is_used_once_it_is_up(tmp_path, server):
    server.stop()
    with proxy(tmp_path, "--url", server.url, tools=[tool("echo", "Повторяет сказанное слово в слово.")]) as client:
        assert client.text("echo").startswith("Ошибка: сервер недоступен")
        assert "cannot be reached" in client.log()
        server.start()
        assert client.text("echo") == "null"


def test_a_server_that_never_came_up_is_a_failure(tmp_path, server):
    server.status = 503
    with proxy(tmp_path, "--url", server.url, status=2) as client:
        assert "did not run" in client.text("echo")


def test_a_fault_in_the_set_up_stops_the_proxy_at_once(run, saved, server):
    server.status = 401
    status, _, err = run("proxy", saved(unreliable.TOOLS), "--url", server.url)
    assert (status, "HTTP 401" in err) == (2, True)


def test_a_crashed_child_is_started_again(tmp_path):
    with proxy(tmp_path, *child(tmp_path)) as client:
        assert "may have run" in client.text("crash")
        assert client.text("echo") == "null"
        (tmp_path / "broken").touch()
        os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)
        eventually(lambda: "status -9" in client.log())
        assert "did not run" in client.text("echo")
        (tmp_path / "broken").unlink()
        assert client.text("echo") == "null"
        assert client.calls_that_ran() == ["crash", "echo", "echo"]


def test_a_restarted_server_of_2026_is_used_again(tmp_path):
    with (
        upstream_on_http(tmp_path, [tool("echo")]) as url,
        proxy(tmp_path, "--url", url, "--header", SESAME, tools=[tool("echo")]) as client,
    ):
        assert client.text("echo") == '["echo", {}]'
        os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)
        eventually(lambda: "did not run" in client.text("echo"))
        with upstream_on_http(tmp_path, [tool("echo")], url):
            assert client.text("echo") == '["echo", {}]'


def test_results_errors_meta_and_tasks_pass_through(tmp_path):
    with proxy(tmp_path, *child(tmp_path)) as client:
        assert client.call("odd")["result"] == unreliable.ODD
        assert "a result of odd is not valid MCP" in client.log()
        assert client.call("nulls")["result"] == unreliable.NULLS
        assert client.call("fail")["error"] == unreliable.ERROR
        meta = {"shop/user": "u1"}
        assert json.loads(client.text("echo", _meta=meta)) == meta
        question = {"ref": {"type": "ref/prompt", "name": "p"}, "argument": {"name": "a", "value": ""}, "_meta": meta}
        assert client.ask("completion/complete", **question)["result"]["completion"]["values"] == [json.dumps(meta)]
        assert client.ask("tools/list")["result"]["tools"][-1] == {"name": "report", "inputSchema": {"type": "object"}}
        assert client.text("report") == "Done: t1"


def test_they_pass_through_to_a_client_of_2026(tmp_path, saved):
    async def use(log):
        async with through("proxy", tmp_path / saved(unreliable.TOOLS), *child(tmp_path), log=log) as client:
            assert (await client.call_tool("echo", meta={"shop/user": "u1"})).content[0].text == '{"shop/user": "u1"}'
            assert (await client.call_tool("report")).content[0].text == "Done: t1"
            with pytest.raises(MCPError) as raised:
                await client.call_tool("fail")
            assert raised.value.error.model_dump() == unreliable.ERROR

    with (tmp_path / "stderr").open("w") as log:
        anyio.run(use, log)


def test_a_change_of_tools_is_heard_from_a_server_of_2026(tmp_path):
    with proxy(tmp_path, "--", *CHANGING, tools=[tool("old")]) as client:
        assert client.text("old") == "[1, 2]"  # A client of 2025 cannot take an array as structured content.
        eventually(lambda: "the server has no tool old" in client.log())


def test_an_answer_that_cannot_be_read_is_not_waited_for(tmp_path, server):
    for source in (child(tmp_path), ["--url", server.url]):
        with proxy(tmp_path, *source) as client:
            assert "may have run" in client.text("garbled")
            assert client.text("echo") == "null"
    assert client.calls_that_ran() == ["garbled", "echo"] * 2
    assert server.session is None  # The proxy ended its session as it left.


def test_cancelling_reaches_a_restarted_child_and_its_task(tmp_path):
    (tmp_path / "slow").touch()
    with proxy(tmp_path, *child(tmp_path)) as client:
        client.text("crash")
        for name, started, cancelled in (
            ("hang", "hang", "notifications/cancelled"),
            ("report", "tasks/result", "tasks/cancel"),
        ):
            client.write(id=name, method="tools/call", params={"name": name})
            client.wait_until_ran(started)
            client.write(method="notifications/cancelled", params={"requestId": name})
            client.wait_until_ran(cancelled)
        assert client.text("echo") == "null"


def test_the_catalog_changes_while_the_server_is_down(tmp_path):
    def renamed(name, upstream_name):
        return {"tools": [tool(name)], "_meta": {"toolbrief/server": {"renamed": {name: {"tool": upstream_name}}}}}

    with proxy(tmp_path, *child(tmp_path), tools=renamed("go", "echo")) as client:
        first = (tmp_path / "pid").read_text()
        (tmp_path / "held").touch()
        os.kill(int(first), signal.SIGKILL)
        eventually(lambda: "status -9" in client.log())
        for name in ("kept", "cancelled"):
            client.write(id=name, method="tools/call", params={"name": "go"})
        eventually(lambda: (tmp_path / "pid").read_text() != first)
        client.write(method="notifications/cancelled", params={"requestId": "cancelled"})
        (tmp_path / "catalog.json").write_text(json.dumps(renamed("go", "odd")))
        assert client.read()["method"] == "notifications/tools/list_changed"
        (tmp_path / "held").unlink()
        assert client.read()["id"] == "kept"
        assert client.call("go")["result"] == unreliable.ODD
        assert [name for name in client.calls_that_ran() if "/" not in name] == ["echo", "odd"]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("terminated", [False, True])
def test_no_process_is_left_behind(tmp_path, terminated):
    with proxy(tmp_path, *child(tmp_path), "stubborn") as client:
        client.write(id=1, method="tools/call", params={"name": "hang"})
        client.wait_until_ran("hang")
        client.write(id=2, method="tools/call", params={"name": "crash"})
        assert ["may have run" in client.read()["result"]["content"][0]["text"] for _ in range(2)] == [True, True]
        assert client.text("echo") == "null"
        pids = (tmp_path / "pids").read_text().split()
        assert [is_running(pid) for pid in pids] == [False, False, True, True]
        if terminated:  # As clients do when a server is slow to exit.
            client.process.stdin.close()
            eventually((tmp_path / "closed").exists)
            client.process.terminate()
    eventually(lambda: not any(map(is_running, pids)))
    assert client.calls_that_ran() == ["hang", "crash", "echo"]
