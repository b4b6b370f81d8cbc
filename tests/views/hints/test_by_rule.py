import re
from collections import Counter

from editor.services.draft.catalogs import create_catalog
from editor.services.draft.snapshots import snapshot_of
from tests.support.builders import tool, toolset


def test_the_rows_add_up_to_the_header_when_a_rule_gives_several_severities(client, db):
    # OpenAI is known to refuse the name, and only reported to refuse `not` at the root.
    schema = {"type": "object", "properties": {}, "not": {"required": ["a"]}}
    catalog = create_catalog("Shop", toolset(tool("orders.get"), tool("get_shop") | {"inputSchema": schema}))
    client.post(catalog.get_absolute_url() + "clients/", {"client": "openai"})
    catalog.refresh_from_db()
    findings = [finding for found in snapshot_of(catalog).findings for finding in found]
    assert {finding.severity for finding in findings if finding.rule == "client-limit"} == {"error", "warning"}

    page = client.get(catalog.get_absolute_url() + "hints/").text
    in_rows = Counter()
    for severity, count in re.findall(r'class="count (\w+)">\s*<svg.*?</svg>\s*(\d+)', page):
        in_rows[severity] += int(count)
    header = re.search(r'totals">\s*(\d+) error\D+(\d+) warning\D+(\d+) info', page).groups()
    assert [in_rows[severity] for severity in ("error", "warning", "info")] == [int(count) for count in header]
