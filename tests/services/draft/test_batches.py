from editor.services.draft.batches import apply_steps, fix_plan, undo_batch
from editor.services.draft.snapshots import snapshot_of


def test_a_diff_that_has_gone_stale_is_not_applied(client, catalog, entry, open_editor):
    (step,) = fix_plan(snapshot_of(catalog), "should-be-enum")
    open_editor(entry)("save", description="Changed since.")
    answer = client.post(f"{catalog.get_absolute_url()}hints/should-be-enum/fix/", {"step": step.token})
    assert (answer.status_code, entry.revisions.count()) == (422, 2)


def test_undo_leaves_a_tool_that_was_edited_since(catalog, entry, open_editor):
    batch = apply_steps(None, catalog, fix_plan(snapshot_of(catalog), "should-be-enum"))
    open_editor(entry)("save", description="Changed since.")
    assert undo_batch(None, catalog, batch) == (0, 1)
