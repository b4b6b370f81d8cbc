"""Checks that a SQLite database written by an earlier version opens whole."""

import sqlite3
from collections import Counter
from contextlib import closing

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.support.people import PASSWORD, Person
from tests.support.server import ROOT

STORED = ROOT / "tests" / "stored"

CATALOG_PAGES = (
    *("", "hints/", "overlap/", "clients/", "tokens/", "rules/", "requests/", "trials/"),
    *("review/", "history/", "releases/", "export/", "ship/", "connect/", "settings/"),
)


def database_path(folder):
    """Returns where a `Server` in this folder keeps its SQLite database."""
    (folder / "data").mkdir(parents=True, exist_ok=True)
    return folder / "data" / "toolbrief.sqlite3"


def read_tables(path):
    """Returns each table's rows, as dictionaries."""
    with closing(sqlite3.connect(path)) as database:
        return rows_in(database)


def assert_rows_are_kept(before, after):
    """Every row is unchanged in the columns that it had. Only the tables that Django fills may gain rows."""
    for table, old_rows in before.items():
        if not old_rows:
            continue
        old = Counter(tuple(row.values()) for row in old_rows)
        new = Counter(tuple(row[column] for column in old_rows[0]) for row in after[table])
        if table in ("django_migrations", "django_content_type", "auth_permission"):
            assert old <= new, table
        else:
            assert old == new, table


def set_passwords(path):
    """Gives every user the tests' password, with a hash that is quick to check."""
    encoded = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE auth_user SET password = ?", [encoded])


def assert_everything_opens(server, tables):
    """The running server shows what the tables held, to the people whose roles allow it."""
    people = {user["id"]: Person(server).sign_in(user["username"]) for user in tables["auth_user"]}
    for catalog in tables["editor_catalog"]:
        roles = {row["user_id"]: row["role"] for row in rows_of(tables, "membership", catalog_id=catalog["id"])}
        url = f"/catalogs/{catalog['id']}/"
        for user_id, person in people.items():
            assert person.get(url).status_code == (200 if user_id in roles else 404), (url, user_id)
        owners = [people[user_id] for user_id, role in roles.items() if role == "owner"]
        owner = owners[0] if people else Person(server)
        assert_pages_open(owner, tables, catalog["id"])
        assert_releases_download(owner, tables, catalog["id"])
        assert_threads_show(owner, tables, catalog["id"])


def assert_pages_open(person, tables, catalog_id):
    pages = list(CATALOG_PAGES)
    pages += [f"trials/{run['id']}/" for run in rows_of(tables, "trialrun", catalog_id=catalog_id)]
    for entry in rows_of(tables, "entry", catalog_id=catalog_id, deleted_at=None)[:1]:
        pages += [f"tools/{entry['id']}/", f"tools/{entry['id']}/history/"]
    for page in pages:
        assert person.get(f"/catalogs/{catalog_id}/{page}").status_code == 200, (catalog_id, page)


def assert_releases_download(person, tables, catalog_id):
    for release in rows_of(tables, "release", catalog_id=catalog_id):
        download = person.get(f"/api/v1/catalogs/{catalog_id}/releases/{release['number']}/mcp")
        assert download.content == release["manifest"].encode(), (catalog_id, release["number"])


def assert_threads_show(person, tables, catalog_id):
    page = person.get(f"/catalogs/{catalog_id}/review/").text
    for thread in rows_of(tables, "thread", catalog_id=catalog_id):
        assert f"/catalogs/{catalog_id}/threads/{thread['id']}/" in page, thread


def rows_of(tables, model, **values):
    return [row for row in tables[f"editor_{model}"] if values.items() <= row.items()]


def load_stored_database(folder):
    """Gives a `Server` in this folder the SQLite database that a team wrote at migration 0006."""
    with closing(sqlite3.connect(database_path(folder))) as database:
        database.executescript("PRAGMA synchronous = OFF;" + (STORED / "schema-0006.sql").read_text("utf-8"))
    return database_path(folder)


def everything_in(database):
    """Each table's column names and rows, from a connection to either kind of database."""
    if isinstance(database, sqlite3.Connection):
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    else:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    tables = {}
    for (name,) in database.execute(listing).fetchall():
        rows = database.execute(f'SELECT * FROM "{name}" ORDER BY 1')
        columns = [column[0] for column in rows.description]
        tables[name] = (columns, [dict(zip(columns, row, strict=True)) for row in rows])
    return tables


def rows_in(database):
    return {name: rows for name, (_, rows) in everything_in(database).items()}
