"""Texts that wait, although their place in the code is known."""

from editor.core.source.edits import edits_between
from tests.support.builders import tool, toolset


def obstacles(old, new):
    return {edit.field.tool + edit.field.pointer: edit.obstacle for edit in edits_between(toolset(*old), toolset(*new))}


def test_a_placeholder_is_not_written_into_code():
    found = obstacles([tool("find_note", "Finds.")], [tool("find_note", "Finds. Returns ⟨the fields⟩.")])
    assert "placeholder" in str(found["find_note/description"])


def test_a_pointer_waits_until_the_code_has_its_tool():
    pointing, listing = tool("find_note", "Finds. For all, use list_notes."), tool("list_notes", "Lists.")
    before = [tool("find_note", "Finds.")]
    assert "`list_notes`" in str(obstacles(before, [pointing, listing])["find_note/description"])
    assert obstacles([*before, listing], [pointing, listing]) == {"find_note/description": None}
