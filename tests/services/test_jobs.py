"""The only server that is pulled from is this file's own."""

import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from editor.core.trials.endpoint import all_credentials
from editor.mcp import pulling
from editor.services.jobs import JobRegistry, mask_credentials, request_credentials

SECRETS = ("marigold", "hunter-two", "open-sesame", "swordfish")


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def locked_server():
    """The address of a server that answers 401 to everything."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(401)
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def failed_pull(client, transactional_db, caplog, locked_server):
    """Pulls with a credential in every place, and gives the log record and what the page then shows."""

    def records():
        return [record for record in caplog.records if record.name == "editor.services.jobs"]

    def failed_pull():
        url = f"http://marigold:hunter-two@{locked_server}/mcp?key=open-sesame"
        page = client.post("/pull/", {"url": url, "header": "X-Key: Bearer swordfish"}).text
        wait_until(records)
        (record,) = records()
        return record, client.post("/pull/progress/", {"pull": re.search(r"\b[0-9a-f]{32}\b", page)[0]}).text

    return failed_pull


def test_a_failed_pull_is_logged(failed_pull, locked_server):
    record, page = failed_pull()
    assert record.levelname == "WARNING"
    assert record.getMessage().startswith(f"Pull from http://{locked_server}/mcp failed: ")
    assert "HTTP 401" in record.getMessage() and "HTTP 401" in page
    assert not any(secret in record.getMessage() for secret in SECRETS)


def test_a_crash_that_quotes_credentials_is_logged_with_them_masked(failed_pull, locked_server, monkeypatch):
    def crash(remote, progress):
        raise RuntimeError(f"{remote.url} with {remote.headers}, as {remote.url.password}")

    monkeypatch.setattr(pulling, "pull", crash)
    record, page = failed_pull()
    assert record.levelname == "ERROR" and record.exc_info is None
    assert "Traceback" in record.getMessage()
    assert f"RuntimeError: http://***@{locked_server}/mcp?***" in record.getMessage()
    assert "failed unexpectedly" in page
    assert not any(secret in record.getMessage() + page for secret in SECRETS)


@pytest.mark.parametrize("variable", ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"])
def test_a_providers_credential_is_masked(variable, monkeypatch):
    monkeypatch.setenv(variable, "swordfish")
    assert mask_credentials("refused swordfish", all_credentials()) == "refused ***"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sent Basic YW5uOnAgdzE=", "sent Basic ***"),
        ("the password p w1, or p%20w1", "the password ***, or ***"),
        ("ann cannot read v 7 on line 17", "*** cannot read v *** on line 17"),
        ("moved to https://bob:other@example.test/a?b=c now", "moved to https://***@example.test/a?*** now"),
        ("found sk-a1b2c3d4e5f6g7h8i9", "found " + "*" * 21),
    ],
)
def test_masking(text, expected):
    credentials = request_credentials("https://ann:p%20w1@example.test/mcp?v=7", {})
    assert mask_credentials(text, credentials) == expected


def test_a_job_holds_its_place_until_it_ends_and_its_state_afterwards():
    jobs, may_end = JobRegistry(max_at_once=1), threading.Event()
    assert jobs.add("first", "state")
    jobs.start("first", may_end.wait, "A job")
    assert not jobs.add("second", "state")
    may_end.set()
    wait_until(lambda: not jobs.running_keys())
    assert jobs.add("second", "state")
    assert jobs.get("first") == "state"
