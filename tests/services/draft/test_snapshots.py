"""A cached catalog follows each save."""

import pytest

from editor.services.draft.snapshots import snapshot_of


@pytest.mark.parametrize("field", ["description", "name"])
def test_a_save_replaces_its_tool_and_keeps_the_others(catalog, entry, open_editor, field):
    before = snapshot_of(catalog)
    open_editor(entry)("save", **{field: "changed_since"})
    catalog.refresh_from_db()
    after = snapshot_of(catalog)
    saved = after.tools[entry.pk]
    assert saved.raw[field] == "changed_since"
    assert after.toolset.tool_named(saved.name) is saved
    assert set(after.toolset.names) == {tool.name for tool in after.toolset.tools}
    assert [entry_id for entry_id in after.ids if after.tools[entry_id] is not before.tools[entry_id]] == [entry.pk]
