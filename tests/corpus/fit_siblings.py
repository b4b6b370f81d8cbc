"""Fits editor/core/siblings/weights.json on both corpora, and prints how well such a fit does on unseen catalogs.

Run it with `make siblings`.
"""

import json
import zlib
from functools import cache
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from editor.core.siblings.features import likenesses, pair_features
from editor.core.siblings.index import Index
from editor.core.siblings.mentions import pointed_to
from editor.core.siblings.model import WEIGHTS_FILE, Ranker, Weights
from editor.core.siblings.ranking import index_for, look_alikes, sure_sibling
from editor.core.toolset import Toolset
from tests.corpus.shared import CATALOGS, WIDE_CATALOGS, load
from tests.support.builders import toolset

FOLDS = 5
# A few large catalogs hold most of the pairs, so none counts as more tools than this.
MAX_TOOLS_COUNTED = 30
# scikit-learn's C: the larger, the less the weights are pulled to zero.
FREEDOM = 2
# A pair that it is fair but not necessary to mention counts as this much of a confusable one.
RELATED_COUNTS = 0.1
# Hints are given from the chance at which the catalogs fitted on get this precision. Unseen ones get a little less.
PRECISION_WANTED = 0.82


class Labelled(NamedTuple):
    name: str
    toolset: Toolset
    index: Index
    labels: dict
    is_wide: bool

    @property
    def fold(self):
        return zlib.crc32(self.name.encode()) % FOLDS


class Tally(NamedTuple):
    right: int
    wrong: int
    needed: int
    among_nearest: int

    @property
    def precision(self):
        return self.right / max(1, self.right + self.wrong)

    @property
    def recall(self):
        return self.right / self.needed

    @property
    def nearest(self):
        return self.among_nearest / self.needed

    def __str__(self):
        return (
            f"precision {self.precision:.3f} of {self.right + self.wrong}, recall {self.recall:.3f} of {self.needed}, "
            f"among the nearest three {self.nearest:.3f}"
        )


@cache
def labelled_catalogs():
    catalogs = []
    for path in (*CATALOGS, *WIDE_CATALOGS):
        labels = path.parent.parent / "labels" / path.name
        if labels.exists():
            tools = toolset(*load(path)["tools"])
            catalogs.append(Labelled(path.name, tools, index_for(tools.tools), load(labels), path in WIDE_CATALOGS))
    return catalogs


def examples(catalog, others_of):
    """Each labelled pair's profiles, whether they are confusable, and how much that counts."""
    share = min(1, MAX_TOOLS_COUNTED / len(catalog.toolset.tools))
    for tool in catalog.toolset.tools:
        if tool.language == "other":
            continue
        profile, label = catalog.index.profiles[tool.name], catalog.labels[tool.name]
        named = pointed_to(tool, catalog.toolset)
        for other in others_of(profile):
            if other.name in label["confusable"]:
                yield profile, other, True, share
            elif other.name in label["related"]:
                yield profile, other, True, share * RELATED_COUNTS
            elif other.name not in named:  # The labels say nothing of a sibling that the text names.
                yield profile, other, False, share


@cache
def features_of(one, other):
    return pair_features(one, other, likenesses(one, other))


def regression(rows):
    features, answers, shares = zip(*rows, strict=True)
    columns = DictVectorizer(sparse=False)
    model = LogisticRegression(C=FREEDOM, fit_intercept=False, solver="newton-cholesky", tol=1e-8)
    model.fit(columns.fit_transform(features), answers, shares)
    return {name: round(float(weight), 3) for name, weight in zip(columns.feature_names_, model.coef_[0], strict=True)}


def fit(catalogs):
    rows = []
    for catalog in catalogs:
        for one, other, answer, share in examples(catalog, catalog.index.candidates):
            rows.append((features_of(one, other), answer, share))
    closeness = regression(rows)
    rows = []
    for catalog in catalogs:
        ranker = Ranker(catalog.index, Weights(closeness, {}, 1))
        for one, other, answer, share in examples(catalog, catalog.index.candidates):
            rows.append((features_of(one, other) | ranker.context_features(one, other), answer, share))
    weights = Weights(closeness, regression(rows), 1)
    return weights._replace(sure=lowest_sure_chance(catalogs, weights))


def lowest_sure_chance(catalogs, weights):
    rankers = [Ranker(catalog.index, weights) for catalog in catalogs]
    for percent in range(20, 100):
        for ranker in rankers:
            ranker.weights = weights._replace(sure=percent / 100)
        if total(map(tally, catalogs, rankers)).precision >= PRECISION_WANTED:
            return percent / 100
    raise SystemExit("No threshold gives the precision wanted.")


def tally(catalog, ranker, language=None):
    """Counts as the corpora's score.py and nearest.py do."""
    right = wrong = needed = among_nearest = 0
    for tool in catalog.toolset.tools:
        if language and tool.language != language:
            continue
        label = catalog.labels[tool.name]
        if label["confusable"]:
            needed += 1
            among_nearest += any(
                each.name in label["confusable"] for each in look_alikes(tool, catalog.toolset, ranker)
            )
        if tool.language != "other" and (sibling := sure_sibling(tool, catalog.toolset, ranker)):
            right += sibling in label["confusable"]
            wrong += sibling not in (*label["confusable"], *label["related"])
    return Tally(right, wrong, needed, among_nearest)


def total(tallies):
    return Tally(*map(sum, zip(*tallies, strict=True)))


@cache
def unseen_rankers():
    """Each catalog, with a ranker whose weights and threshold were fitted without its fold."""
    catalogs = labelled_catalogs()
    weights = [fit([catalog for catalog in catalogs if catalog.fold != fold]) for fold in range(FOLDS)]
    return [(catalog, Ranker(catalog.index, weights[catalog.fold])) for catalog in catalogs]


def unseen_score(*, wide=True, language=None):
    return total(tally(catalog, ranker, language) for catalog, ranker in unseen_rankers() if catalog.is_wide == wide)


def main():
    WEIGHTS_FILE.write_text(json.dumps(fit(labelled_catalogs())._asdict(), indent=2) + "\n")
    print(f"Five folds by catalog, corpus-wide: {unseen_score()}")
    print(f"  its Russian tools: {unseen_score(language='ru')}")
    print(f"Five folds by catalog, corpus: {unseen_score(wide=False)}")
    print(f"  its Russian tools: {unseen_score(wide=False, language='ru')}")


if __name__ == "__main__":
    main()
