"""Real catalogs and reference files, kept beside the checkout. Tests that need them are skipped without them."""

import json

import pytest

from tests.support.server import ROOT

SHARED = ROOT.parent / "shared"
CATALOGS = sorted((SHARED / "corpus" / "catalogs").glob("*.json"))
WIDE_CATALOGS = sorted((SHARED / "corpus-wide" / "catalogs").glob("*.json"))
# No rule is tuned on these, and their misses are not to be read.
HELD_OUT = {
    "apple-apps",
    "checko",
    "desktop-commander",
    "kubernetes",
    "neon",
    "powerpoint",
    "tutu",
    "vectra",
    "wikipedia",
}
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")
each_catalog = pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.stem)


def load(path):
    return json.loads(path.read_text("utf-8"))
