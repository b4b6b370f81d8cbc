"""Which tools should say when to hold back."""

import pytest

from tests.support.builders import fixed, hints, tool

RULE = "missing-when-not"


@pytest.mark.parametrize(
    ("name", "description", "fires"),
    [
        ("send_invoice", "Send an invoice to the buyer.", True),
        ("run_command", "Run a shell command.", True),
        ("close_account", "Close an account. This cannot be undone.", True),
        ("rename_shelf", "Rename a shelf.", False),
        ("add_note", "Добавляет заметку.", False),
        ("run_report", "Run the weekly report.", False),
        ("delete_bookmark", "Delete a bookmark.", False),
    ],
)
def test_only_a_change_that_is_hard_to_take_back_needs_it(name, description, fires):
    assert bool(hints(RULE, tool(name, description))) == fires


@pytest.mark.parametrize(
    ("description", "line"),
    [
        ("Delete a shelf.", "Call it only when the user has asked for this."),
        ("Удаляет полку.", "Вызывайте его, только если пользователь об этом попросил."),
    ],
)
def test_deleting_is_offered_a_whole_sentence_but_never_in_bulk(description, line):
    raw = tool("delete_shelf", description)
    assert hints(RULE, raw)[0].fixes[0].is_guess
    mended = fixed(RULE, raw)
    assert (mended["description"], hints(RULE, mended)) == (f"{description} {line}", [])
