import json
from datetime import timedelta

import pytest
from django.utils import timezone

from editor.core.suggestions.questions import version_of
from editor.models import SuggestedEdit
from editor.services.draft import tools
from editor.services.draft.catalog_copies import duplicate_catalog
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints import hint_settings, suggestions
from tests.support.releasing import edit, release

ADDED = "Returns each order's id, total and status."


def current(catalog):
    catalog.refresh_from_db()
    return snapshot_of(catalog)


def answer_for(catalog, added=ADDED):
    version = version_of(current(catalog).toolset.tools[0])
    change = {"tool": "search_orders", "pointer": "/description", "version": version, "add": added, "reason": "<Why>"}
    pair = {"tool": "search_orders", "sibling": "get_order", "reason": "Both find an order."}
    requests = [{"request": "Find my order", "expect": "search_orders"}, {"request": "Hello", "expect": None}]
    answer = {"edits": [change, change | {"tool": "nothing"}], "pairs": [pair], "requests": requests}
    return f"Here it is.\n```json\n{json.dumps(answer)}\n```"


def description(entry):
    entry.refresh_from_db()
    return entry.head().raw["description"]


@pytest.fixture
def url(catalog):
    return f"{catalog.get_absolute_url()}suggestions/"


@pytest.fixture
def decide(client, catalog, url):
    """Pastes an answer, and gives a function that decides on its edit."""
    assert client.post(f"{url}paste/", {"text": answer_for(catalog)}).status_code == 302
    edit_id = suggestions.open_edits(catalog).get().pk
    return lambda answer, **fields: client.post(f"{url}edits/", {"edit": edit_id, "answer": answer} | fields)


def test_a_pasted_answer_is_shown_and_applies_nothing(client, decide, url, entry, catalog):
    page = client.get(url).text
    assert "clears missing-return" in page
    assert "&lt;Why&gt;" in page
    assert "Dropped 1: naming an unknown tool." in page
    assert (description(entry), catalog.requests.count()) == ("Search orders.", 0)


def test_a_bad_paste_names_its_cause_and_stores_nothing(client, url, catalog):
    response = client.post(f"{url}paste/", {"text": client.get(f"{url}questions/1/").text})
    assert (response.status_code, catalog.suggestion_runs.count()) == (422, 0)
    assert "This is the question itself" in response.text


def test_the_question_leaves_out_dismissed_hints(client, url, catalog, entry):
    def hint_count():
        return client.get(f"{url}questions/1/?tool={entry.pk}").text.count("- Hint at")

    before, snapshot = hint_count(), current(catalog)
    finding = next(each for each in snapshot.findings_of(entry.pk).open if each.rule == "missing-return")
    hint_settings.dismiss(None, entry, snapshot.tools[entry.pk], finding, "Known")
    assert hint_count() == before - 1


def test_an_edit_is_accepted_once_and_labelled(client, decide, catalog, entry):
    release(catalog)
    assert "Accepted" in decide("accept").text
    assert "Accepted" in decide("accept").text
    assert "Accepted" in decide("reject").text
    assert (description(entry), entry.head_number) == (f"Search orders. {ADDED}", 2)
    edit(entry, title="Mine")
    for page in ("history", "review"):
        assert client.get(f"{catalog.get_absolute_url()}{page}/").text.count("Suggested in a pasted answer") == 1
    release(catalog)
    edit(entry, title="Mine again")
    assert "Suggested in" not in client.get(f"{catalog.get_absolute_url()}review/").text


def test_undo_takes_back_the_text_and_its_label_in_review(client, decide, catalog, entry):
    release(catalog)
    decide("accept")
    decide("undo", batch=entry.revisions.latest("number").page)
    assert (description(entry), suggestions.open_edits(catalog).count()) == ("Search orders.", 1)
    edit(entry, title="Mine")
    assert "Suggested in" not in client.get(f"{catalog.get_absolute_url()}review/").text


def test_undo_keeps_a_later_edit(decide, entry):
    decide("accept")
    batch = entry.revisions.latest("number").page
    edit(entry, description="Mine.")
    assert (decide("undo", batch=batch).status_code, description(entry)) == (409, "Mine.")


def test_changed_text_is_not_overwritten(decide, entry):
    edit(entry, description="Mine.")
    assert "text that has since changed" in decide("accept").text
    assert description(entry) == "Mine."


