"""Servers that the probe `server/discover` would break, and those on HTTP+SSE. All are children or on loopback."""

import json
import queue
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import anyio
import pytest

from editor.core import limits
from editor.core.errors import InputError
from editor.mcp import remote
from editor.mcp.child import Child
from editor.mcp.pulling import pull
from editor.mcp.remote import Remote
from editor.mcp.upstream import Upstream
from tests.support.builders import tool
from tests.support.mcp_servers.raw_client import proxy
from tests.support.mcp_servers.running import eventually, through, upstream_on_http

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SERVERS = ROOT / "tests/support/mcp_servers"
OLD_NAMES = ["ping", "crash", "wait"]
OLD_TOOLS = [tool(name) for name in OLD_NAMES]
RESULTS = {
    "initialize": {"protocolVersion": "2024-11-05", "capabilities": {}, "serverInfo": {"name": "old", "version": "1"}},
    "tools/list": {"tools": [tool("ping")]},
    "tools/call": {"content": [{"type": "text", "text": "pong"}]},
}


def names(source, seconds=30):
    return [pulled.name for pulled in pull(source, seconds)[0].tools]


def pinged_through_proxy(folder, *source):
    (folder / "ours.json").write_text(json.dumps([tool("ping")]))

    async def use(log):
        async with through("proxy", folder / "ours.json", *source, log=log) as client:
            return (await client.call_tool("ping", {})).content[0].text

    with (folder / "stderr").open("w") as log:
        return anyio.run(use, log)


def on_old_sdk(version, *arguments):
    folder = ROOT / ".old-sdks" / f"mcp-{version}"
    if not folder.is_dir():
        pytest.skip("Run `make old-sdks` first.")
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-S", str(SERVERS / "on_old_sdk.py"), *arguments]


@contextmanager
def hand_written(*, sse, endpoint="/messages", status=200):
    """An old server on HTTP+SSE or Streamable HTTP. Gives its URL, and the requests that it gets."""
    asked, streams = [], []

    class Handler(BaseHTTPRequestHandler):
        def begin(self, code, content_type="application/json"):
            self.send_response(code)
            self.send_header("Content-Type", content_type)
            self.send_header("Mcp-Session-Id", "1")
            self.end_headers()

        def do_DELETE(self):
            asked.append("DELETE")
            self.begin(200)

        def do_GET(self):
            asked.append("GET")
            self.begin(status if sse else 405, "text/event-stream")
            if sse and status == 200:
                streams.append(queue.Queue())
                self.wfile.write(f"event: endpoint\ndata: {endpoint}\n\n".encode())
                for answer in iter(streams[-1].get, None):
                    self.wfile.write(f"event: message\ndata: {answer}\n\n".encode())

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked.append(request["method"])
            answer = json.dumps({"jsonrpc": "2.0", "id": request.get("id"), "result": RESULTS.get(request["method"])})
            if sse and self.path != endpoint:
                self.begin(405)
            elif refusal := request.get("params", {}).get("arguments", {}).get("refuse"):
                if refusal != "silently":
                    self.begin(refusal)
            elif "id" not in request:
                self.begin(202)
            elif sse:
                self.begin(202)
                streams[-1].put(answer)
            else:
                self.begin(status)
                self.wfile.write(answer.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/?key=hunter2", asked
        finally:
            for events in streams:
                events.put(None)
            server.shutdown()


@pytest.mark.parametrize("how", ["lingering", "loudly", "silently"])
def test_a_child_that_dies_of_the_probe_is_started_again_without_it(how):
    # The SDK waits ten seconds for the probe's answer, so this limit also shows that a lingering one is not waited for.
    assert names(Child([sys.executable, str(SERVERS / "dies_of_probe.py"), how]), seconds=9) == ["ping"]


def test_the_proxy_reaches_such_a_child(tmp_path):
    assert pinged_through_proxy(tmp_path, "--", sys.executable, SERVERS / "dies_of_probe.py", "lingering") == "pong"


def test_a_child_of_both_eras_that_is_slow_to_start_stays_in_the_new_one():
    assert names(Child([sys.executable, str(SERVERS / "both_eras.py")])) == ["ping"]


def test_an_invalid_list_is_refused_with_the_field_at_fault():
    with pytest.raises(InputError, match=r"not valid MCP \(cacheScope: Field required\)"):
        pull(Child([sys.executable, str(SERVERS / "both_eras.py"), "confused"]))


def test_a_child_that_is_slow_to_fail_for_its_own_reason_is_started_once(tmp_path):
    code = "import sys, time; open(sys.argv[1], 'a').write('start '); time.sleep(1.1); sys.exit('No API key')"
    with pytest.raises(InputError, match=r"exited with status 1\. Its stderr ends: No API key$"):
        pull(Child([sys.executable, "-c", code, str(tmp_path / "starts")]))
    assert (tmp_path / "starts").read_text() == "start "


@pytest.mark.parametrize("version", ["1.6.0", "1.9.3"])
def test_a_real_old_sdk_on_stdio(tmp_path, version):
    assert names(Child(on_old_sdk(version, "stdio"))) == OLD_NAMES
    with proxy(tmp_path, "--", *on_old_sdk(version, "stdio"), tools=OLD_TOOLS) as client:
        assert client.text("ping") == "pong"
        assert "may have run" in client.text("crash")
        assert client.text("ping") == "pong"
        assert client.call("wait", _meta={"progressToken": 1})["method"] == "notifications/progress"
        client.write(method="notifications/cancelled", params={"requestId": 0})
        eventually(lambda: client.text("ping") == "pong")  # These versions crash when a call is cancelled.


@contextmanager
def old_sdk_on_http(version, transport, port):
    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(on_old_sdk(version, transport, str(port))) as process:
        try:
            eventually(listens)
            yield
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("version", "transport", "path", "stateless"),
    [
        ("1.6.0", "sse", "sse", False),
        ("1.9.3", "streamable-http", "mcp", False),
        ("1.9.3", "streamable-http", "mcp", True),
    ],
)
def test_a_real_old_sdk_on_http_survives_pulls_and_may_restart(
    tmp_path, monkeypatch, version, transport, path, stateless
):
    monkeypatch.setenv("FASTMCP_STATELESS_HTTP", str(stateless))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/{path}"
    with ExitStack() as stack:
        with old_sdk_on_http(version, transport, port):
            assert [names(Remote(url, {})) for _ in range(2)] == [OLD_NAMES, OLD_NAMES]
            client = stack.enter_context(proxy(tmp_path, "--url", url, tools=OLD_TOOLS))
            assert client.text("ping") == "pong"
            assert "may have run" in client.text("crash")
        assert "did not run" in client.text("ping")
        with old_sdk_on_http(version, transport, port):
            assert client.text("ping") == "pong"


