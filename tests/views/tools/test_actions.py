import pytest

from editor.services.draft.snapshots import snapshot_of

pytestmark = pytest.mark.django_db


def names(catalog):
    return [each.name for each in snapshot_of(catalog).toolset.tools]


def test_tools_are_duplicated_moved_deleted_and_restored(client, catalog, entry):
    url = entry.get_absolute_url()
    client.post(f"{url}duplicate/")
    assert names(catalog) == ["search_orders", "search_orders_copy", "list_orders", "get_order"]
    client.post(f"{url}move/", {"after": entry.pk + 1})
    assert f'action="{url}restore/"' in client.post(f"{url}delete/", follow=True).text
    assert names(catalog) == ["search_orders_copy", "list_orders", "get_order"]
    client.post(f"{url}restore/")
    assert names(catalog) == ["search_orders_copy", "list_orders", "search_orders", "get_order"]
