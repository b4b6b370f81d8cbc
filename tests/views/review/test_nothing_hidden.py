"""What a reviewer approves must be on the page, and must not pass for part of the first import."""

import json

from editor.core.parsing import read_text
from editor.models import Role
from editor.services.draft import tools
from editor.services.draft.catalogs import create_catalog
from editor.services.importing.pushes import push
from editor.services.review import reviews
from editor.services.review.first_imports import FirstImports
from editor.services.review.pending import Pending
from editor.services.saving import Basis
from tests.support.builders import tool, toolset


def review_page(team, catalog):
    return team["reviewer"].get(f"{catalog.get_absolute_url()}review/").text


def test_the_one_import_left_to_approve_is_on_the_first_page(team):
    editor, reviewer = team["editor"].user, team["reviewer"].user
    raws = [*(tool(f"get_order{number}") for number in range(151)), tool("get_last", "Comes last of all.")]
    catalog = create_catalog("Large", toolset(*raws), editor)
    catalog.memberships.create(user=reviewer, role=Role.REVIEWER)
    catalog.refresh_from_db()
    *others, _ = Pending(catalog).items.values()
    reviews.decide(reviewer, catalog, 0, {item.key: item.version for item in others}, True)
    assert "Comes last of all." in review_page(team, catalog)


def test_a_duplicate_and_a_pushed_tool_are_edits(team, catalog):
    editor = team["editor"].user
    copy = tools.duplicate_tool(editor, catalog.entries.last())
    push(editor, catalog, read_text(json.dumps([copy.head().raw, tool("get_refund")])), "refuse", False)
    catalog.refresh_from_db()
    assert FirstImports(Pending(catalog)).count == 2


def test_a_new_tools_false_member_is_shown(team, catalog):
    editor = team["editor"].user
    (entry,) = tools.append_tools(editor, catalog, [tools.BLANK_TOOL])
    tools.save_tool(editor, entry, tool("drop_order", needsConfirmation=False), {}, Basis(1))
    assert "needsConfirmation" in review_page(team, catalog)
