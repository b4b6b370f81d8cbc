"""Prints weights for editor/core/siblings/weights.py. Needs scikit-learn.

    python -m tests.corpus.fit_siblings FOLDER...

Each folder holds `catalogs/` and `labels/`, as the corpus does. The held-out catalogs are left out.
"""

import sys
from collections import Counter
from pathlib import Path

from editor.core.siblings.index import index_of
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.overlap import compared
from tests.corpus.shared import HELD_OUT, load
from tests.support.builders import toolset


def labelled_pairs(path):
    catalog, labels = toolset(*load(path)["tools"]), load(path.parent.parent / "labels" / path.name)
    for tool in catalog.tools:
        label, named = labels[tool.name], pointed_to(tool, catalog)
        for other, signs in compared(tool, index_of(catalog)).items():
            if tool.language != "other" and other.name not in {*named, *label["related"]}:
                yield path.stem, signs, other.name in label["confusable"]


def main():
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    paths = [path for folder in sys.argv[1:] for path in sorted(Path(folder).glob("catalogs/*.json"))]
    pairs = [pair for path in paths if path.stem not in HELD_OUT for pair in labelled_pairs(path)]
    catalogs, signs, answers = zip(*pairs, strict=True)
    # A few large catalogs hold most of the pairs, and must not decide alone.
    sizes, columns = Counter(catalogs), DictVectorizer()
    shares = [min(1, 200 / sizes[catalog]) ** 0.7 for catalog in catalogs]
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=999).fit(
        columns.fit_transform(signs), answers, shares
    )
    for name, weight in zip(columns.feature_names_, model.coef_[0], strict=True):
        print(f'    "{name}": {weight:.1f},')


if __name__ == "__main__":
    main()
