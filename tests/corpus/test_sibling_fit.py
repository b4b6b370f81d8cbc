import pytest

from editor.core.siblings.model import fitted_weights
from tests.corpus.fit_siblings import fit, labelled_catalogs, unseen_score
from tests.corpus.shared import needs_shared

pytestmark = needs_shared


def test_the_committed_weights_are_the_fit():
    committed, fresh = fitted_weights(), fit(labelled_catalogs())
    # The last digit may round the other way on another machine.
    assert committed.closeness == pytest.approx(fresh.closeness, abs=0.005), "Run `make siblings`."
    assert committed.confusion == pytest.approx(fresh.confusion, abs=0.005), "Run `make siblings`."
    assert committed.sure == fresh.sure, "Run `make siblings`."


def test_the_fit_holds_on_catalogs_that_it_has_not_seen():
    score = unseen_score()
    assert score.precision >= 0.72 and score.recall >= 0.45 and score.nearest >= 0.9, str(score)
