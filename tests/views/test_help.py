import re

import pytest

from editor.core.lint.registry import all_rules

pytestmark = pytest.mark.django_db


def test_hints_follow_the_browsers_language(client, entry):
    assert "Не сказано, что придёт" in client.get(entry.get_absolute_url(), headers={"Accept-Language": "ru"}).text


def test_the_guide_links_every_rules_page(client):
    guide = client.get("/help/").text.partition("</main>")[0]
    assert set(re.findall(r'href="/help/rules/(.*?)/"', guide)) == set(all_rules())
    assert all("<h2>Bad</h2>" in client.get(f"/help/rules/{rule}/").text for rule in all_rules())
