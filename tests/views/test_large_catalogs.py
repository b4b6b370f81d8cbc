"""Finding one's way in many tools, at a cost that does not grow with them."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from editor.services.draft.catalogs import create_catalog
from editor.services.draft.tools import save_tool
from editor.services.releasing import releases
from editor.services.review import threads
from editor.services.review.pending import Pending
from editor.services.saving import Basis
from tests.support.builders import text, tool, toolset

PAGES = """. hints/ overlap/ clients/ tokens/ rules/ history/ review/ releases/ ship/ export/ settings/ requests/
    trials/ list/ hints/count/ hints/should-be-enum/fix/ tools/ENTRY/ tools/ENTRY/history/ / /search/?q=thing"""


def things(count):
    sort = {"sort": text("Order: new or old.")}
    return create_catalog("Things", toolset(*(tool(f"get_thing{n:03}", f"Get thing {n}.", sort) for n in range(count))))


def names(answer):
    return list(dict.fromkeys(re.findall(r"thing(\d+)", answer.text.replace("<wbr>", ""))))


def queries(client, count):
    catalog = things(count)
    releases.make_release(None, catalog, Pending(catalog).snapshot.digest)
    for entry in catalog.entries.all():
        save_tool(None, entry, entry.head().raw | {"title": "Edited"}, {}, Basis(1))
        threads.start_thread(None, catalog, entry, "", "", "Why?", None)
    counts = {}
    for page in PAGES.split():
        path = page.strip(".").replace("ENTRY", str(entry.pk))
        with CaptureQueriesContext(connection) as made:
            assert client.get(path if path.startswith("/") else catalog.get_absolute_url() + path).status_code == 200
        counts[page] = len(made)
    client.post(catalog.get_absolute_url() + "delete/")
    return counts


def test_no_pages_queries_grow_with_the_tools(client, db):
    assert queries(client, 3) == queries(client, 30)


@pytest.fixture
def url(db):
    return things(230).get_absolute_url()


def test_the_table_is_paged_sorted_and_filtered_as_a_whole(client, url):
    assert [len(names(client.get(url, {"page": page}))) for page in (1, 2)] == [200, 30]
    assert names(client.get(url, {"sort": "-name"}))[0] == "229"
    assert names(client.get(url, {"q": "THING 225"})) == ["225"]
    assert "get_thing225" in client.get(url, {"q": "225", "open": ""}, follow=True).text.partition("</title>")[0]


def test_the_side_list_comes_in_stretches_that_leave_no_gap(client, url):
    listed, more = [], f"{url}list/"
    while more:
        answer = client.get(more)
        listed += names(answer)
        more = next(iter(re.findall(r'hx-get="([^"&]+after=\d+)', answer.text)), None)
    assert listed == [f"{n:03}" for n in range(230)]


def test_hints_counted_in_parts_add_up(client, url):
    answer = client.get(url)
    while more := re.search(r'hx-get="([^"]+/hints/count/\?done[^"]+)"', answer.text):
        answer = client.get(more[1].replace("&amp;", "&"))
    assert "<table" not in answer.text
    assert re.search(r"\d+ warnings", answer.text)[0] in client.get(url + "hints/").text


def test_search_covers_every_catalog_and_puts_names_first(client, catalog):
    create_catalog(
        "Post", toolset(tool("send_letter", "Mails a parcel."), tool("get_parcel", "Ищет посылку.", {"zip": text()}))
    )

    def found(words):
        return re.findall(r'class="code">(\w+)<', client.get("/search/", {"q": words}).text)

    assert found("parcel") == ["get_parcel", "send_letter"]
    assert found("ПОСЫЛКУ") == found("zip") == ["get_parcel"]
    assert found("orders search") == ["search_orders"]
    assert found("\0") == found("no such words") == []


def test_search_shows_only_what_a_person_may_see_and_do(team, catalog):
    def offered(who, words):
        return (
            team[who].get("/search/", {"q": words, "catalog": catalog.pk}, headers={"X-Requested-With": "fetch"}).text
        )

    assert "search_orders" in offered("viewer", "orders") and "search_orders" not in offered("stranger", "orders")
    assert "New tool" in offered("editor", "new tool") and "New tool" not in offered("viewer", "new tool")
