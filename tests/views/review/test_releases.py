"""A release's page, comparing, restoring and downloading."""

import pytest
from django.contrib.auth.models import User

from editor.models import Source
from editor.services.draft import tools
from editor.services.review import reviews
from editor.services.review.pending import Pending
from tests.support.builders import tool
from tests.support.people import hidden
from tests.support.releasing import edit, release


@pytest.fixture
def url(catalog):
    """Three releases: the import; an edit; then a rename, a move, a deletion and a new tool."""
    search, listing, get = catalog.entries.all()
    release(catalog)
    edit(search, description="Search paid orders.")
    release(catalog)
    edit(get, name="fetch_order")
    tools.move_tool(None, get, after=None)
    tools.set_deleted(None, listing, True)
    tools.append_tools(None, catalog, [tool("cancel_order")])
    release(catalog)
    return f"/catalogs/{catalog.pk}/releases/"


def kinds(answer):
    return {difference.name: difference.kind for difference in answer.context["page"]}


def test_a_release_shows_its_diff(client, url):
    assert f'href="{url}2/"' in client.get(url).text
    assert set(kinds(client.get(url + "1/")).values()) == {"added"}
    second = client.get(url + "2/")
    assert kinds(second) == {"search_orders": "changed"}
    assert "<ins>paid </ins>" in second.text


def test_routing_and_order_are_in_words(client, url):
    third = client.get(url + "3/")
    expected = {"Server": "changed", "fetch_order": "changed", "list_orders": "removed", "cancel_order": "added"}
    assert kinds(third) == expected
    (move,) = third.context["page"][0].changes
    assert move.field.new in ("fetch_order comes first.", "search_orders comes after fetch_order.")
    assert "Calls go to the server" in third.text
    assert "toolbrief/server" not in third.text
    assert "ttlMs" not in third.text


def test_any_two_releases_are_compared_in_either_direction(client, url):
    assert "<ins>paid </ins>" in client.get(url + "3/?from=1").text
    backwards = client.get(url + "1/?from=3")
    assert "<del>paid </del>" in backwards.text
    assert kinds(backwards)["list_orders"] == "added"
    assert "are the same" in client.get(url + "2/?from=2").text


@pytest.mark.parametrize(
    ("path", "status"),
    [("9/", 404), ("9" * 30 + "/", 404), ("1/?from=9", 404), ("1/?from=x", 400), ("9/restore/", 404)],
)
def test_a_wrong_number(client, url, path, status):
    assert client.get(url + path).status_code == status


def test_restoring_shows_what_it_replaces_and_then_gives_the_same_manifest(client, catalog, url):
    assert "unreleased" not in client.get(url + "1/restore/").text
    (draft,) = tools.append_tools(None, catalog, [tool("refund_order")])
    shown = client.get(url + "1/restore/")
    assert "This replaces unreleased work on refund_order." in shown.text
    assert next(iter(kinds(shown).items())) == ("refund_order", "removed")

    assert client.post(url + "1/restore/", {"digest": hidden(shown.text, "digest")}).url.endswith("/review/")
    assert "already the same" in client.get(url + "1/restore/").text
    assert catalog.events.filter(entry=draft).get().source == Source.RESTORE
    release(catalog)
    assert client.get(url + "4/download/mcp/").content == client.get(url + "1/download/mcp/").content


def test_a_stale_confirmation_shows_the_newer_work(client, catalog, url):
    digest = hidden(client.get(url + "1/restore/").text, "digest")
    edit(catalog.entries.get(head_number=2, renames=""), description="Typed meanwhile.")
    answer = client.post(url + "1/restore/", {"digest": digest})
    assert answer.status_code == 409
    assert "nothing was restored" in answer.text
    assert "meanwhile" in answer.text


def test_only_an_editor_is_offered_a_restore(url, team):
    assert "/restore/" in team["editor"].get(url + "1/").text
    assert "/restore/" not in team["reviewer"].get(url + "1/").text


def test_a_refused_download_is_a_page_and_the_api_keeps_its_json(client, catalog, entry):
    edit(entry, name="shop.search")
    release(catalog)
    page = client.get(f"/catalogs/{catalog.pk}/releases/1/download/openai/")
    assert (page.status_code, page["Content-Type"]) == (422, "text/html; charset=utf-8")
    assert "would refuse this release" in page.text
    assert "shop.search" in page.text
    assert client.get(f"/api/v1/catalogs/{catalog.pk}/releases/1/openai").json()["refusals"]


def test_someone_who_has_only_worked_alone_is_not_told_of_review(client, catalog, url):
    for page in (url, url + "1/", f"/catalogs/{catalog.pk}/history/"):
        assert "Not reviewed" not in client.get(page).text


def test_a_teams_folder_opened_alone_marks_unreviewed_releases(client, url):
    User.objects.create_user("rita")
    assert client.get(url).text.count("Not reviewed") == 3


def test_a_team_sees_everywhere_that_a_release_was_not_reviewed(catalog, team):
    catalog.approvals_needed = 0
    catalog.save()
    release(catalog, team["editor"].user)
    for page in ("releases/", "releases/1/", "history/"):
        assert "Not reviewed" in team["viewer"].get(f"/catalogs/{catalog.pk}/{page}").text
    assert team["viewer"].get(f"/api/v1/catalogs/{catalog.pk}/releases").json()["releases"][0]["reviewed"] is False


def test_a_partly_approved_release_is_not_called_approved(catalog, entry, team):
    catalog.approvals_needed = 0
    catalog.save()
    reviews.decide(team["reviewer"].user, catalog, 0, {entry.pk: Pending(catalog).items[entry.pk].version}, True)
    release(catalog, team["editor"].user)
    assert "Not reviewed" in team["viewer"].get(f"/catalogs/{catalog.pk}/releases/").text
