"""An upgrade is all or nothing, and there is a way back from it."""

import io
import re
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import server as servers
from tests.support.builders import tool
from tests.support.people import Person
from tests.support.server import ROOT, Server, connect
from tests.support.stored import (
    STORED,
    assert_rows_are_kept,
    database_path,
    everything_in,
    load_stored_database,
    read_tables,
    rows_in,
)

RELEASED = "b1412c6"
# The worst moment: a migration has made its tables, and is not yet recorded.
DIE_BEFORE_RECORDING = """
import os, sys
from django.db.migrations.recorder import MigrationRecorder
from editor.cli import main

record = MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda *given: os.kill(os.getpid(), 9) if given[2] == sys.argv[1] else record(*given)
main(sys.argv[2:])
"""


def kill_during(server, migration, *arguments, code=ROOT):
    command = [sys.executable, "-c", DIE_BEFORE_RECORDING, migration, *map(str, arguments)]
    assert subprocess.run(command, cwd=code, env=server.environment, timeout=120).returncode == -9


@pytest.fixture
def outdated(tmp_path):
    """A server that has not started, with a team's work at migration 0006 in whichever database the suite runs on."""
    server = Server(tmp_path)
    if server.environment["DATABASE_URL"]:
        assert server.command("restore", STORED / "backup-0006.jsonl.gz").returncode == 0
        assert server.command("migrate", "editor", "0006").returncode == 0
    else:
        load_stored_database(tmp_path)
    return server


@pytest.fixture(scope="module")
def released_code(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("This checkout does not have the released commit.")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def use_code(monkeypatch, folder):
    monkeypatch.setattr(servers, "COMMAND", [sys.executable, str(folder / "manage.py")])


def test_a_killed_upgrade_changes_nothing_and_two_servers_can_then_start_at_once(outdated, tmp_path):
    with connect(outdated) as database:
        before, rows = everything_in(database), rows_in(database)
        for command in (["serve", "--port", "0"], ["migrate"]):
            kill_during(outdated, "0015_suggestions", *command)
            assert everything_in(database) == before
    twin = Server(tmp_path / "twin", **{key: outdated.environment[key] for key in ("DATABASE_URL", "TOOLBRIEF_DATA")})
    with ThreadPoolExecutor() as pool:
        starts = [pool.submit(server.start) for server in (outdated, twin)]
    try:
        assert [Person(start.result()).get("/catalogs/1/").status_code for start in starts] == [200, 200]
    finally:
        outdated.stop()
        twin.stop()
    with connect(outdated) as database:
        assert_rows_are_kept(rows, rows_in(database))
    copies = [read_tables(copy) for copy in tmp_path.glob("data/*.before-upgrade")]
    assert copies == ([] if outdated.environment["DATABASE_URL"] else [rows])


def test_a_migration_that_changes_rows_may_be_followed_by_one_that_alters_their_table(outdated):
    with connect(outdated) as database:
        database.execute("UPDATE editor_entry SET deleted_at = '2026-01-01 00:00:00'")
    assert outdated.command("migrate", "editor", "0013").returncode == 0
    with connect(outdated) as database:
        database.execute("UPDATE editor_event SET kind = 'deleted', source = 'push', entry_id = 1")
    with outdated:
        assert Person(outdated).get("/healthz").status_code == 200


def test_a_killed_restore_restores_nothing(tmp_path):
    server = Server(tmp_path)
    kill_during(server, "0015_suggestions", "restore", STORED / "backup-0006.jsonl.gz")
    with connect(server) as database:
        assert everything_in(database) == {}


def test_a_database_that_the_released_version_left_halfway_is_rescued_as_the_message_says(tmp_path, released_code):
    halfway, rescued = Server(tmp_path / "halfway"), Server(tmp_path / "rescued")
    kill_during(halfway, "0006_trials", "serve", "--port", "0", code=released_code)
    with connect(halfway) as database:
        database.execute(
            "INSERT INTO auth_user (username, password, first_name, last_name, email, is_superuser, is_staff, "
            "is_active, date_joined) VALUES ('kept', '', '', '', '', false, false, true, '2026-01-01 00:00:00')"
        )
    refused = halfway.command("serve", "--port", "0")
    assert (refused.returncode, "stopped halfway" in refused.stderr, "backup" in refused.stderr) == (2, True, True)
    assert halfway.command("backup", tmp_path / "all").returncode == 0
    assert rescued.command("restore", tmp_path / "all").returncode == 0
    with connect(rescued) as database:
        assert database.execute("SELECT username FROM auth_user").fetchall() == [("kept",)]


def test_the_documented_way_back_works_after_a_crash_and_the_released_backup_restores(
    tmp_path, released_code, monkeypatch
):
    server, draft = Server(tmp_path, DATABASE_URL=""), "/api/v1/catalogs/1/draft/mcp"
    use_code(monkeypatch, released_code)
    with server:
        Person(server).paste([tool(description="Written before.")])
        manifest = Person(server).get(draft).json()
        assert server.command("backup", tmp_path / "all").returncode == 0
    before = read_tables(database_path(tmp_path))

    use_code(monkeypatch, ROOT)
    restored = Server(tmp_path / "restored")
    assert restored.command("restore", tmp_path / "all").returncode == 0
    with restored:
        assert Person(restored).get(draft).json() == manifest
    with server:
        Person(server).paste([tool(description="Written since.")])
    data = tmp_path / "data"
    assert (data / "toolbrief.sqlite3-wal").stat().st_size > 0

    [copy] = data.glob("*.before-upgrade")
    steps = re.search(r"```bash\n(mkdir upgraded.*?)```", (ROOT / "docs/data.md").read_text("utf-8"), re.S)[1]
    subprocess.run(steps.replace("toolbrief.sqlite3.DATE.before-upgrade", copy.name), shell=True, cwd=data, check=True)
    use_code(monkeypatch, released_code)
    with server, connect(server) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert rows_in(database)["editor_revision"] == before["editor_revision"]
        assert Person(server).get(draft).json() == manifest
        assert Person(server).paste([tool()]) == "/catalogs/2/"
    assert "Written since." in str(read_tables(data / "upgraded" / "toolbrief.sqlite3")["editor_revision"])
