import re

import pytest

from editor.models.choices import Source
from editor.services.draft import tools
from editor.services.draft.catalogs import save_details
from editor.services.draft.snapshots import snapshot_of
from editor.services.importing import imports
from editor.services.importing.import_planning import plan_import
from editor.services.saving import Basis, writing_from
from tests.support.builders import tool, toolset
from tests.support.lists import inbox_count, inbox_page
from tests.support.people import hidden
from tests.support.releasing import release


def review(browser, catalog, query=""):
    return browser.get(f"{catalog.get_absolute_url()}review/{query}").text


def card_keys(page):
    return [int(key) for key in re.findall(r'<section class="card" id="item-(-?\d+)"', page)]


def tab_count(page):
    return re.findall(r'not released yet">(\d+)<', page)


def form_in(page, element_id):
    """What the first form after this id posts."""
    form = page.partition(f'id="{element_id}"')[2].partition("</form>")[0]
    return {name: hidden(form, name) for name in ("since", "item")}


def decide(browser, catalog, page, form, decision="approve"):
    fields = form | {"decision": decision, "shown": hidden(page, "shown"), "imported": hidden(page, "imported")}
    answer = browser.post(f"{catalog.get_absolute_url()}review/decide/", fields, headers={"HX-Request": "true"})
    assert answer.status_code == 200
    return answer.text


def pull(catalog, incoming):
    catalog.refresh_from_db()
    plan = plan_import(catalog, incoming)
    chosen = plan.automatic_choices(take_conflicts=False, delete_absent=False)
    imports.apply_import(None, catalog, incoming, plan.digest, chosen)


def import_more(actor, catalog, raws):
    with writing_from(actor, catalog, Source.IMPORT):
        tools.append_tools(actor, catalog, raws, source=toolset(*raws))


def pull_the_draft(catalog):
    catalog.refresh_from_db()
    pull(catalog, snapshot_of(catalog).toolset)


@pytest.fixture
def edited(team, entry, open_editor):
    open_editor(entry, browser=team["editor"])("save", description="Find orders.")
    return entry


def test_only_edits_are_counted_and_have_cards(team, catalog, edited):
    page = review(team["reviewer"], catalog)
    assert (card_keys(page), tab_count(page)) == ([edited.pk], ["1"])
    assert "1 edit since the import" in page and "2 tools as imported" in page


def test_a_card_says_who_made_the_edit_and_not_who_imported_the_tool(team, catalog, edited):
    edited.revisions.filter(number=1).update(author=team["owner"].user)
    assert ">by editor<" in re.sub(r"\s*([<>])\s*", r"\1", review(team["reviewer"], catalog))


def test_an_edit_that_has_shipped_is_still_an_edit(client, catalog, entry, open_editor):
    open_editor(entry)("save", description="Find orders.")
    pull_the_draft(catalog)
    page = review(client, catalog)
    assert card_keys(page) == [entry.pk] and "<del>Search</del>" in page


def test_a_tool_written_here_is_still_added_once_it_has_shipped(client, catalog):
    (entry,) = tools.append_tools(None, catalog, [tools.BLANK_TOOL])
    tools.replace_content(None, entry, tool("get_shop"))
    pull_the_draft(catalog)
    assert "tool added" in review(client, catalog).partition('id="as-imported"')[0]


def test_the_servers_details_leave_the_fold_when_they_are_edited(client, catalog):
    catalog.envelope = '{"ttlMs": 5000, "cacheScope": "public"}'
    catalog.save()
    assert card_keys(review(client, catalog)) == []
    save_details(None, catalog, {"instructions": "Sums are in cents."}, {}, Basis(catalog.details_revision))
    lead = review(client, catalog).partition('id="item-0"')[2].partition("<details")[0]
    assert "Sums are in cents." in lead and "5000" not in lead


def test_a_deletion_is_an_edit(client, catalog, entry):
    client.post(f"{entry.get_absolute_url()}delete/")
    page = review(client, catalog)
    assert "1 edit since the import" in page and "search_orders" in page.partition("Deleted since the import")[2]


def test_the_import_is_approved_as_one_across_pages(team, catalog, edited, monkeypatch):
    monkeypatch.setattr("editor.views.review.changes._ITEMS_PER_PAGE", 2)
    page = review(team["reviewer"], catalog)
    answer = decide(team["reviewer"], catalog, page, form_in(page, "imported-standing"))
    assert set(catalog.decisions.exclude(entry=None).values_list("entry", flat=True)) == {
        entry.pk for entry in catalog.entries.exclude(pk=edited.pk)
    }
    assert form_in(answer, "decide-all")["item"] == form_in(page, f"item-{edited.pk}")["item"]


def test_approving_the_import_keeps_a_request_for_changes_to_one_tool(team, catalog, entry):
    page = review(team["reviewer"], catalog)
    answer = decide(team["reviewer"], catalog, page, form_in(page, f"item-{entry.pk}"), "changes")
    assert "Changes are requested" in decide(team["reviewer"], catalog, page, form_in(answer, "imported-standing"))
    assert f'id="item-{entry.pk}"' in review(team["editor"], catalog).partition("Show the rest")[0]


def test_a_thread_on_an_imported_tool_stays_in_sight(team, catalog, entry):
    team["reviewer"].post(f"{catalog.get_absolute_url()}review/{entry.pk}/threads/", {"body": "Which orders?"})
    assert "Which orders?" in review(team["editor"], catalog).partition("Show the rest")[0]


