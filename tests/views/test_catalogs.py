import json
import re

import pytest
from django.core.management import call_command
from django.test import Client

from editor.core.lint.registry import all_rules
from editor.models import Catalog
from editor.services.snapshots import snapshot_of
from tests.support.builders import tool

pytestmark = pytest.mark.django_db


def names(catalog):
    return [each.name for each in snapshot_of(catalog).toolset.tools]


@pytest.mark.parametrize(
    "document", [{"tools": [tool()]}, {"jsonrpc": "2.0", "id": 1, "result": {"tools": [tool()]}}, [tool()], tool()]
)
def test_each_shape_is_imported(client, document):
    client.post("/import/", {"text": json.dumps(document)})
    assert [each.raw for each in snapshot_of(Catalog.objects.get()).toolset.tools] == [tool()]


def test_a_broken_tool_is_imported_and_flagged(client):
    client.post("/import/", {"text": '[{"name": 5, "inputSchema": []}]'})
    page = client.get(Catalog.objects.get().entries.get().get_absolute_url()).text
    assert {"name-invalid", "schema-invalid", "description-missing"} <= set(re.findall(r'data-rule="(.*?)"', page))


def test_refused_text_stays_in_the_box_with_its_place(client):
    answer = client.post("/import/", {"text": '{"tools": [\n{"name" "a"}]}'})
    assert answer.status_code == 422
    assert "Line 2, column 9" in answer.text
    assert "{&quot;name&quot; &quot;a&quot;}]}</textarea>" in answer.text


def test_a_blank_tool_gets_guidance_and_no_hints(client):
    page = client.post("/catalogs/", {"from": "blank"}, follow=True).text
    assert "Name it with a verb" in page
    assert "data-rule" not in page


def test_tools_are_duplicated_moved_deleted_and_restored(client, catalog, entry):
    url = entry.get_absolute_url()
    client.post(f"{url}duplicate/")
    assert names(catalog) == ["search_orders", "search_orders_copy", "list_orders", "get_order"]
    client.post(f"{url}move/", {"after": entry.pk + 1})
    assert f'action="{url}restore/"' in client.post(f"{url}delete/", follow=True).text
    assert names(catalog) == ["search_orders_copy", "list_orders", "get_order"]
    client.post(f"{url}restore/")
    assert names(catalog) == ["search_orders_copy", "list_orders", "search_orders", "get_order"]


def test_a_deleted_catalog_can_be_restored(client, catalog):
    url = catalog.get_absolute_url()
    client.post(f"{url}delete/")
    assert client.get(url).status_code == 404
    assert client.post(f"{url}restore/", follow=True).status_code == 200


def test_a_blocked_export_names_the_tool_and_offers_the_fix(client):
    url = client.post("/import/", {"text": json.dumps([tool("ping", inputSchema={})])}).url
    blocked = client.get(f"{url}export/mcp/")
    assert (blocked.status_code, ">ping</a>" in blocked.text) == (422, True)
    client.post(f"{url}export/fix/")
    assert client.get(f"{url}export/mcp/").json()["tools"] == [tool("ping", inputSchema={"type": "object"})]


def test_hints_follow_the_browsers_language(client, entry):
    assert "Не сказано, что придёт" in client.get(entry.get_absolute_url(), headers={"Accept-Language": "ru"}).text


def test_the_guide_links_every_rules_page(client):
    guide = client.get("/help/").text.partition("</main>")[0]
    assert set(re.findall(r'href="/help/rules/(.*?)/"', guide)) == set(all_rules())
    assert all("<h2>Bad</h2>" in client.get(f"/help/rules/{rule}/").text for rule in all_rules())


def test_other_sites_are_refused(client):
    assert client.get("/", headers={"Host": "example.com"}).status_code == 400
    assert (
        Client(enforce_csrf_checks=True).post("/catalogs/", headers={"Origin": "https://example.com"}).status_code
        == 403
    )


def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
