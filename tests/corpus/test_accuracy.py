"""Fails when a score drops. docs/measurements.md gives the figures."""

import importlib.util
import json
import sys

import pytest

from tests.corpus.shared import SHARED, load, needs_shared

pytestmark = needs_shared
# Precision and recall on the whole corpus, as measured, rounded down.
FLOORS = {
    "missing-return": (0.99, 0.96),
    "missing-sibling": (0.81, 0.50),
    "should-be-enum": (0.88, 0.73),
    "enum-values": (0.99, 0.91),
}
CASES = load(SHARED / "cases" / "cases.json") if SHARED.is_dir() else []


def findings(run, *arguments):
    return json.loads(run("lint", *arguments, "--format", "json")[1])["findings"]


def test_no_score_has_dropped(run):
    spec = importlib.util.spec_from_file_location("score", SHARED / "corpus" / "score.py")
    scorer = sys.modules["score"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    scores, noise = scorer.evaluate(SHARED / "corpus", lambda files: findings(run, *files))
    dropped = [name for name, (p, r) in FLOORS.items() if scores[name].precision < p or scores[name].recall < r]
    assert not dropped, {name: str(scores[name]) for name in dropped}
    assert noise["error"] + noise["warning"] <= 2


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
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
