"""What `proxy` and `rehearse` share: a catalog that changes while it is served, and clients' quirks."""

import json
import os
import subprocess
import threading
from contextlib import asynccontextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import anyio
import pytest
from mcp import types

from editor.cli.files import read_catalog
from editor.mcp.catalog_sources import CatalogFile, CatalogUrl
from editor.mcp.watching import Watcher
from tests.support.builders import number, text, tool
from tests.support.mcp_servers.running import eventually, through, upstream
from tests.support.people import Person, hidden
from tests.support.server import COMMAND, Server

pytestmark = pytest.mark.slow


@pytest.fixture
def log(tmp_path):
    with (tmp_path / "stderr").open("w") as file:
        yield file


@asynccontextmanager
async def listening(*arguments, log, mode="auto"):
    """A client, and a function that waits until it is told that the tools changed."""
    told = anyio.Semaphore(0)

    async def on_message(message):
        if isinstance(message, types.ToolListChangedNotification):
            told.release()

    with anyio.fail_after(90):
        async with through(*arguments, log=log, mode=mode, message_handler=on_message) as client:
            assert client.server_capabilities.tools.list_changed
            if mode == "legacy":
                yield client, told.acquire
            else:
                async with client.listen(tools_list_changed=True) as changes:
                    yield client, lambda: anext(changes)


async def names(client):
    return [listed.name for listed in (await client.list_tools()).tools]


async def answer(client, name, arguments):
    return (await client.call_tool(name, arguments)).content[0].text


def closed(properties, **rest):
    return {"type": "object", "properties": properties, "additionalProperties": False, **rest}


def renamed(name, parameter):
    records = {name: {"tool": "get", "parameters": {f"/{parameter}": "q"}}}
    return {"tools": [tool(name, properties={parameter: text()})], "_meta": {"toolbrief/server": {"renamed": records}}}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_proxy_follows_its_file(tmp_path, log, mode):
    file, first = tmp_path / "ours.json", renamed("find", "query")
    first["tools"].append(tool("hold"))
    file.write_text(json.dumps(first))
    server = upstream(tmp_path, [tool("get", properties={"q": text()}), tool("hold")])
    held = []

    async def hold(client):
        held.append(await answer(client, "hold", {}))

    async def use():
        async with listening("proxy", file, "--", *server, log=log, mode=mode) as (client, change):
            assert await answer(client, "find", {"query": "tea"}) == '["get", {"q": "tea"}]'
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(hold, client)
                await anyio.to_thread.run_sync(eventually, lambda: "hold" in (tmp_path / "calls").read_text())
                file.write_text(json.dumps(renamed("search", "words")))
                await change()
                assert (await names(client), held) == (["search"], [])
                (tmp_path / "release").touch()
            assert await answer(client, "search", {"words": "tea"}) == '["get", {"q": "tea"}]'
            assert "there is no tool" in await answer(client, "find", {"query": "tea"})

    anyio.run(use)
    assert held == ['["hold", {}]']


def test_a_rehearsal_follows_a_draft_that_has_a_blank_tool(tmp_path, log):
    async def use(person, draft):
        async with listening("rehearse", draft, log=log) as (client, change):
            assert await names(client) == ["get_order"]
            person.edit("/catalogs/1/tools/1/", name="find_order")
            await change()
            assert await names(client) == ["find_order"]
            assert (await answer(client, "find_order", {})).startswith("Rehearsal:")

    with Server(tmp_path) as server:
        person = Person(server)
        person.paste([tool(), {"name": "", "description": "", "inputSchema": {"type": "object"}}])
        assert person.get("/api/v1/catalogs/1/draft/mcp").status_code == 422
        anyio.run(use, person, f"{server.url}/api/v1/catalogs/1/draft/mcp")
    assert "Left out tool 2: The tool has no name." in (tmp_path / "stderr").read_text()


def test_the_proxy_follows_the_latest_release_and_serves_a_draft_that_has_a_blank_tool(tmp_path, log):
    command = upstream(tmp_path, [tool()])

    def release(person):
        person.post("/catalogs/1/review/release/", digest=hidden(person.get("/catalogs/1/review/").text, "digest"))

    async def use(person, catalogs):
        async with listening("proxy", f"{catalogs}/1/releases/latest/mcp", "--", *command, log=log) as (client, change):
            person.edit("/catalogs/1/tools/1/", name="find_order")
            release(person)
            await change()
            assert await answer(client, "find_order", {}) == '["get_order", {}]'
        person.paste([tool(), {"name": "", "description": "", "inputSchema": {"type": "object"}}])
        async with through("proxy", f"{catalogs}/2/draft/mcp", "--", *command, log=log) as client:
            assert await names(client) == ["get_order"]

    with Server(tmp_path) as server:
        person = Person(server)
        person.paste({"tools": [tool()], "_meta": {"toolbrief/pulled": True}})
        release(person)
        anyio.run(use, person, f"{server.url}/api/v1/catalogs")


def file_watcher(file, logged):
    return Watcher(CatalogFile(file, lambda: read_catalog(str(file)).toolset), logged.append)


def served_after_checks(watcher):
    for _ in range(2):
        anyio.run(watcher.check)
    return list(watcher.catalog.toolset.names)


