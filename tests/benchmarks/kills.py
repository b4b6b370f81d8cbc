"""Kills a server during saves, imports, releases and upgrades, and checks its database after every kill.

    python -m tests.benchmarks.kills [KILLS]

It uses PostgreSQL if TEST_DATABASE_URL is set. Each server runs the real `serve` in a process of its own, which is
forked from this one to save the time that imports take.
"""

import hashlib
import json
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice
from pathlib import Path

import httpx2
import psycopg
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse

from editor import cli, environment
from editor.cli.django_commands import start_django
from editor.cli.serve import tune_garbage_collector, warm_up
from tests.support.builders import tool
from tests.support.people import Person, hidden
from tests.support.server import ROOT, Server, connect
from tests.support.stored import STORED, assert_rows_are_kept, database_path, everything_in, read_tables, rows_in

TOOLS = 8
FORK = multiprocessing.get_context("fork")
chance = random.Random(1)


class ForkedServer(Server):
    def launch(self):
        self.log.write_text("")
        # How many SQL statements it has begun while starting, so that kills can be spread over an upgrade.
        self.statements = FORK.RawValue("i")
        self.process = FORK.Process(target=self._serve, daemon=True)
        self.process.start()
        return self

    def _serve(self):
        os.dup2(os.open(self.log, os.O_WRONLY), 2)
        os.environ.update(self.environment)
        connection.settings_dict.update(environment.database(self.folder / "data"))
        with connection.execute_wrapper(self._count):
            sys.exit(cli.main(["serve", "--port", str(self.port)]))

    def _count(self, execute, *arguments):
        self.statements.value += 1
        return execute(*arguments)

    def is_running(self):
        return self.process.is_alive()

    def stop(self):
        self.process.kill()
        self.process.join()
        assert self.process.exitcode == -9, self.log.read_text()


def assert_sound(server):
    """PostgreSQL was not killed, and enforces its own constraints."""
    if not server.environment["DATABASE_URL"]:
        with connect(server) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []


def marked(mark):
    return [tool(f"get_thing{place}", f"Mark {mark}") for place in range(TOOLS)]


def save(person, mark):
    return person.edit("/catalogs/1/tools/1/", description=f"Mark {mark}").json()["revision"]


def paste(person, mark):
    return int(person.paste(marked(mark)).split("/")[2])


def push(person, mark):
    person.http.post("/api/v1/catalogs/2/draft", json=marked(mark)).raise_for_status()


def release(person, mark):
    person.edit(f"/catalogs/3/tools/{2 * TOOLS + 1}/", description=f"Mark {mark}").raise_for_status()
    digest = hidden(person.get("/catalogs/3/review/").text, "digest")
    assert person.post("/catalogs/3/review/release/", digest=digest, note=str(mark)).status_code == 302


def assert_writes_are_whole(tables, acknowledged):
    """`acknowledged` has, for each job, what the server answered to each mark."""
    texts = defaultdict(dict)
    for revision in tables["editor_revision"]:
        texts[revision["entry_id"]][revision["number"]] = json.loads(revision["content"])["description"]
    entries = tables["editor_entry"]
    assert Counter(row["catalog_id"] for row in entries) == {row["id"]: TOOLS for row in tables["editor_catalog"]}
    assert all(sorted(texts[row["id"]]) == list(range(1, row["head_number"] + 1)) for row in entries)

    assert all(texts[1][number] == f"Mark {mark}" for mark, number in acknowledged[save].items())
    firsts = {row["catalog_id"]: texts[row["id"]][1] for row in entries}
    assert all(firsts[catalog] == f"Mark {mark}" for mark, catalog in acknowledged[paste].items())
    pushed = [texts[row["id"]] for row in entries if row["catalog_id"] == 2]
    assert pushed == [pushed[0]] * TOOLS
    assert {f"Mark {mark}" for mark in acknowledged[push]} <= set(pushed[0].values())

    releases = {int(row["note"]): row for row in tables["editor_release"]}
    assert acknowledged[release].keys() <= releases.keys()
    assert sorted(row["number"] for row in releases.values()) == list(range(1, len(releases) + 1))


def assert_releases_download(person, releases):
    for row in releases:
        manifest = person.get(f"/api/v1/catalogs/3/releases/{row['number']}/mcp")
        assert hashlib.sha256(manifest.content).hexdigest() == row["digest"]
        assert manifest.json()["tools"][0]["description"] == f"Mark {row['note']}"


