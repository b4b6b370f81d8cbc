"""The database and the backup in tests/stored, which one team wrote at migration 0006, still open whole."""

import hashlib

import pytest

from tests.support.people import Person, hidden
from tests.support.server import Server
from tests.support.stored import (
    STORED,
    assert_everything_opens,
    assert_rows_are_kept,
    database_path,
    load_stored_database,
    read_tables,
)


@pytest.fixture
def tables(tmp_path):
    """Loads the dump as the database of a server in `tmp_path`, and gives its tables."""
    return read_tables(load_stored_database(tmp_path))


def assert_the_teams_work_is_there(server, tables):
    assert_everything_opens(server, tables)
    reviewer, viewer = Person(server).sign_in("reviewer"), Person(server).sign_in("viewer")
    assert "Допишу завтра" in reviewer.get("/catalogs/1/review/").text
    assert "Второй выпуск" in viewer.get("/catalogs/1/releases/").text
    assert "The name says it" in viewer.get("/catalogs/1/hints/").text
    assert "1 of 2 answers" in viewer.get("/catalogs/1/trials/1/").text
    assert viewer.post("/catalogs/1/tools/3/delete/").status_code == 403
    assert Person(server).sign_in("editor").edit("/catalogs/1/tools/3/", title="Loans").json()["revision"] == 3


def test_the_database_opens_whole(tmp_path, tables):
    with Server(tmp_path, DATABASE_URL="", TOOLBRIEF_TEAM="1") as server:
        assert_rows_are_kept(tables, read_tables(database_path(tmp_path)))
        assert_the_teams_work_is_there(server, tables)


def test_the_backup_restores_whole(tmp_path, tables):
    """It is restored into whichever database the suite runs on."""
    server = Server(tmp_path / "restored", TOOLBRIEF_TEAM="1")
    assert server.command("restore", STORED / "backup-0006.jsonl.gz").returncode == 0
    if not server.environment["DATABASE_URL"]:
        backed_up = {name: rows for name, rows in tables.items() if name.startswith(("editor_", "auth_user"))}
        assert_rows_are_kept(backed_up, read_tables(database_path(server.folder)))
    with server:
        assert_the_teams_work_is_there(server, tables)


def test_releases_stored_whole_and_in_pieces_come_back_from_a_backup(tmp_path):
    first, second = Server(tmp_path / "first"), Server(tmp_path / "second")
    assert first.command("restore", STORED / "backup-0006.jsonl.gz").returncode == 0

    def release_an_edit(server, title):
        person = Person(server)
        person.edit("/catalogs/1/tools/3/", title=title).raise_for_status()
        person.post("/catalogs/1/settings/policy/", approvals=0, blocking="").raise_for_status()
        digest = hidden(person.get("/catalogs/1/review/").text, "digest")
        assert person.post("/catalogs/1/review/release/", digest=digest).status_code == 302

    def manifests(server):
        person, url = Person(server), "/api/v1/catalogs/1/releases"
        listed = person.get(url).json()["releases"]
        texts = [person.get(f"{url}/{each['number']}/mcp").content for each in listed]
        assert [hashlib.sha256(text).hexdigest() for text in texts] == [each["sha256"] for each in listed]
        return texts

    with first:
        release_an_edit(first, "Выдачи")
        release_an_edit(first, "Loans")
        before = manifests(first)
    assert first.command("backup", tmp_path / "backup").returncode == 0
    assert second.command("restore", tmp_path / "backup").returncode == 0
    with second:
        release_an_edit(second, "Lent books")
        assert (manifests(second)[1:], len(before)) == (before, 4)
