import re

import pytest
from django.urls import reverse

from editor.services.draft.catalogs import create_catalog
from editor.services.draft.snapshots import snapshot_of
from editor.services.hints import hint_settings
from tests.support.builders import tool, toolset


def ticked(client, entry):
    return re.findall(r">Says</span> ([\w ]+)", client.get(entry.get_absolute_url()).text)


def stored(description):
    return create_catalog("Shop", toolset(tool(description=description))).entries.get()


@pytest.mark.parametrize("way", ["dismissed", "off"])
def test_a_silenced_hint_ticks_nothing(client, db, way):
    entry = stored("This tool is a utility.")
    snapshot = snapshot_of(entry.catalog)
    findings = snapshot.findings_of(entry.pk).open
    assert {"missing-return", "vague-opening"} <= {finding.rule for finding in findings}
    for finding in findings:
        if way == "dismissed":
            hint_settings.dismiss(None, entry, snapshot.tools[entry.pk], finding, "No.")
        else:
            client.post(reverse("rule-level", args=[entry.catalog_id, finding.rule]), {"level": "off"})
    entry.catalog.refresh_from_db()
    assert snapshot_of(entry.catalog).findings_of(entry.pk).open == []
    assert ticked(client, entry) == []


def test_a_placeholder_says_nothing(client, db):
    said = "Get an order. Returns its total and status. Do not use it for "
    assert ticked(client, stored(said + "refunds.")) == ["what it does", "what comes back", "when not to call"]
    assert ticked(client, stored(said + "⟨which requests⟩.")) == ["what it does", "what comes back"]
