"""Stopping, backing up, and a SQLite file that is damaged, read-only or out of room."""

import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support import server as servers
from tests.support.builders import tool
from tests.support.people import Person
from tests.support.server import COMMAND, ROOT, Server, connect
from tests.support.stored import STORED, database_path, load_stored_database, read_tables


@pytest.fixture(scope="module")
def restored_file(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("restored"), DATABASE_URL="")
    assert server.command("restore", STORED / "backup-0006.jsonl.gz").returncode == 0
    return database_path(server.folder)


@pytest.fixture
def server(tmp_path, restored_file):
    """Not yet started. Its database is a copy of the one file that `restore` left."""
    shutil.copy(restored_file, database_path(tmp_path))
    return Server(tmp_path, DATABASE_URL="")


def refusal(server, *arguments):
    done = server.command(*arguments or ("serve", "--port", "0"))
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    return done.stderr


def damage(server, table):
    with connect(server) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
        [(size,)] = database.execute("PRAGMA page_size")
    with database_path(server.folder).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def test_after_a_restore_there_is_one_file(restored_file):
    assert sorted(path.name for path in restored_file.parent.iterdir()) == ["secret-key", "toolbrief.sqlite3"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda stop: stop.name)
def test_after_a_clean_stop_the_file_alone_holds_everything(server, tmp_path, stop):
    if stop == signal.SIGHUP and signal.getsignal(stop) == signal.SIG_IGN:
        pytest.skip("The tests run under nohup.")
    # With another connection open, SQLite itself would leave the work in the -wal file.
    with server, connect(server) as database:
        database.execute("SELECT 1 FROM editor_catalog").fetchall()
        Person(server).paste([tool(description="The last words.")])
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
        shutil.copy(database_path(tmp_path), tmp_path / "copy")
    assert "The last words." in str(read_tables(tmp_path / "copy")["editor_revision"])


def test_damage_is_named_by_the_page_that_meets_it_and_then_by_the_health_check(server):
    with server:
        person = Person(server)
        assert person.get("/healthz").text == "ok\n"
        damage(server, "editor_revision")
        with connect(server) as database:
            database.execute("PRAGMA user_version = 1")  # A write makes the server drop the pages that it has cached.
        for answer in (person.get("/catalogs/1/"), person.get("/healthz"), person.get("/healthz")):
            assert (answer.status_code, "database is damaged" in answer.text) == (503, True)


def test_a_damaged_file_is_served_for_export_and_takes_no_writes(server):
    damage(server, "editor_trialanswer")
    with server:
        person = Person(server)
        assert "restore a backup" in server.log.read_text()
        for answer in (person.get("/healthz"), person.edit("/catalogs/1/tools/3/", title="New")):
            assert (answer.status_code, "database is damaged" in answer.text) == (503, True)
        assert person.get("/api/v1/catalogs/1/draft/mcp").json()["tools"]


def test_a_damaged_file_is_not_upgraded(tmp_path):
    load_stored_database(tmp_path)
    server = Server(tmp_path, DATABASE_URL="")
    damage(server, "editor_trialanswer")
    assert "not upgraded. The database is damaged" in refusal(server)


def test_a_file_that_is_no_database_is_called_damaged(server, tmp_path):
    database_path(tmp_path).write_text("Not a database. " * 100)
    assert "database is damaged" in refusal(server)


@pytest.fixture
def obeying_permissions(monkeypatch):
    """Root may write to any file, unless it gives that right up."""
    if os.geteuid() == 0:
        monkeypatch.setattr(servers, "COMMAND", ["setpriv", "--bounding-set=-dac_override", *COMMAND])


@pytest.mark.parametrize("name", ["toolbrief.sqlite3", "."])
def test_what_is_read_only_is_named(server, tmp_path, obeying_permissions, name):
    path = tmp_path / "data" / name
    with server:
        path.chmod(0o500)
        health = Person(server).get("/healthz")
        assert (health.status_code, "read-only" in health.text) == (503, True)
    assert f"may not write to {path}. The database is read-only" in refusal(server)
    path.chmod(0o700)


def test_the_health_check_fails_for_as_long_as_writes_do(server):
    with server:
        person = Person(server)
        before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        for answer in (person.edit("/catalogs/1/tools/3/", title="New"), person.get("/healthz")):
            assert (answer.status_code, "disk refused a read or a write" in answer.text) == (503, True)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
        with connect(server) as database:
            database.execute("BEGIN IMMEDIATE")
            assert "database is busy" in person.get("/healthz").text
            database.execute("ROLLBACK")
            assert person.get("/healthz").status_code == 200
            # Someone's write is no fault, so long as no request has failed.
            database.execute("BEGIN IMMEDIATE")
            assert person.get("/healthz").status_code == 200


def test_a_backup_will_not_overwrite_toolbriefs_own_files(server, tmp_path):
    path, data = database_path(tmp_path), tmp_path / "data"
    (tmp_path / "folder").symlink_to(data)
    (tmp_path / "soft").symlink_to(data / "secret-key")
    (tmp_path / "hard").hardlink_to(path)
    before = path.read_bytes()
    for target in (path, tmp_path / "folder/toolbrief.sqlite3-wal", tmp_path / "soft", tmp_path / "hard"):
        assert "would overwrite" in refusal(server, "backup", target)
    assert "not an ordinary file" in refusal(server, "backup", data)
    assert path.read_bytes() == before


STOP_WHILE_BACKING_UP = """
import os, sys
from editor.cli import django_commands, main

django_commands.start_django()
from editor.services.storage import backups

backups._models_at = lambda *_: os.kill(os.getpid(), int(sys.argv[1]))
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_an_interrupted_backup_leaves_only_the_one_before_it(server, tmp_path, stop, status):
    target = tmp_path / "backups" / "latest"
    target.parent.mkdir()
    target.write_text("The one before.")
    command = [sys.executable, "-c", STOP_WHILE_BACKING_UP, str(int(stop)), "backup", target]
    assert subprocess.run(command, cwd=ROOT, env=server.environment).returncode == status
    assert {path.name: path.read_text() for path in target.parent.iterdir()} == {"latest": "The one before."}
