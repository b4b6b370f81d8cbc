"""The five tabs: which one each address marks, and their counts."""

import re

import pytest

from editor.services.draft.catalogs import create_catalog
from editor.services.draft.tools import save_tool
from editor.services.releasing import releases
from editor.services.review.pending import Pending
from editor.services.saving import Basis
from tests.support.builders import tool, toolset

PLACES = {
    "": ["Tools"],
    "tokens/": ["Tools"],
    "import/": ["Tools"],
    "hints/": ["Hints", "By rule"],
    "hints/should-be-enum/fix/": ["Hints", "By rule"],
    "overlap/": ["Hints", "Look-alikes"],
    "clients/": ["Hints", "Clients"],
    "rules/": ["Hints", "Rule settings"],
    "trials/": ["Trials", "Results"],
    "requests/": ["Trials", "Sample requests"],
    "review/": ["Review", "Changes"],
    "history/": ["Review", "History"],
    "releases/": ["Review", "Releases"],
    "export/?format=openai": ["Export", "Files"],
    "ship/": ["Export", "Source code"],
    "connect/": ["Export", "Proxy"],
    "connect/?rehearse": ["Export", "Rehearsal"],
    "settings/": [],
}


def count_on(tab, page):
    found = re.search(rf'id="{tab}-waiting"[^>]*>(?:\s*<span[^>]*>)+\s*(\d+)', page)
    return int(found[1]) if found else None


@pytest.mark.parametrize(("path", "marked"), PLACES.items())
def test_every_address_marks_its_tab_and_offers_the_manifest(client, catalog, path, marked):
    page = client.get(catalog.get_absolute_url() + path).text
    strips = "".join(re.findall(r'<nav class="(?:sub)?tabs".*?</nav>', page, re.S))
    assert [label.strip() for label in re.findall(r"aria-current=[^>]+>([^<]+)", strips)] == marked
    assert f'href="{catalog.get_absolute_url()}export/mcp/"' in page


def test_a_tab_has_a_count_only_while_something_waits(client, catalog, entry):
    releases.make_release(None, catalog, Pending(catalog).snapshot.digest)
    page = client.get(catalog.get_absolute_url()).text
    assert (count_on("review", page), count_on("export", page)) == (None, None)
    save_tool(None, entry, entry.head().raw | {"description": ""}, {}, Basis(1))
    page = client.get(catalog.get_absolute_url()).text
    assert (count_on("review", page), count_on("export", page)) == (1, 1)
    assert count_on("hints", page) > 0


def test_working_alone_nothing_waits_for_review_before_the_first_release(client, catalog, entry):
    save_tool(None, entry, entry.head().raw | {"description": "Find orders."}, {}, Basis(1))
    page = client.get(catalog.get_absolute_url() + "review/").text
    assert count_on("review", page) is None and "1 edit since the import" in page


def test_a_large_catalogs_page_neither_lints_nor_compares(client, db, monkeypatch):
    url = create_catalog("Many", toolset(*(tool(f"get_thing{n}") for n in range(201)))).get_absolute_url()
    monkeypatch.setattr("editor.services.draft.snapshots.check_tool_cached", None)
    monkeypatch.setattr("editor.services.source.shipping.changes_to_ship", None)
    page = client.get(url + "settings/").text
    assert f"{url}hints/count/?done=0" in page and f"{url}ship/count/" in page


def test_the_chart_is_folded_until_it_is_asked_for(client, catalog):
    url = catalog.get_absolute_url()
    assert "on every turn" in client.get(url).text and "table bars" not in client.get(url).text
    assert "table bars" in client.get(url + "tokens/").text
    assert "<main" not in client.get(url + "tokens/", headers={"HX-Request": "true"}).text


def test_an_empty_budget_reads_well_in_russian(client, catalog):
    page = client.get(catalog.get_absolute_url() + "tokens/", headers={"Accept-Language": "ru"}).text
    assert 'placeholder="Не задан"' in page