def kill_during_writes(server, kills):
    """Four people write at once, in four ways. Each kill comes soon after an answer to one of them, in turn."""
    acknowledged, marks, checked_releases = defaultdict(dict), count(1), 0

    def work(job, person, answered):
        try:
            for mark in marks:
                acknowledged[job][mark] = job(person, mark)
                answered.set()
        except httpx2.TransportError:
            pass

    with server:
        people = {job: Person(server) for job in (save, paste, push, release)}
        for _ in range(3):
            paste(people[paste], 0)
        for awaited in islice(cycle(people), kills):
            answered = {job: threading.Event() for job in people}
            with ThreadPoolExecutor(len(people)) as pool:
                workers = [pool.submit(work, job, person, answered[job]) for job, person in people.items()]
                was_answered = answered[awaited].wait(60)
                time.sleep(chance.uniform(0, 0.1))
                server.stop()
            for worker in workers:
                worker.result()
            assert was_answered
            server.start()
            assert_sound(server)
            with connect(server) as database:
                tables = rows_in(database)
            assert_writes_are_whole(tables, acknowledged)
            assert_releases_download(people[release], tables["editor_release"][checked_releases:])
            checked_releases = len(tables["editor_release"])
        assert_releases_download(people[release], tables["editor_release"])
    return {job.__name__: len(acknowledged[job]) for job in people}


def copy_database(source, target):
    if url := source.environment["DATABASE_URL"]:
        old, new = (each.rpartition("/")[2] for each in (url, target.environment["DATABASE_URL"]))
        with psycopg.connect(os.environ["TEST_DATABASE_URL"], autocommit=True) as database:
            database.execute(f"DROP DATABASE {new} WITH (FORCE)")
            database.execute(f"CREATE DATABASE {new} TEMPLATE {old}")
    else:
        shutil.rmtree(target.folder / "data", ignore_errors=True)
        shutil.copy(database_path(source.folder), database_path(target.folder))


def columns_of(tables):
    return {name: (columns, len(rows)) for name, (columns, rows) in tables.items()}


def kill_during_upgrades(server, original, kills):
    """Half of the kills are spread over the statements. The rest fall around the last ones, the copy and the commit."""
    assert original.command("restore", STORED / "backup-0006.jsonl.gz").returncode == 0
    assert original.command("migrate", "editor", "0006").returncode == 0
    with connect(original) as database:
        old, old_rows = everything_in(database), rows_in(database)
    copy_database(original, server)
    with server, connect(server) as database:
        new, statements = columns_of(everything_in(database)), server.statements.value
    copy_database(original, server)
    outcomes = Counter()
    for number in range(kills):
        awaited = statements - chance.randint(1, 4) if number % 2 else chance.randint(1, statements - 5)
        server.launch()
        while server.statements.value < awaited and server.is_running():
            time.sleep(0.001)
        time.sleep(chance.uniform(0, 0.01))
        server.stop()
        assert_sound(server)
        copies = list(server.folder.glob("data/*.before-upgrade"))
        assert all(read_tables(copy) == old_rows for copy in copies)
        with connect(server) as database:
            tables, rows = everything_in(database), rows_in(database)
        if tables == old:
            outcomes["as it was"] += 1
            continue
        assert columns_of(tables) == new
        assert_rows_are_kept(old_rows, rows)
        assert copies or server.environment["DATABASE_URL"]
        outcomes["wholly upgraded"] += 1
        copy_database(original, server)
    with server:
        assert Person(server).get("/catalogs/1/").status_code == 200
    return outcomes


def report_upgrades(folder, kills):
    outcomes = kill_during_upgrades(ForkedServer(folder / "upgrades"), Server(folder / "original"), kills)
    print(f"{kills} kills during upgrades left the database: {dict(outcomes)}", flush=True)


def load_what_every_server_needs():
    """Opens no database, since a connection must not cross a fork."""
    start_django()
    get_wsgi_application()
    reverse("start")  # Imports every view.
    MigrationLoader(None)
    for path in (ROOT / "templates").rglob("*.html"):
        get_template(path.relative_to(ROOT / "templates").as_posix())
    warm_up()
    tune_garbage_collector()


def main(kills=200):
    started, upgrades = time.monotonic(), kills // 4
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        server = ForkedServer(folder / "writes", TOOLBRIEF_TEAM="")
        os.environ.update(server.environment)
        load_what_every_server_needs()
        upgrading = FORK.Process(target=report_upgrades, args=(folder, upgrades))
        upgrading.start()
        try:
            answers = kill_during_writes(server, kills - upgrades)
        finally:
            upgrading.join()
        print(f"{kills - upgrades} kills during writes. Acknowledged, and all there: {answers}")
        assert upgrading.exitcode == 0
    print(f"Nothing was lost or half written in {kills} kills. {time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
