import json
import re

from editor.core.parsing import read_text
from editor.services.draft import catalogs, tools
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints import hint_settings
from editor.services.importing import pushes
from editor.services.people import members
from editor.services.review import reviews
from editor.services.review.history import history_of
from editor.services.review.items import SERVER
from editor.services.review.pending import Pending
from tests.support.people import hidden


def history_text(team, catalog):
    page = team["viewer"].get(f"{catalog.get_absolute_url()}history/").text
    return " ".join(re.sub("<[^>]*>", " ", page).split())


def test_a_policy_that_is_lowered_and_put_back_leaves_both_changes(team, catalog):
    owner = team["owner"].user
    for approvals in (0, 1, 1):
        catalogs.set_policy(owner, catalog, approvals, "error", False)
    hint_settings.set_level(owner, catalog, "name-invalid", "off")
    shown = history_text(team, catalog)
    assert shown.count("owner changed the policy") == 3
    assert "each change 1 → 0" in shown and "each change 0 → 1" in shown
    assert "Rule name-invalid The rule’s default → Off" in shown


def test_roles_are_recorded(team, catalog):
    for role in ("editor", "editor", ""):
        members.set_role(team["owner"].user, catalog, team["reviewer"].user, role)
    shown = history_text(team, catalog)
    assert shown.count("owner changed a role") == 2
    assert "reviewer Reviewer → Editor" in shown and "reviewer Editor → No access" in shown


def test_changing_the_policy_makes_nobody_an_author(team, catalog):
    owner, url = team["owner"].user, f"{catalog.get_absolute_url()}review/"
    catalogs.set_policy(owner, catalog, 0, "", False)
    team["editor"].post(url + "release/", {"digest": hidden(team["editor"].get(url).text, "digest")})
    tools.move_tool(team["editor"].user, catalog.entries.last(), None)
    catalogs.set_policy(owner, catalog, 1, "", False)
    assert Pending(catalog).items[SERVER].authors == {team["editor"].user.pk}


def test_one_click_on_several_changes_is_one_line(team, catalog, entry):
    versions = {key: item.version for key, item in Pending(catalog).items.items() if key != SERVER}
    reviews.decide(team["reviewer"].user, catalog, 0, versions, True)
    reviews.decide(team["owner"].user, catalog, 0, {entry.pk: versions[entry.pk]}, False)
    shown = history_text(team, catalog)
    assert re.search(r"reviewer approved \w+ and 2 other tools", shown)
    assert "owner requested changes to search_orders" in shown
    assert [moment.verb for moment in history_of(catalog, entry)] == ["objected", "approved", "added"]


def test_a_push_and_a_restore_are_told_from_typing(team, catalog, entry):
    editor, raw = team["editor"].user, snapshot_of(catalog).tools[entry.pk].raw
    tools.replace_content(editor, entry, raw | {"description": "Typed."})
    pushes.push(editor, catalog, read_text(json.dumps([raw | {"title": "Pushed"}])), "refuse", False)
    tools.restore_revision(editor, entry, 1)
    assert [moment.source for moment in history_of(catalog, entry)] == ["restore", "push", "", "import"]
    assert "revision 3 From a push" in history_text(team, catalog)


def test_only_those_who_may_restore_are_offered_it(team, catalog, entry):
    tools.set_deleted(team["editor"].user, entry, True)
    for url in (
        entry.get_absolute_url(),
        entry.get_absolute_url() + "history/",
        catalog.get_absolute_url() + "settings/",
    ):
        offered = [
            bool(re.search(r">\s*Restore\b", team[who].get(url).text)) for who in ("viewer", "reviewer", "editor")
        ]
        assert offered == [False, False, True]
    catalogs.set_deleted(team["owner"].user, catalog, True)
    assert [">Restore<" in team[who].get("/").text for who in ("viewer", "editor", "owner")] == [False, False, True]
