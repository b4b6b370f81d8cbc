"""Scores the hints on each part of the corpora, with the corpora's own scorer: `python -m tests.corpus.accuracy`."""

import contextlib
import importlib.util
import io
import json
import sys
import tempfile
from pathlib import Path

from editor.cli import main as toolbrief
from editor.core.tool import Tool
from tests.corpus.shared import CATALOGS, SET_ASIDE, SHARED, WIDE_CATALOGS, load


def is_russian(path):
    languages = [Tool(raw).language for raw in load(path)["tools"]]
    return languages.count("ru") * 2 > len(languages)


def findings(files):
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out:
        toolbrief(["lint", *map(str, files), "--format", "json", "--no-config"])
        out.seek(0)
        return json.load(out)["findings"]


def scores_of(catalogs):
    """Each rule's score, and the findings a tool by severity."""
    spec = importlib.util.spec_from_file_location("score", SHARED / "corpus" / "score.py")
    scorer = sys.modules["score"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("catalogs", "labels"):
            Path(folder, kind).mkdir()
            for path in (catalog.parents[1] / kind / catalog.name for catalog in catalogs):
                if path.exists():
                    Path(folder, kind, f"{path.parents[1].name}-{path.name}").symlink_to(path)
        scorer.UNSCORED = {f"corpus-{name}" for name in scorer.UNSCORED}
        return scorer.evaluate(Path(folder), findings)


def main():
    parts = {
        "corpus-wide": WIDE_CATALOGS,
        "its third that was set aside": SET_ASIDE,
        "its other two thirds": [path for path in WIDE_CATALOGS if path not in SET_ASIDE],
        "Russian catalogs that were set aside": [path for path in SET_ASIDE if is_russian(path)],
        "Russian catalogs of both corpora": [path for path in (*CATALOGS, *WIDE_CATALOGS) if is_russian(path)],
        "corpus": CATALOGS,
    }
    for name, catalogs in parts.items():
        scores, noise = scores_of(catalogs)
        loud = noise.get("error", 0) + noise["warning"]
        print(f"{name}: {len(catalogs)} catalogs, {loud:.2f} errors and warnings a tool")
        for rule, score in scores.items():
            print(f"  {rule:16} {score}")


if __name__ == "__main__":
    main()
