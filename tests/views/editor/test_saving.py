import pytest

from editor.core.jsondoc.codec import compact
from editor.services.draft.catalogs import create_catalog, details_of
from tests.support.builders import text, tool, toolset


def stored(entry):
    entry.refresh_from_db()
    return entry.head().raw


def test_every_save_that_changes_something_is_a_revision(entry, open_editor):
    send = open_editor(entry)
    numbers = [send("save", description=text).json()["revision"] for text in ("One", "One", "Two")]
    assert numbers == [2, 2, 3]
    assert [r.raw["description"] for r in entry.revisions.order_by("number")] == ["Search orders.", "One", "Two"]


def test_checking_and_acting_store_nothing(entry, open_editor):
    send = open_editor(entry)
    assert "Typed words" in send("check", description="Typed words").text
    assert "new_parameter" in send("act", action="add:").json()["html"]
    assert entry.revisions.count() == 1


def test_a_save_over_newer_work_shows_both_versions(entry, open_editor):
    mine, theirs = open_editor(entry, "mine"), open_editor(entry, "theirs")
    theirs("save", description="Their words", title="Their title")
    answer = mine("save", description="My words")
    assert answer.status_code == 409
    assert "Their title" not in answer.text
    assert stored(entry)["description"] == "Their words"

    merged = mine("save", description="My words", chosen_at=2, **{"take:/description": "mine"})
    assert (merged.status_code, merged.json()["revision"]) == (412, 2)
    assert merged.json()["texts"] == {"name": "search_orders", "title": "Their title", "description": "My words"}


def test_a_choice_does_not_hold_against_a_version_that_was_not_shown(entry, open_editor):
    mine, theirs = open_editor(entry, "mine"), open_editor(entry, "theirs")
    theirs("save", description="Shown")
    theirs("save", description="Never shown")
    assert mine("save", description="Mine", chosen_at=2, **{"take:/description": "mine"}).status_code == 409


def test_a_save_whose_answer_was_lost_is_no_conflict_with_the_next(entry, open_editor):
    mine = open_editor(entry, "mine")
    mine("save", description="My")
    open_editor(entry, "theirs")("save", title="Their title")
    assert mine("save", description="My words").json()["texts"]["description"] == "My words"


@pytest.mark.parametrize("missed", ["{", "[]", '{"schema": [1, 2]}', '{"schema": [{}]}'])
def test_malformed_missed_changes_are_refused(entry, open_editor, missed):
    assert open_editor(entry)("save", missed=missed).status_code == 400


def test_a_duplicate_keeps_half_written_text(client, entry, open_editor):
    open_editor(entry)("save", view="json", schema='{"type": "obj')
    copy = client.post(f"{entry.get_absolute_url()}duplicate/", follow=True)
    assert "search_orders_copy" in copy.text
    assert "{&quot;type&quot;: &quot;obj</textarea>" in copy.text


def test_the_whole_tool_keeps_its_last_valid_version(client, entry, open_editor):
    send = open_editor(entry)
    send("save", view="tool", tool='{"name": "a", "name"', **{"tool.valid": '{"name": "a"}'})
    assert stored(entry) == {"name": "a"}
    assert "&quot;name&quot;</textarea>" in client.get(entry.get_absolute_url()).text
    assert send("act", view="tool", tool="{", action="view:json").status_code == 422


def test_a_button_does_not_change_what_half_written_json_would_undo(entry, open_editor):
    answer = open_editor(entry)("act", view="tool", tool="{", action="returns:Returns a list.")
    assert "Mend the marked text" in answer.json()["error"]


def test_half_written_json_is_stored_and_the_export_says_so(client, catalog, entry, open_editor):
    open_editor(entry)("save", view="json", schema='{"type": "obj')
    page = client.get(entry.get_absolute_url()).text
    assert "{&quot;type&quot;: &quot;obj</textarea>" in page
    assert "Line 1, column 10" in page
    assert "Unfinished text in <code>search_orders" in client.get(f"{catalog.get_absolute_url()}export/").text


def test_the_view_does_not_switch_while_that_would_lose_text(entry, open_editor):
    answer = open_editor(entry)("act", view="json", schema="{", action="view:form")
    assert (answer.status_code, "Mend the marked text" in answer.json()["error"]) == (422, True)


def test_a_catalogs_details_are_guarded_in_the_same_way(client, catalog):
    url, fields = f"{catalog.get_absolute_url()}settings/save/", {"base": compact(details_of(catalog)), "revision": 1}
    assert client.post(url, fields | {"page": "a", "instructions": "First\r\nline"}).status_code == 200
    assert client.post(url, fields | {"page": "b", "instructions": "Second"}).status_code == 409
    catalog.refresh_from_db()
    assert catalog.instructions == "First\nline"


@pytest.mark.parametrize(
    ("saves", "upstream"),
    [
        ([{"p0.name": "qu"}, {"p0.name": "words", "p0.description": "What to find."}], {"/words": "q"}),
        ([{"p0.name": "to", "p1.name": "q"}] * 2, {"/to": "q", "/q": "to"}),
    ],
)
def test_a_name_typed_over_another_is_mapped_back_whatever_else_changed(db, open_editor, saves, upstream):
    entry = create_catalog("Shop", toolset(tool(properties={"q": text(), "to": text()}))).entries.get()
    send = open_editor(entry)
    for changes in saves:
        send("save", **changes)
    entry.refresh_from_db()
    assert entry.upstream_names == {"parameters": upstream}


def test_nul_in_a_hidden_field_is_refused(entry, open_editor):
    assert open_editor(entry, page="\0")("save", title="New").status_code == 422
    assert open_editor(entry)("act", action="reinstate:\0").status_code == 422
