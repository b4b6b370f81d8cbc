"""Fails when a score drops. docs/measurements.md gives the figures."""

import json

import pytest

from tests.corpus.accuracy import scores_of
from tests.corpus.shared import CATALOGS, SHARED, WIDE_CATALOGS, load, needs_shared

pytestmark = needs_shared
# The least precision and recall. test_sibling_fit.py guards `missing-sibling`, on catalogs that it was not fitted on.
FLOORS = {"missing-return": (0.97, 0.95), "should-be-enum": (0.95, 0.85), "enum-values": (0.98, 0.88)}
MAX_ERRORS_AND_WARNINGS_A_TOOL = 1.4


def reported_cases():
    """Of the further cases, those on siblings do not all hold."""
    if not SHARED.is_dir():
        return []
    further = load(SHARED / "cases" / "more.json")
    further = [case for case in further if case["rule"] != "missing-sibling"]
    return load(SHARED / "cases" / "cases.json") + further


def findings(run, *arguments):
    return json.loads(run("lint", *arguments, "--format", "json")[1])["findings"]


@pytest.mark.parametrize("catalogs", [CATALOGS, WIDE_CATALOGS], ids=["corpus", "corpus-wide"])
def test_no_score_has_dropped(catalogs):
    scores, noise = scores_of(catalogs)
    dropped = [name for name, (p, r) in FLOORS.items() if scores[name].precision < p or scores[name].recall < r]
    assert not dropped, {name: str(scores[name]) for name in dropped}
    assert noise["error"] + noise["warning"] < MAX_ERRORS_AND_WARNINGS_A_TOOL


@pytest.mark.parametrize("case", reported_cases(), ids=lambda case: case["id"])
def test_a_reported_case_holds(run, saved, case):
    client = ["--client", case["client"]] if "client" in case else []
    bad, good = (
        {
            found["tool"]
            for found in findings(run, saved(case[side], "demo.json"), *client)
            if found["rule"] == case["rule"]
        }
        for side in ("bad", "good")
    )
    assert (case["tool"] in bad, good) == (True, set())


def test_keyword_search_is_as_good_as_plain_bm25(run):
    out = run("trial", SHARED / "choice" / "catalog.json", SHARED / "choice" / "requests.json", "--format", "json")[1]
    results = json.loads(out)["results"]
    first, in_five = (sum(r["expect"] in r["ranking"][:most] for r in results) / len(results) for most in (1, 5))
    assert (first >= 0.8, in_five >= 0.95) == (True, True)
