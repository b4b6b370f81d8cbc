import json
import re

import pytest

from tests.support.builders import tool

pytestmark = pytest.mark.django_db


def test_a_blocked_export_names_the_tool_and_offers_the_fix(client):
    url = client.post("/import/", {"text": json.dumps([tool("ping", inputSchema={})])}).url
    blocked = client.get(f"{url}export/mcp/")
    assert (blocked.status_code, ">ping</a>" in blocked.text) == (422, True)
    client.post(f"{url}export/fix/", {"only": re.search(r'name="only" value="(.+?)"', blocked.text)[1]})
    assert client.get(f"{url}export/mcp/").json()["tools"] == [tool("ping", inputSchema={"type": "object"})]
