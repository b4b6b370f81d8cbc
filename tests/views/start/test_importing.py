import json
import re

import pytest

from editor.models import Catalog
from editor.services.draft.snapshots import snapshot_of
from tests.support.builders import tool

pytestmark = pytest.mark.django_db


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


def test_another_programs_file_is_imported_with_its_notices(client):
    found = {"name": "find", "description": "Find a book.", "slots": ["title"]}
    page = client.post("/import/", {"text": json.dumps({"agent": {"tools": [found]}})}, follow=True).text
    assert re.search("did not understand .*slots", page)
    editor = client.get(Catalog.objects.get().entries.get().get_absolute_url()).text
    assert "If its parameters are in" in editor and "takes no arguments" not in editor


def test_refused_text_stays_in_the_box_with_its_place(client):
    answer = client.post("/import/", {"text": '{"tools": [\n{"name" "a"}]}'})
    assert answer.status_code == 422
    assert "Line 2, column 9" in answer.text
    assert "{&quot;name&quot; &quot;a&quot;}]}</textarea>" in answer.text


def test_a_blank_tool_gets_guidance_and_no_hints(client):
    page = client.post("/catalogs/", {"from": "blank"}, follow=True).text
    assert "Name it with a verb" in page
    assert "data-rule" not in page
