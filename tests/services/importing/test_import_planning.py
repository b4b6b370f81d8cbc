from editor.services.draft import catalogs
from editor.services.importing.import_planning import plan_import
from tests.support.builders import text, tool, toolset
from tests.support.releasing import edit


def test_a_new_tool_is_marked_if_a_renamed_one_has_its_name(db):
    catalog = catalogs.create_catalog("Shop", toolset(tool("get_order")))
    edit(catalog.entries.get(), name="read_order")
    catalog.refresh_from_db()
    newcomer = tool("read_order", "Reads an order aloud.", {"voice": text()})
    plan = plan_import(catalog, toolset(tool("get_order"), newcomer, tool("ping", "Answers.")))
    assert [match.has_a_taken_name for match in plan.added] == [True, False]
