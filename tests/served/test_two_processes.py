"""Two servers share a database and a data folder, and each step of a task goes to the other one."""

import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.support.builders import tool
from tests.support.mcp_servers.running import SESAME, upstream, upstream_on_http
from tests.support.people import PASSWORD, Person, hidden
from tests.support.server import Server


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """The two start at the same moment, on an empty database. `here` and `there` are one admin's session at each."""
    first = Server(tmp_path_factory.mktemp("first"), TOOLBRIEF_TEAM="1")
    second = Server(tmp_path_factory.mktemp("second"), **first.environment)
    servers = [first.launch(), second.launch()]
    try:
        for server in servers:
            server.wait_until_ready()
        links = [urlsplit(server.setup_link).path for server in servers]
        before_use = [Person(server).get(link).status_code for server in servers for link in links]
        here = Person(first).join(links[1], "admin")
        there = Person(second, here.http.cookies)
        yield SimpleNamespace(servers=servers, links=links, before_use=before_use, here=here, there=there)
    finally:
        for server in servers:
            server.stop()


def test_both_links_for_the_first_admin_work_until_one_is_used(pair):
    assert pair.before_use == [200] * 4
    assert [Person(pair.servers[0]).get(link).status_code for link in pair.links] == [404, 404]


def test_a_sign_in_holds_at_both(pair):
    assert [person.get("/account/").status_code for person in (pair.here, pair.there)] == [200, 200]


def test_wrong_passwords_are_counted_together(pair):
    answers = [Person(server).post("/sign-in/", username="nobody", password=PASSWORD) for server in pair.servers * 3]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]


def test_each_shows_at_once_what_the_other_has_written(pair):
    catalog = pair.here.paste([tool(description="Get an order.")])
    draft = f"/api/v1{catalog}draft/mcp"
    assert "missing-return" in pair.there.get(catalog + "hints/").text
    url = re.search(rf"{catalog}tools/\d+/", pair.there.get(catalog).text)[0]
    for writer, reader, word in ((pair.here, pair.there, "total"), (pair.there, pair.here, "weight")):
        description = f"Get an order. Returns its id, date and {word}."
        reader.get(draft)
        writer.edit(url, description=description)
        assert reader.get(draft).json()["tools"][0]["description"] == description
        assert word in reader.get(catalog + "review/").text
        assert "get_order" in reader.http.get("/search/", params={"q": word}).text
        assert "missing-return" not in reader.get(catalog + "hints/").text


def test_a_pull_and_its_plan_pass_from_one_to_the_other(pair, tmp_path):
    def pulled(**fields):
        answer = pair.here.post("/pull/", url=url, header=SESAME, **fields)
        key = answer.text.split('{"pull": "')[1][:32]
        while key in answer.text:
            answer = pair.there.post("/pull/progress/", pull=key)
        return key, answer

    pair.there.post("/people/hosts/", host="127.0.0.1")
    with upstream_on_http(tmp_path, [tool()]) as url:
        key, answer = pulled()
        catalog = answer.headers["Location"]
        assert pair.here.post("/pull/progress/", pull=key).headers["Location"] == catalog

        upstream(tmp_path, [tool(), tool("get_shop")])
        _, plan = pulled(catalog=catalog.split("/")[2])
    fields = {name: hidden(plan.text, name) for name in ("incoming", "digest")}
    for name, value in re.findall(r'name="(\w+)"\s+value="([^"]*)"[^>]*\bchecked', plan.text):
        fields.setdefault(name, []).append(value)
    assert pair.here.post(catalog + "import/apply/", **fields).status_code == 302
    assert pair.there.get(f"/api/v1{catalog}draft/mcp").json()["tools"] == [tool(), tool("get_shop")]
