import pytest

from editor.core.jsondoc.codec import compact
from editor.services.catalogs import create_catalog, details_of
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
    assert all(words in answer.text for words in ("My words", "Their words", "Their title"))
    assert stored(entry)["description"] == "Their words"

    mine("save", description="My words", revision=2, **{"take:title": "theirs", "take:description": "mine"})
    assert (stored(entry)["description"], stored(entry)["title"]) == ("My words", "Their title")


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