def test_an_edit_follows_a_rename(decide, entry):
    edit(entry, name="find_orders")
    decide("accept")
    assert (description(entry), entry.head().raw["name"]) == (f"Search orders. {ADDED}", "find_orders")


@pytest.mark.parametrize("change", ["rename", "delete"])
def test_an_edit_that_names_a_sibling_is_refused_once_that_is_gone(client, url, catalog, entry, change):
    client.post(f"{url}paste/", {"text": answer_for(catalog, "To see them all, use list_orders instead.")})
    sibling = catalog.entries.all()[1]
    if change == "rename":
        edit(sibling, name="browse_orders")
    else:
        tools.set_deleted(None, sibling, True)
    response = client.post(f"{url}edits/", {"edit": SuggestedEdit.objects.get().pk, "answer": "accept"})
    assert "naming an unknown tool" in response.text
    assert description(entry) == "Search orders."


def test_a_deleted_tools_suggestions_wait_for_it(client, decide, url, catalog, entry):
    tools.set_deleted(None, entry, True)
    assert "has been deleted" in decide("accept").text
    assert "Find my order" not in client.get(url).text
    assert client.get(f"{catalog.get_absolute_url()}overlap/").status_code == 200
    tools.set_deleted(None, entry, False)
    assert "Accepted" in decide("accept").text


def test_what_was_rejected_is_not_offered_again(client, decide, url, catalog):
    decide("reject")
    client.post(f"{url}paste/", {"text": answer_for(catalog)})
    assert not suggestions.open_edits(catalog)
    assert "Dropped 4: already suggested" in client.get(url).text


def test_a_replaced_edit_cannot_be_accepted_from_an_old_page(client, decide, url, catalog, entry):
    client.post(f"{url}paste/", {"text": answer_for(catalog, "Returns ids.")})
    assert (decide("accept").status_code, description(entry)) == (409, "Search orders.")
    assert SuggestedEdit.objects.get().new == "Search orders. Returns ids."


def test_a_pair_joins_those_to_settle(client, decide, url, catalog):
    one, _, other = current(catalog).ids
    assert "Both find an order." in client.get(f"{catalog.get_absolute_url()}overlap/").text
    assert "1 suggested pair" in client.get(url).text
    client.post(f"{catalog.get_absolute_url()}overlap/settle/", {"one": one, "other": other, "answer": "distinct"})
    assert "suggested pair" not in client.get(url).text


def test_accepted_requests_are_labelled_and_replace_none(client, decide, url, catalog):
    shown = [each.pk for each in suggestions.open_requests(catalog)]
    catalog.requests.create(text="Find my order")
    for _ in range(2):
        client.post(f"{url}requests/", {"accept": "all", "shown": shown})
    assert list(catalog.requests.values_list("text", "entry", "origin")) == [
        ("Find my order", None, ""),
        ("Hello", None, "pasted"),
    ]
    assert client.get(f"{catalog.get_absolute_url()}requests/").text.count("Suggested in a pasted answer") == 1


def test_another_catalog_cannot_decide(client, decide, catalog):
    copy = duplicate_catalog(None, catalog, "Copy")
    theirs = suggestions.open_edits(catalog).get().pk
    response = client.post(f"{copy.get_absolute_url()}suggestions/edits/", {"edit": theirs, "answer": "reject"})
    assert (response.status_code, suggestions.open_edits(catalog).count()) == (409, 1)


def test_a_duplicate_has_its_own_suggestions(decide, catalog, entry):
    copy = duplicate_catalog(None, catalog, "Copy")
    assert (len(suggestions.suggested_pairs(copy)), suggestions.open_requests(copy).count()) == (1, 2)
    assert suggestions.accept_edit(None, copy, suggestions.open_edits(copy).get().pk)
    assert description(entry) == "Search orders."


def test_nothing_is_sent_that_the_page_did_not_tell_of(client, url, catalog, monkeypatch):
    monkeypatch.setenv("TOOLBRIEF_MODELS", "openai:m")
    response = client.post(f"{url}start/", {"model": "openai:m", "digest": "of an older page"})
    assert (response.status_code, catalog.suggestion_runs.count()) == (409, 0)


def test_a_run_is_live_until_it_falls_silent(client, url, catalog):
    catalog.suggestion_runs.create(origin="openai:m")
    assert "Asking openai:m" in client.get(url).text
    catalog.suggestion_runs.update(alive_at=timezone.now() - timedelta(minutes=1))
    assert "Interrupted" in client.get(url).text
