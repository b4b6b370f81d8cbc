"""Databases that released versions wrote in real use still open whole."""

import gzip

import pytest

from tests.corpus.shared import SHARED, needs_shared
from tests.support.server import Server
from tests.support.stored import (
    assert_everything_opens,
    assert_rows_are_kept,
    database_path,
    read_tables,
    set_passwords,
)

pytestmark = needs_shared
DATABASES = sorted(SHARED.glob("released/*/*.sqlite3.gz"))


def test_there_are_released_databases():
    assert {"solo.sqlite3.gz", "team.sqlite3.gz"} <= {path.name for path in DATABASES}


@pytest.mark.parametrize("archive", DATABASES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_database_opens_whole(tmp_path, archive):
    path = database_path(tmp_path)
    path.write_bytes(gzip.decompress(archive.read_bytes()))
    before = read_tables(path)
    with Server(tmp_path, DATABASE_URL="", TOOLBRIEF_TEAM="1" if before["auth_user"] else "") as server:
        assert_rows_are_kept(before, read_tables(path))
        set_passwords(path)
        assert_everything_opens(server, before)
