import pytest
from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse

from editor.core.trials.requests import Request
from editor.services.draft import tools
from editor.services.trials import samples

HELLO = 'Hi, what is new? | search_orders | {"sort": "new"}'


@pytest.fixture
def paste(client, catalog):
    return lambda text: client.post(reverse("requests-import", args=[catalog.pk]), {"text": text})


@pytest.fixture
def add(client, catalog):
    def add(entry, text):
        return client.post(reverse("request-add", args=[catalog.pk, entry.pk]), {"text": text}, HTTP_HX_REQUEST="true")

    return add


@pytest.fixture
def remove_first(client, catalog):
    def remove_first():
        answer = client.post(reverse("request-remove", args=[catalog.pk]), {"request": catalog.requests.first().pk})
        return undo_url(answer)

    return remove_first


def undo_url(answer):
    return list(get_messages(answer.wsgi_request))[-1].extra_tags


def stored(catalog):
    return list(catalog.requests.values())


@pytest.mark.parametrize(("place", "told"), [(0, "has that request already"), (1, "already expects search_orders")])
def test_a_tools_page_leaves_a_known_request_as_it_is(catalog, paste, add, place, told):
    paste(HELLO)
    before = stored(catalog)
    assert told in add(catalog.entries.all()[place], " Hi, what is new? ").json()["error"]
    assert stored(catalog) == before != []


def test_a_deleted_tools_request_is_free_for_another(catalog, paste, add):
    paste(HELLO)
    one, other, _ = catalog.entries.all()
    tools.set_deleted(None, one, True)
    assert add(other, "Hi, what is new?").status_code == 204
    assert catalog.requests.get().entry == other


def test_adding_a_known_text_or_importing_it_without_arguments_changes_nothing(catalog, paste):
    paste(HELLO + "\nThanks, bye |")
    before = stored(catalog)
    assert not undo_url(paste("Hi, what is new? | search_orders\nThanks, bye |"))
    samples.add_requests(None, catalog, [Request("Thanks, bye", "list_orders")])
    assert stored(catalog) == before and len(before) == 2


def test_an_import_that_moves_a_request_can_be_undone(client, catalog, paste):
    paste(HELLO)
    before = stored(catalog)
    undo = undo_url(paste("Hi, what is new? | list_orders"))
    assert catalog.requests.get().entry == catalog.entries.all()[1]
    client.post(undo)
    assert stored(catalog) == before


def test_one_text_with_two_tools_is_refused(catalog, paste):
    assert "given twice" in paste("Hi | list_orders\nHi | search_orders").text
    assert not stored(catalog)


def test_a_removed_request_comes_back_whole_and_in_its_place(client, catalog, paste, remove_first):
    samples.add_requests(None, catalog, [Request("Hi", "search_orders", {"sort": "new"})])
    catalog.requests.update(origin="openai:x")
    paste("Bye |\nThanks |")
    before = stored(catalog)
    first, second = remove_first(), remove_first()
    assert len(stored(catalog)) == 1
    assert Client().post(first).status_code == 422
    client.post(first)
    client.post(second)
    assert stored(catalog) == before and before[0]["origin"] == "openai:x"


def test_an_undo_spares_a_request_that_was_added_again(client, catalog, paste, remove_first):
    paste(HELLO)
    undo = remove_first()
    paste("Hi, what is new? | list_orders")
    again = stored(catalog)
    assert "added again" in client.post(undo).text
    assert stored(catalog) == again
