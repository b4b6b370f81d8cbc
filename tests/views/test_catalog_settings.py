import pytest

pytestmark = pytest.mark.django_db


def test_a_deleted_catalog_can_be_restored(client, catalog):
    url = catalog.get_absolute_url()
    client.post(f"{url}delete/")
    assert client.get(url).status_code == 404
    assert client.post(f"{url}restore/", follow=True).status_code == 200