@pytest.mark.parametrize("sse", [False, True])
def test_an_old_server_at_a_url_gets_nothing_that_would_crash_it(sse):
    with hand_written(sse=sse) as (url, asked):
        assert names(Remote(url, {}, {"127.0.0.1"})) == ["ping"]
    assert not {"server/discover", "DELETE"} & set(asked)


def test_the_proxy_reaches_a_server_on_sse_and_outlasts_a_failed_post(tmp_path):
    with hand_written(sse=True) as (url, asked), proxy(tmp_path, "--url", url, tools=[tool("ping")]) as client:
        for refusal, words in ((429, "did not run"), ("silently", "may have run")):
            assert words in client.text("ping", arguments={"refuse": refusal})
            assert client.text("ping") == "pong"
    assert asked.count("tools/call") == 4


def test_a_new_server_at_a_url_is_spoken_to_in_the_new_protocol(tmp_path):
    async def version(url):
        upstream = Upstream(Remote(url, {"Authorization": "Bearer sesame"}))
        async with upstream.connected():
            return upstream.client.protocol_version

    with upstream_on_http(tmp_path, [tool()]) as url:
        assert anyio.run(version, url) == "2026-07-28"


@pytest.mark.parametrize(
    ("sse", "status", "advice", "requests"),
    [
        (False, 401, "HTTP 401. Check the authentication header.", ["initialize"]),
        (False, 500, "HTTP 500. Its log may say why.", ["initialize"]),
        (False, 404, "HTTP 404. Check the address.", ["initialize", "server/discover", "initialize", "GET"]),
        (True, 401, "HTTP 401. Check the authentication header.", ["initialize", "GET"]),
    ],
)
def test_a_refusal_keeps_its_cause(sse, status, advice, requests):
    with hand_written(sse=sse, status=status) as (url, asked), pytest.raises(InputError) as error:
        pull(Remote(url, {}))
    assert (str(error.value).endswith(advice), "hunter2" in str(error.value), asked) == (True, False, requests)


def test_the_sse_stream_goes_through_the_address_guard(monkeypatch):
    answers = iter([True])  # Public for the first POST only.
    monkeypatch.setattr(remote, "is_public", lambda address: next(answers, False))
    with hand_written(sse=True) as (url, asked), pytest.raises(InputError):
        pull(Remote(url, {}, set()))
    assert asked == ["initialize"]


def test_an_sse_server_cannot_send_us_to_another_server(monkeypatch):
    monkeypatch.setattr(remote, "_SSE_ENDPOINT_SECONDS", 1)
    with (
        hand_written(sse=False) as (other_url, asked_of_other),
        hand_written(sse=True, endpoint=other_url) as (url, _),
        pytest.raises(InputError, match="no address on the same host"),
    ):
        pull(Remote(url, {}))
    assert asked_of_other == []


def test_an_sse_event_is_capped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    with hand_written(sse=True) as (url, asked), pytest.raises(InputError, match="100"):
        pull(Remote(url, {}))
    assert "tools/list" not in asked
