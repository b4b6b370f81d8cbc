"""Safe fixes do no harm to real catalogs."""

import pytest

from editor.core.parsing import read_bytes
from tests.corpus.shared import CATALOGS, SHARED, needs_shared
from tests.support.safe_fixes import after_safe_fixes, breaking_changes, error_count

BOTH_CORPORA = [*CATALOGS, *sorted((SHARED / "corpus-wide" / "catalogs").glob("*.json"))]


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize("path", BOTH_CORPORA, ids=lambda path: f"{path.parents[1].name}/{path.stem}")
def test_safe_fixes_break_no_caller_and_add_no_error(path):
    before = read_bytes(path.read_bytes()).toolset
    after = after_safe_fixes(before)
    assert breaking_changes(before, after) == []
    assert after is before or error_count(after) <= error_count(before)
