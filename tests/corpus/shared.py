"""Real catalogs and reference files, kept beside the checkout. Tests that need them are skipped without them."""

import json
import zlib

import pytest

from tests.support.server import ROOT

SHARED = ROOT.parent / "shared"
CATALOGS = sorted((SHARED / "corpus" / "catalogs").glob("*.json"))
WIDE_CATALOGS = sorted((SHARED / "corpus-wide" / "catalogs").glob("*.json"))
# Rules were first scored on a third of the wide corpus that nobody had read. These would have been in it, but had been.
_READ_BEFORE = {"superset", "unity", "xmind"}
SET_ASIDE = [
    path for path in WIDE_CATALOGS if zlib.crc32(path.stem.encode()) % 3 == 0 and path.stem not in _READ_BEFORE
]
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")
each_catalog = pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.stem)


def load(path):
    return json.loads(path.read_text("utf-8"))