def test_a_broken_file_keeps_the_last_good_catalog(tmp_path):
    file, logged = tmp_path / "ours.json", []
    file.write_text(json.dumps([tool("one")]))
    watcher = file_watcher(file, logged)
    file.write_text(json.dumps([tool("one")], indent=2))
    assert (served_after_checks(watcher), logged) == (["one"], [])
    file.write_text(json.dumps([tool("two"), tool("three")])[:-20])
    assert (served_after_checks(watcher), len(logged), "ours.json: Line 1" in logged[0]) == (["one"], 1, True)
    file.unlink()
    assert (served_after_checks(watcher), len(logged)) == (["one"], 2)
    file.write_text(json.dumps([tool("two")]))
    assert served_after_checks(watcher) == ["two"]
    assert logged[2:] == ["The catalog can be read again.", "The catalog changed. Now serving 1 tool."]


def test_a_file_that_is_still_being_written_is_not_served(tmp_path):
    file, logged = tmp_path / "ours.yaml", []
    file.write_text(json.dumps([tool("one")]))
    watcher = file_watcher(file, logged)

    async def write_slowly():
        async with anyio.create_task_group() as tasks:
            file.write_text(f"- {json.dumps(tool('two'))}\n")
            tasks.start_soon(watcher.check)
            await anyio.wait_all_tasks_blocked()
            file.write_text(f"- {json.dumps(tool('two'))}\n- {json.dumps(tool('three'))}\n")

    anyio.run(write_slowly)
    assert logged == ["The catalog changed. Now serving 2 tools."]


def test_a_pipe_is_read_once(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[json.dumps([tool("one")])], daemon=True).start()
    watcher = file_watcher(pipe, logged := [])
    assert (served_after_checks(watcher), logged) == (["one"], [])


def test_a_url_is_polled_with_its_etag_and_may_fail():
    published, statuses, logged = ["one"], [], []

    class Releases(BaseHTTPRequestHandler):
        def do_GET(self):
            name = published[-1]
            body = [tool(name)] if name else {"error": "This catalog has no release yet."}
            statuses.append(304 if self.headers["If-None-Match"] == f'"{name}"' else 200 if name else 404)
            self.send_response(statuses[-1])
            self.send_header("ETag", f'"{name}"')
            self.end_headers()
            if statuses[-1] != 304:
                self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Releases) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        watcher = Watcher(CatalogUrl(f"http://127.0.0.1:{server.server_port}/", ""), logged.append)
        for name in ("two", ""):
            published.append(name)
            assert served_after_checks(watcher) == ["two"]
        server.shutdown()
    assert (served_after_checks(watcher), statuses) == (["two"], [200, 200, 304, 404, 404])
    assert [line.removeprefix("Warning: still serving the last good catalog. ") for line in logged[1:]] == [
        "127.0.0.1 answered HTTP 404. This catalog has no release yet.",
        "127.0.0.1 cannot be reached (ConnectError).",
    ]


def test_a_server_that_cannot_start_is_still_explained(tmp_path):
    (tmp_path / "ours.json").write_text(json.dumps([tool()]))
    command = [*COMMAND, "proxy", tmp_path / "ours.json", "--", tmp_path / "absent"]
    ended = subprocess.run(command, input="", capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr.count("\n"), "absent" in ended.stderr) == (2, 1, True)


def test_the_argument_that_gemini_cli_adds_is_dropped_unless_the_tool_has_it(tmp_path, log):
    tools = [
        tool("closed", inputSchema=closed({"q": text()})),
        tool("open", properties={"q": text()}),
        tool("own", inputSchema=closed({"q": text(), "wait_for_previous": {"type": "boolean"}})),
    ]
    server = upstream(tmp_path, tools)

    async def use():
        async with through("proxy", tmp_path / "tools.json", "--", *server, log=log) as client:
            sent = {"q": "tea", "wait_for_previous": True}
            return [json.loads(await answer(client, each["name"], sent))[1] for each in tools]

    assert anyio.run(use) == [{"q": "tea"}, {"q": "tea"}, {"q": "tea", "wait_for_previous": True}]


def test_a_rehearsals_structured_result_is_marked_and_passes_the_listed_schema(tmp_path, log):
    total = {"total": number(minimum=5)}
    schemas = {
        "open": {"type": "object", "properties": total},
        "closed": closed(total, required=["total"]),
        "numbers": {"type": "object", "properties": total, "additionalProperties": number()},
        "closed_by_reference": {"type": "object", "$ref": "#/$defs/sum", "$defs": {"sum": closed(total)}},
    }
    (tmp_path / "ours.json").write_text(json.dumps([tool(name, outputSchema=each) for name, each in schemas.items()]))

    async def use():
        async with through("rehearse", tmp_path / "ours.json", log=log) as client:
            # The SDK's client raises if a result fails the schema that was listed.
            return (await client.list_tools()).tools, [await client.call_tool(name, {}) for name in schemas]

    listed, (*structured, text_only) = anyio.run(use)
    for result in structured:
        assert list(result.structured_content) == ["_rehearsal", "total"]
        assert "nothing was done" in result.structured_content["_rehearsal"]
    assert (listed[0].output_schema, listed[3].output_schema) == (schemas["open"], None)
    assert (text_only.structured_content, "nothing was done" in text_only.content[0].text) == (None, True)
