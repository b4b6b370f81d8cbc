"""Real catalogs and reference files, kept beside the checkout. Tests that need them are skipped without them."""

import json

import pytest

from tests.server import ROOT

SHARED = ROOT.parent / "shared"
CATALOGS = sorted((SHARED / "corpus" / "catalogs").glob("*.json"))
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")
each_catalog = pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.stem)


def load(path):
    return json.loads(path.read_text("utf-8"))
