"""Runs as they stand in the database, which is all that a second server process sees of them."""

import json
import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from editor.core.jsondoc.codec import compact
from editor.core.trials.requests import Request
from editor.core.trials.results import Answer, content_digest
from editor.services.draft.catalogs import create_catalog
from editor.services.draft.snapshots import snapshot_of
from editor.services.releasing import releases
from editor.services.trials import samples, trials
from tests.support.builders import tool, toolset

REQUESTS = [Request("Find mine", "search_orders"), Request("Show all", "list_orders")]
SEARCH, LIST, ERROR = Answer("search_orders"), Answer("list_orders"), Answer(error="HTTP 500")


def store_run(catalog, *answers, **fields):
    fields = {"release": 0, "state": "finished", "digest": content_digest(snapshot_of(catalog).toolset)} | fields
    run = catalog.runs.create(model="openai:m", repeats=1, requests=compact(REQUESTS), **fields)
    for place, answer in enumerate(answers):
        run.answers.create(place=place, answer=json.dumps(answer))
    return run


@pytest.fixture
def released(catalog, entry, open_editor):
    """A run on release 1, where the first request goes wrong. The draft has been edited since."""
    samples.add_requests(None, catalog, REQUESTS)
    releases.make_release(None, catalog, snapshot_of(catalog).digest)
    run = store_run(catalog, LIST, LIST, release=1)
    open_editor(entry)("save", description="Finds orders by words.")
    catalog.refresh_from_db()
    return run


@pytest.fixture
def model_card(client, catalog):
    def model_card(page="review"):
        text = client.get(f"/catalogs/{catalog.pk}/{page}/").text
        return " ".join(text.partition("openai:m\n")[2].partition("</section>")[0].split())

    return model_card


@pytest.mark.parametrize("answers", [(ERROR, ERROR), (SEARCH, ERROR), (ERROR, LIST), ()])
@pytest.mark.parametrize("page", ["review", "trials"])
def test_errors_leave_a_real_comparison_whole(catalog, released, model_card, answers, page):
    store_run(catalog, SEARCH, LIST)
    store_run(catalog, *answers)
    store_run(catalog, ERROR, ERROR, release=1, digest=released.digest)
    store_run(catalog, ERROR, LIST, release=1, digest=released.digest)
    assert "1 fixed, 0 broken, 1 unchanged" in model_card(page)
    assert "Not compared" not in model_card(page)


def test_errors_on_a_newer_draft_leave_the_older_comparison_marked(catalog, released, model_card):
    store_run(catalog, SEARCH, LIST, digest="an earlier draft")
    for _ in range(25):
        store_run(catalog, ERROR, ERROR)
    assert "1 fixed, 0 broken, 1 unchanged" in model_card()
    assert "The tools have changed since" in model_card()


def test_errors_alone_are_no_comparison_and_some_are_counted_apart(catalog, released, model_card):
    store_run(catalog, ERROR, ERROR)
    assert model_card() == ""
    store_run(catalog, SEARCH, ERROR)
    assert "1 fixed, 0 broken, 0 unchanged" in model_card()
    assert "Not compared: 1 request" in model_card()


def test_a_newer_answer_replaces_an_older_one(catalog, released, model_card):
    store_run(catalog, SEARCH, LIST)
    store_run(catalog, LIST, SEARCH)
    assert "0 fixed, 1 broken, 1 unchanged" in model_card()


def test_a_run_on_suggested_edits_is_not_one_of_the_draft(client, catalog, released, model_card):
    run = store_run(catalog, SEARCH, LIST, tried_edits="[]")
    assert model_card() == ""
    assert f"/trials/{run.pk}/" not in client.get(f"/catalogs/{catalog.pk}/trials/").text


@pytest.fixture
def start(client, monkeypatch):
    """Starts a run whose job hangs until the test ends."""
    monkeypatch.setenv("TOOLBRIEF_MODELS", "openai:m")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1")
    ended = threading.Event()
    monkeypatch.setattr(trials, "_collect_answers", lambda *_: ended.wait())

    def start(catalog):
        samples.add_requests(None, catalog, [Request("Hello", None)])
        return client.post(f"/catalogs/{catalog.pk}/trials/start/", {"model": "openai:m", "repeats": 1})

    yield start
    ended.set()


def test_a_silent_run_is_interrupted_and_gives_way_for_good(client, catalog, start):
    run = store_run(catalog, state="running", alive_at=timezone.now())
    url = f"/catalogs/{catalog.pk}/trials/{run.pk}/"
    assert "Running" in client.get(url).text
    assert "Another run is under way" in start(catalog).text

    catalog.runs.update(alive_at=timezone.now() - timedelta(seconds=11))
    assert "Interrupted" in client.get(url).text
    assert start(catalog).status_code == 302
    # Its process had only stalled, and gives a heartbeat again.
    catalog.runs.update(alive_at=timezone.now())
    assert "Interrupted" in client.get(url).text


def test_hanging_and_cancelled_runs_do_not_hold_up_other_catalogs(client, catalog, start):
    for _ in range(4):
        client.post(start(catalog).headers["Location"] + "cancel/")
    others = [create_catalog(f"Shop {number}", toolset(tool())) for number in range(4)]
    assert [start(other).status_code for other in others] == [302] * 4