def test_the_last_approval_takes_away_approve_all_and_the_inbox_count(team, catalog, edited):
    team["editor"].post(f"{catalog.get_absolute_url()}review/ask/", {"reviewer": "reviewer"})
    page = review(team["reviewer"], catalog)
    answer = decide(team["reviewer"], catalog, page, form_in(page, f"item-{edited.pk}"))
    assert "Approve all" in page and "Approve the rest" in answer and inbox_count(team["reviewer"], answer) == 1
    answer = decide(team["reviewer"], catalog, page, form_in(answer, "imported-standing"))
    assert "Ready to release" in answer and 'id="inbox"' in answer
    assert "Approve the rest" not in answer and inbox_count(team["reviewer"], answer) == 0


def test_approve_all_never_takes_up_an_edit_that_the_page_did_not_show(team, catalog, entry, open_editor):
    page = review(team["reviewer"], catalog)
    open_editor(entry, browser=team["editor"])("save", description="Find orders.")
    answer = decide(team["reviewer"], catalog, page, form_in(page, f"item-{catalog.entries.last().pk}"))
    assert set(hidden(answer, "item")) <= set(hidden(page, "item"))


def test_the_table_marks_only_the_edited_tools(team, catalog, edited):
    page = team["editor"].get(catalog.get_absolute_url()).text
    assert (page.count(">Added<"), page.count(">Changed<")) == (0, 1)


def test_working_alone_the_page_has_one_button(client, catalog, entry, open_editor):
    open_editor(entry)("save", description="Find orders.")
    assert review(client, catalog).partition('class="review')[2].partition("</main>")[0].count("<button") == 1


def test_after_a_release_a_few_new_tools_have_cards_and_many_are_folded(client, catalog):
    client.post(f"{catalog.get_absolute_url()}review/release/", {"digest": hidden(review(client, catalog), "digest")})
    pull(catalog, toolset(tool("get_shop", "Get a shop.")))
    assert len(card_keys(review(client, catalog))) == 1
    pull(catalog, toolset(*(tool(f"get_shelf_{number}") for number in range(9))))
    page = review(client, catalog)
    assert (card_keys(page), tab_count(page)) == ([], ["10"]) and "10 tools as imported" in page


def test_a_tool_that_arrives_after_the_approval_is_not_lost_in_the_fold(team, catalog):
    page = review(team["reviewer"], catalog)
    decide(team["reviewer"], catalog, page, form_in(page, "decide-all"))
    import_more(team["editor"].user, catalog, [tool("get_shop")])
    in_sight, _, folded = review(team["reviewer"], catalog).partition("Show the rest")
    assert "get_shop" in in_sight and "list_orders" in folded


def test_deleting_an_approved_tool_is_counted_once(team, catalog, entry):
    page = review(team["reviewer"], catalog)
    decide(team["reviewer"], catalog, page, form_in(page, "decide-all"))
    team["editor"].post(f"{entry.get_absolute_url()}delete/")
    page = review(team["reviewer"], catalog)
    assert (card_keys(page), tab_count(page), "Deleted since" in page) == ([entry.pk], ["1"], False)


def test_the_gate_and_the_inbox_count_a_large_import_apart_from_the_edits(team, catalog, edited):
    many = [tool(f"get_shelf_{number}") for number in range(9)]
    import_more(team["editor"].user, catalog, many)
    gate = review(team["reviewer"], catalog).partition('id="gate"')[2]
    assert "what is as imported (9 tools)" in gate and "search_orders" in gate and "get_shelf" not in gate
    team["editor"].post(f"{catalog.get_absolute_url()}review/ask/", {"reviewer": "reviewer"})
    assert "Review 1 change in" in inbox_page(team["reviewer"])


def test_the_table_does_not_mark_every_row_of_an_approved_import(team, catalog, edited):
    page = review(team["reviewer"], catalog)
    decide(team["reviewer"], catalog, page, form_in(page, "decide-all"))
    assert team["editor"].get(catalog.get_absolute_url()).text.count(">Approved<") == 1


def test_the_gate_names_the_card_of_imports_and_not_its_hidden_rows(team, catalog, edited):
    gate = review(team["editor"], catalog).partition('id="gate"')[2].partition("</div>")[0]
    assert "search_orders" in gate and "what is as imported (2 tools)" in gate and "list_orders" not in gate


def test_what_still_needs_approval_comes_before_what_has_it(team, catalog, open_editor):
    first, second, _ = catalog.entries.all()
    for entry in (first, second):
        open_editor(entry, "editor", team["editor"])("save", description="Other words.")
    page = review(team["reviewer"], catalog)
    assert card_keys(page) == [first.pk, second.pk]
    decide(team["reviewer"], catalog, page, form_in(page, f"item-{first.pk}"))
    assert card_keys(review(team["reviewer"], catalog)) == [second.pk, first.pk]


def test_a_first_release_is_listed_with_nothing_changed(client, catalog):
    save_details(None, catalog, {"server_name": "shop"}, {}, Basis(catalog.details_revision))
    assert "(server)" in release(catalog).summary
    page = client.get(f"{catalog.get_absolute_url()}releases/").text
    assert "Added: 3" in page and "Changed:" not in page


def test_an_admin_who_is_alone_in_a_catalog_invites_a_reviewer_from_the_review(team, catalog):
    catalog.memberships.exclude(role="owner").delete()
    assert "Invite a reviewer" not in review(team["owner"], catalog)
    team["owner"].user.is_superuser = True
    team["owner"].user.save()
    form = review(team["owner"], catalog).partition('id="reviewers"')[2]
    answer = team["owner"].post("/people/invite/", {name: hidden(form, name) for name in ("catalog", "role")})
    joining = team["no one"].get(re.search(r"/join/[^<]+", answer.text)[0]).text
    assert "owner invites you to <b>Shop</b> with the role of reviewer." in joining
