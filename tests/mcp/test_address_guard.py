"""The resolver is a stub, and the only server is this test's own."""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from editor.core.errors import InputError
from editor.mcp import remote
from editor.mcp.pulling import pull
from tests.support.builders import tool
from tests.support.mcp_servers.running import upstream_on_http
from tests.support.people import Person
from tests.support.server import Server


@pytest.fixture
def redirector():
    """Answers every request by pointing to itself under another path, and keeps the hosts that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.headers["Host"].partition(":")[0])
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(307)
            self.send_header("Location", "/moved")
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port, asked
        server.shutdown()


@pytest.fixture(autouse=True)
def every_host_is_loopback(monkeypatch):
    async def resolve(host, port):
        return ["127.0.0.1"]

    monkeypatch.setattr(remote, "resolve", resolve)


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "192.168.0.1",
        "169.254.0.1",
        "100.64.0.1",
        "0.0.0.0",
        "::1",
        "fe80::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
    ],
)
def test_these_are_not_public(address):
    assert (remote.is_public(address), remote.is_public("93.184.215.14")) == (False, True)


def test_a_name_that_resolves_inward_is_never_connected_to(redirector):
    port, asked = redirector
    with pytest.raises(InputError, match="An admin can allow"):
        pull(remote.Remote(f"http://shop.test:{port}/", {}, set()))
    assert asked == []


def test_the_address_is_checked_again_after_a_redirect(redirector, monkeypatch):
    port, asked = redirector
    answers = iter([True])  # Public at first, as a rebinding name would be.
    monkeypatch.setattr(remote, "is_public", lambda address: next(answers, False))
    with pytest.raises(InputError, match="An admin can allow"):
        pull(remote.Remote(f"http://shop.test:{port}/", {}, set()))
    assert asked == ["shop.test"]


def test_in_team_mode_an_admin_allows_a_host_and_no_credential_is_kept(tmp_path):
    with upstream_on_http(tmp_path, [tool()]) as url, Server(tmp_path, TOOLBRIEF_TEAM="1") as server:
        admin = Person(server).join(server.setup_link, "admin")

        def pulled():
            answer = admin.post("/pull/", url=f"{url}?key=sesame", header="Authorization: Bearer sesame")
            while '{"pull": "' in answer.text:
                answer = admin.post("/pull/progress/", pull=answer.text.split('{"pull": "')[1][:32])
            return answer

        assert "An admin can allow" in pulled().text
        admin.post("/people/hosts/", host="127.0.0.1")
        assert pulled().headers["Location"] == "/catalogs/1/"
        assert url in admin.get("/catalogs/1/connect/").text
        server.command("backup", tmp_path / "all")
        assert b"sesame" not in gzip.decompress((tmp_path / "all").read_bytes()) + server.log.read_bytes()
