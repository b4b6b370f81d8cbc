import pytest

from editor.core.jsondoc.codec import compact
from editor.services.draft.catalogs import create_catalog
from tests.support.builders import number, text, tool, toolset


@pytest.fixture
def entry(db):
    properties = {"limit": number(), "id": {"anyOf": [text(), number()], "title": "Id"}}
    return create_catalog("Shop", toolset(tool(properties=properties))).entries.get()


def stored(entry):
    entry.refresh_from_db()
    return entry.head().raw["inputSchema"]


def test_the_last_valid_value_holds_across_saves_reloads_and_tabs(client, entry, open_editor):
    send = open_editor(entry)
    for typed in ("50", "50x", "50xy"):
        send("save", **{"p0.name": "most", "p0.maximum": typed})
        assert stored(entry)["properties"]["most"] == number(maximum=50)
    assert "50xy</textarea>" in client.get(entry.get_absolute_url()).text
    open_editor(entry, "second")("save", **{"p0.maximum": "5z"})
    assert stored(entry)["properties"]["most"] == number(maximum=50)


def test_a_refused_name_leaves_the_last_saved_one(entry, open_editor):
    send = open_editor(entry)
    for typed in ("most", "most "):
        send("save", **{"p0.name": typed})
    assert list(stored(entry)["properties"]) == ["most", "id"]


def test_a_repeated_key_does_not_undo_a_saved_edit(entry, open_editor):
    send = open_editor(entry)
    edited, repeated = {"type": "object", "title": "New"}, '{"type": "object", "title": "New", "title": "New"}'
    send("save", view="json", schema=compact(edited))
    send("save", view="json", schema=repeated, **{"schema.valid": repeated})
    assert stored(entry) == edited


def test_a_plain_union_is_one_row(client, entry):
    page = client.get(entry.get_absolute_url()).text
    assert "selected>string or integer</option>" in page
    assert page.count("data-pointer=") == 2
