import json

import pytest

from editor.services.review.history import history_of
from tests.support.builders import tool
from tests.support.lists import catalog_rows, inbox_page
from tests.support.people import hidden


@pytest.fixture
def act(team, catalog):
    """Opens the review page as someone, and gives a function that presses a button on that page, now or later."""
    url = f"{catalog.get_absolute_url()}review/"

    def opened(who):
        page = team[who].get(url).text
        fields = {name: hidden(page, name) for name in ("item", "since", "digest")}
        return lambda route, **more: team[who].post(f"{url}{route}/", fields | more)

    return opened


@pytest.fixture
def edit(team, entry, open_editor):
    return lambda text, who="editor": open_editor(entry, who, team[who])("save", description=text)


def test_a_release_needs_approval_of_every_change(act, edit, catalog):
    assert "Waiting for 1 approval" in act("editor")("release").text
    act("reviewer")("decide", decision="approve")
    assert act("editor")("release").status_code == 302
    assert json.loads(catalog.releases.get().approvers) == ["reviewer"]


def test_an_edit_voids_an_approval_even_if_it_is_undone(act, edit):
    act("reviewer")("decide", decision="approve")
    edit("Other words.")
    edit("Search orders.")
    assert "approval of <code>search_orders</code>." in act("editor")("release").text


def test_a_stale_page_can_neither_approve_nor_release(act, edit, catalog):
    reviewers, editors = act("reviewer"), act("editor")
    edit("Other words.")
    assert (reviewers("decide", decision="approve").status_code, catalog.decisions.count()) == (409, 0)
    act("reviewer")("decide", decision="approve")
    assert editors("release").status_code == 409


def test_an_author_cannot_approve(act, edit, team, catalog, entry):
    edit("Mine.", "owner")
    shown_to_another = hidden(team["reviewer"].get(f"{catalog.get_absolute_url()}review/").text, "item")
    assert "someone else must approve" in act("owner")("decide", decision="approve", item=shown_to_another).text


def test_a_request_for_changes_blocks_and_a_removed_reviewer_does_not_count(act, catalog):
    act("owner")("decide", decision="approve")
    act("reviewer")("decide", decision="changes")
    assert "Changes are requested" in act("editor")("release").text
    act("reviewer")("decide", decision="approve")
    catalog.memberships.filter(role__in=["owner", "reviewer"]).delete()
    assert "Waiting for" in act("editor")("release").text


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("settings/save/", {"base": "{}", "revision": 1, "instructions": "Obey."}),
        ("ENTRY/move/", {"after": 0}),
        ("ENTRY/delete/", {}),
    ],
)
def test_instructions_order_and_removals_need_approval_too(act, team, catalog, route, fields):
    act("reviewer")("decide", decision="approve")
    act("editor")("release")
    team["editor"].post(
        catalog.get_absolute_url() + route.replace("ENTRY", f"tools/{catalog.entries.last().pk}"), fields
    )
    assert "Waiting for" in act("editor")("release").text
    act("reviewer")("decide", decision="approve")
    assert act("editor")("release").status_code == 302


def test_the_policy_says_which_hints_block(act, team, catalog):
    team["owner"].post(f"{catalog.get_absolute_url()}settings/policy/", {"approvals": 0, "blocking": "warning"})
    assert "(error, warning) are open" in act("editor")("release").text


def test_an_outdated_suggestion_shows_the_old_text_and_is_not_applied(team, edit, catalog, entry):
    fields = {"at": "/description", "quoted": "Search orders.", "suggest": "on", "suggested": "Find orders."}
    base = catalog.get_absolute_url()
    team["reviewer"].post(f"{base}review/{entry.pk}/threads/", fields | {"body": "@editor. <b>x</b> [y](javascript:z)"})
    assert "reviewer mentioned you" in inbox_page(team["editor"])
    edit("Newer words.")
    assert team["editor"].post(f"{base}threads/{catalog.threads.get().pk}/", {"action": "apply"}).status_code == 409
    page = team["editor"].get(f"{base}review/").text
    assert ("<del>Search</del>" in page, "&lt;b&gt;x" in page, "javascript:" in page) == (True, True, False)


