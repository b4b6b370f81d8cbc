"""Databases that released versions wrote in real use still open whole."""

import gzip

import pytest

from tests.corpus.shared import SHARED, needs_shared
from tests.support.people import Person, hidden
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


@pytest.mark.parametrize("archive", DATABASES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_stored_release_can_be_shown_and_restored(tmp_path, archive):
    path = database_path(tmp_path)
    path.write_bytes(gzip.decompress(archive.read_bytes()))
    releases = read_tables(path)["editor_release"]
    # Started without accounts, so that one person may restore in every catalog.
    with Server(tmp_path, DATABASE_URL="", TOOLBRIEF_TEAM="") as server:
        person = Person(server)
        for release in [*releases, *reversed(releases)]:
            catalog_id, number = release["catalog_id"], release["number"]
            url = f"/catalogs/{catalog_id}/releases/{number}/"
            assert person.get(url).status_code == 200, url
            if digest := hidden(person.get(url + "restore/").text, "digest"):
                assert person.post(url + "restore/", digest=digest).status_code == 302, url
            assert person.get(f"/api/v1/catalogs/{catalog_id}/draft/mcp").text == release["manifest"], url
