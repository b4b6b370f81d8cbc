import pytest
from django.test import Client

pytestmark = pytest.mark.django_db


def test_other_sites_are_refused(client):
    assert client.get("/", headers={"Host": "example.com"}).status_code == 400
    assert (
        Client(enforce_csrf_checks=True).post("/catalogs/", headers={"Origin": "https://example.com"}).status_code
        == 403
    )
