"""What the rules find in a few realistic catalogs, which a model wrote for this test.

After a deliberate change to a rule, run `make snapshots` and read the diff. A new rule needs a tool here that fires it.
"""

import pytest

from editor.core.lint.registry import all_rules
from tests.tools.snapshots import CATALOGS, findings_in, snapshot_path, snapshot_text


def rules_fired(catalog):
    return {finding.rule for _, findings in findings_in(catalog) for finding in findings}


@pytest.mark.parametrize("catalog", CATALOGS, ids=lambda path: path.stem)
def test_findings_and_fixes_match_the_snapshot(catalog):
    assert snapshot_text(catalog) == snapshot_path(catalog).read_text("utf-8"), "If intended, run `make snapshots`."


def test_every_rule_fires_in_some_catalog():
    assert set().union(*map(rules_fired, CATALOGS)) == set(all_rules())


def test_the_carefully_written_catalog_gets_no_hints():
    (library,) = (catalog for catalog in CATALOGS if catalog.stem == "library")
    assert rules_fired(library) == set()
