"""Variables in a server's URL and headers, and the configuration under Export → Proxy that uses them."""

import gzip
import html
import json
import re
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters

from editor.mcp.variables import arguments_without_credentials, expanded, expanded_url
from tests.support.builders import tool
from tests.support.mcp_servers.running import SESAME, upstream_on_http
from tests.support.people import Person
from tests.support.server import Server


@pytest.mark.parametrize(
    ("url", "headers", "expected"),
    [
        ("http://shop.test/a$b", {}, ["http://shop.test/a$$b"]),
        ("http://shop.test/?a-b=1&a_b=2", {}, ["http://shop.test/?a-b=$SERVER_A_B&a_b=$SERVER_A_B_"]),
        ("http://shop.test/?sesame", {}, ["$SERVER_URL"]),
        ("http://shop.test/?c2VzYW1lIQ==", {}, ["$SERVER_URL"]),
        ("http://me:sesame@shop.test/", {}, ["$SERVER_URL"]),
        ("http://shop.test/", {"X-Key": "open sesame"}, ["http://shop.test/", "--header", "X-Key: $SERVER_X_KEY"]),
    ],
)
def test_whatever_may_be_a_credential_becomes_a_variable(url, headers, expected):
    assert arguments_without_credentials(url, headers) == ["--url", *expected]


def test_variables_are_filled_in(monkeypatch):
    monkeypatch.setenv("KEY", "a+b&$c")
    monkeypatch.setenv("WHOLE", "http://shop.test/?a=1&b=2")
    assert expanded("X: $KEY ${KEY}s $$KEY 5$", "--header") == "X: a+b&$c a+b&$cs $KEY 5$"
    assert expanded_url("http://shop.test/?$top=1&key=$KEY") == "http://shop.test/?$top=1&key=a%2Bb%26%24c"
    assert expanded_url("$WHOLE") == "http://shop.test/?a=1&b=2"


@pytest.mark.slow
def test_a_missing_variable_is_named(run, tmp_path, monkeypatch):
    monkeypatch.delenv("SHOP_TOKEN", raising=False)
    monkeypatch.setenv("SHOP_KEY", "")
    with upstream_on_http(tmp_path, [tool()]) as url:
        unset = run("pull", "--url", url, "--header", "Authorization: Bearer $SHOP_TOKEN")
        empty = run("pull", "--url", url + "?key=${SHOP_KEY}")
    assert (unset[0], "--header uses the variable SHOP_TOKEN, which is not set" in unset[2]) == (2, True)
    assert (empty[0], "--url uses the variable SHOP_KEY, which is empty" in empty[2]) == (2, True)


@pytest.mark.slow
def test_the_configuration_works_as_pasted_and_no_credential_is_kept(tmp_path):
    async def call(configuration):
        secrets = dict.fromkeys(configuration["env"], "sesame")
        environment = secrets | {"PATH": str(tmp_path), "PYTHONPATH": str(Path(__file__).parents[2])}
        command = StdioServerParameters(command=configuration["command"], args=configuration["args"], env=environment)
        async with Client(command) as client:
            return (await client.call_tool("get_order", {})).content[0].text

    with upstream_on_http(tmp_path, [tool()]) as url, Server(tmp_path) as server:
        person = Person(server)
        answer = person.post("/pull/", url=f"{url}?key=sesame", header=SESAME)
        key = answer.text.split('{"pull": "')[1][:32]
        while key in answer.text:
            answer = person.post("/pull/progress/", pull=key)
        again = person.post("/pull/progress/", pull=key)
        assert answer.headers["Location"] == again.headers["Location"] == "/catalogs/1/"

        shown = re.search(r"<pre>(.*?)</pre>", person.get("/catalogs/1/connect/").text, re.DOTALL)[1]
        configuration = json.loads(html.unescape(shown))["mcpServers"]["vendor"]
        source = ["--url", f"{url}?key=$SERVER_KEY", "--header", "Authorization: Bearer $SERVER_AUTHORIZATION"]
        assert configuration["args"][-4:] == source
        assert anyio.run(call, configuration) == '["get_order", {}]'
        server.command("backup", tmp_path / "all")
        assert b"sesame" not in gzip.decompress((tmp_path / "all").read_bytes()) + server.log.read_bytes()
