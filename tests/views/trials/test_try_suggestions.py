import json
from html import unescape

import pytest
from django.utils import timezone

from editor.core.trials.results import Comparison
from editor.services.trials import trials
from tests.support.provider import provider


@pytest.fixture
def sent(monkeypatch):
    """What the scripted provider receives. A run's job is done at once, on the test's own connection."""

    monkeypatch.setattr(trials._jobs, "add", lambda key, state: True)
    monkeypatch.setattr(trials._jobs, "start", lambda key, work, *_: work())
    with provider() as (environment, bodies):
        for name, value in (environment | {"TOOLBRIEF_MODELS": "openai:m"}).items():
            monkeypatch.setenv(name, value)
        yield bodies


@pytest.fixture
def card(client, catalog):
    """Gives the card's text. With fields, it first starts a run."""

    def card(**fields):
        url = f"/catalogs/{catalog.pk}/trials/edits/"
        answer = client.post(url + "start/", {"model": "openai:m"} | fields) if fields else client.get(url)
        return " ".join(unescape(answer.text).split())

    return card


@pytest.fixture
def edit(catalog):
    """It wins list_orders one request of its own and one of search_orders's, which gets all that no tool mentions."""
    search, listing, _ = catalog.entries.all()
    for text, expected in [("about history", listing), ("about words", search), ("about colour", search)]:
        catalog.requests.create(text=text, entry=expected)
    new = "List orders: about history, about words."
    return listing.suggested_edits.create(pointer="/description", old="List orders.", new=new, origin="openai:writer")


def test_both_wordings_are_run_and_nothing_is_accepted(sent, card, edit):
    assert "the endpoint in OPENAI_BASE_URL" in card() and "input tokens a round" in card()
    assert sent == []
    page = card(repeats=2)
    assert [edit.new in json.dumps(body) for body in sent] == [False] * 6 + [True] * 6
    assert "1 fixed, 1 broken, 1 unchanged" in page
    assert "4 of 6 without the edits, 4 of 6 with them" in page
    assert "Broken</span> about words" in page and "2 of 2 → 0 of 2 · got list_orders" in page
    assert "Too few to tell: 2 requests" in page
    assert "changed since" not in page and "came from" not in page
    assert edit.entry.revisions.count() == 1


def test_one_tools_edits_are_tried_alone_and_stale_ones_never(sent, card, edit, entry):
    entry.suggested_edits.create(pointer="/description", old="Search orders.", new="Other tool's text.")
    edit.entry.suggested_edits.create(pointer="/description", old="Older text.", new="Stale text.")
    assert "All tools · 2 edits" in card()
    assert "changed since" not in card(repeats=1, tool=edit.entry_id)
    assert [text in json.dumps(sent) for text in (edit.new, "Other tool's", "Stale")] == [True, False, False]


@pytest.mark.parametrize(
    ("origin", "warning"),
    [("openai:m", "the same model as"), ("openai:writer", "the same model as"), ("pasted", "a pasted answer")],
)
def test_requests_that_may_flatter_the_result_are_pointed_out(sent, card, edit, catalog, origin, warning):
    catalog.requests.create(text="Hello", origin=origin)
    catalog.requests.create(text="Goodbye", origin="anthropic:other")
    assert f"1 request came from {warning}" in card(repeats=1)


def test_later_changes_are_pointed_out(client, sent, card, edit, entry, open_editor):
    card(repeats=1)
    entry.suggested_edits.create(pointer="/description", old="Search orders.", new="Finds orders.")
    assert "The suggestions have changed since" in card() and "The tools have changed" not in card()
    open_editor(entry)("save", description="Other words.")
    assert "The tools have changed since" in card() and "The suggestions have changed" not in card()
    client.post(f"{edit.entry.get_absolute_url()}delete/")
    assert "Try before accepting" not in card()
    assert "no open edits to try" in card(repeats=1)


def test_a_run_of_errors_leaves_the_last_result(sent, card, edit, catalog):
    card(repeats=1)
    catalog.requests.all().delete()
    catalog.requests.create(text="400")
    page = card(repeats=1)
    assert "nothing to compare" in page and "HTTP 400" in page
    assert "1 fixed, 1 broken, 1 unchanged" in page


def test_a_cut_prompt_is_pointed_out(sent, card, edit, catalog):
    edit.new = "List orders. " * 2000
    edit.save()
    catalog.requests.create(text="small context")
    assert "may not have seen every tool" in card(repeats=1)


def test_enough_requests_can_still_differ_by_chance(sent, card, edit, catalog):
    for number in range(8):
        catalog.requests.create(text=f"Request {number}", entry=edit.entry)
    page = card(repeats=1)
    assert "may be chance" in page and "Too few" not in page


@pytest.mark.parametrize(
    ("fixed", "broken", "may_be_chance"), [(0, 0, False), (5, 0, True), (6, 0, False), (7, 1, True), (1, 8, False)]
)
def test_the_sign_test(fixed, broken, may_be_chance):
    assert Comparison([None] * fixed, [None] * broken, 0).may_be_chance == may_be_chance


def test_a_run_gives_heartbeats_while_it_waits(sent, card, edit, catalog, monkeypatch):
    monkeypatch.setattr(trials, "_SECONDS_BETWEEN_HEARTBEATS", 0.1)
    catalog.requests.create(text="steady")
    card(repeats=1)
    run = catalog.runs.get()
    assert (run.alive_at - run.created_at).total_seconds() > 0.3


def test_a_live_run_shows_progress_and_is_cancelled(client, sent, card, edit, catalog):
    card(repeats=1)
    catalog.runs.update(state="running", alive_at=timezone.now())
    assert "6 of 6" in card() and "every 1s" in card()
    client.post(f"/catalogs/{catalog.pk}/trials/{catalog.runs.get().pk}/cancel/", headers={"HX-Request": "true"})
    assert "Cancelled" in card() and "every 1s" not in card()