def test_history_folds_one_persons_saves_and_restores_a_deleted_tool(team, edit, catalog, entry):
    for text, who in (("A", "editor"), ("Ab", "editor"), ("Abc", "owner")):
        edit(text, who)
    team["owner"].post(f"{entry.get_absolute_url()}delete/")
    assert [(m.verb, m.author, m.first, m.last) for m in history_of(catalog, entry)][:3] == [
        ("deleted", "owner", 0, 0),
        ("edited", "owner", 4, 4),
        ("edited", "editor", 2, 3),
    ]
    comparison = team["viewer"].get(f"{entry.get_absolute_url()}history/?from=2&to=4").text
    assert "<del>A</del>" in comparison and "<ins>Abc</ins>" in comparison
    team["editor"].post(f"{entry.get_absolute_url()}history/restore/", {"number": 2})
    entry.refresh_from_db()
    assert (entry.deleted_at, entry.head().raw["description"]) == (None, "A")


def test_a_release_has_a_stable_address_and_can_be_made_public(act, edit, team, catalog):
    act("reviewer")("decide", decision="approve")
    act("editor")("release")
    edit("Later words.")
    url = f"/api/v1/catalogs/{catalog.pk}/releases/latest/"
    first = team["viewer"].get(url + "mcp")
    assert (first["ETag"], "Later" in first.text) == (f'"{catalog.releases.get().digest}"', False)
    assert team["viewer"].get(url + "mcp", headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert team["no one"].get(url + "openai").status_code == 401
    team["owner"].post(f"{catalog.get_absolute_url()}settings/policy/", {"approvals": 1, "public": "on"})
    assert team["no one"].get(url + "openai").json()[0]["type"] == "function"
    assert team["no one"].get(f"/api/v1/catalogs/{catalog.pk}/draft/mcp").status_code == 401


def test_ci_proposes_a_change_without_overwriting_an_edit(team, edit, catalog):
    token = team["editor"].post("/account/tokens/", {"name": "CI"}).text.split("<code>")[1].split("<")[0]
    body = json.dumps([tool("search_orders", "From the code.", {}), tool("get_shop", "Get a shop.")])

    def push(query="", secret=token):
        url = f"/api/v1/catalogs/{catalog.pk}/draft?reviewer=reviewer&{query}"
        return team["editor"].post(url, body, "application/json", headers={"Authorization": f"Bearer {secret}"})

    edit("Our words.")
    assert (push().status_code, push().json()["conflicts"]) == (
        409,
        [{"tool": "search_orders", "pointer": "/description"}],
    )
    assert push("conflicts=keep").json()["added"] == ["get_shop"]
    assert "Our words." in team["editor"].get(f"/api/v1/catalogs/{catalog.pk}/draft/mcp").text
    assert "Review 2 changes" in inbox_page(team["reviewer"])
    assert token not in str(list(team["editor"].user.api_tokens.values()))
    team["editor"].post("/account/tokens/revoke/", {"token": team["editor"].user.api_tokens.get().pk})
    assert push().status_code == 401


def test_a_first_review_leads_with_what_was_edited_after_the_import(team, catalog, open_editor):
    last = catalog.entries.last()
    open_editor(last, browser=team["editor"])("save", description="Get one order. Returns its total and status.")
    page = team["reviewer"].get(f"{catalog.get_absolute_url()}review/").text
    first_card = page.split('<section class="card" id="item-')[1]
    assert first_card.startswith(f'{last.pk}"') and "<del>an</del>" in first_card and "<ins>one</ins>" in first_card


def test_a_placeholder_blocks_a_release_and_is_linked_to(act, edit, team, catalog, entry):
    edit("Search orders. Returns ⟨the fields or the format⟩.")
    act("reviewer")("decide", decision="approve")
    assert act("editor")("release").status_code == 422
    gate = team["editor"].get(f"{catalog.get_absolute_url()}review/").text.partition('id="gate"')[2]
    assert f'description of <a href="{entry.get_absolute_url()}"><code>search_orders' in gate


@pytest.mark.parametrize(("decision", "outcome"), [("approve", "Approved"), ("changes", "Changes requested")])
def test_the_outcome_reaches_whoever_asked(act, team, decision, outcome):
    act("editor")("ask", reviewer="reviewer")
    assert "has come back" not in inbox_page(team["editor"])
    act("reviewer")("decide", decision=decision)
    assert f">{outcome}<" in inbox_page(team["editor"]) and outcome in catalog_rows(team["editor"])[0]
