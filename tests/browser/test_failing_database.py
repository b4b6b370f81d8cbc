"""On SQLite the disk takes no more; on PostgreSQL the connection is lost."""

import os
import resource
from contextlib import contextmanager

import psycopg
import pytest
from playwright.sync_api import expect

from tests.browser.steps import field, join, open_first, press, wait_until_saved
from tests.support.builders import tool
from tests.support.server import Server

CAUSE = "The database cannot be reached." if os.environ.get("TEST_DATABASE_URL") else "disk refused a read or a write."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("failing"), TOOLBRIEF_TEAM="1") as server:
        yield server


@contextmanager
def full_disk(server):
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def lost_connection(server):
    name = server.environment["DATABASE_URL"].rpartition("/")[2]
    with psycopg.connect(os.environ["TEST_DATABASE_URL"], autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        connection.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
        yield
        connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def test_the_cause_is_named_the_text_stays_and_is_saved_afterwards(page, server):
    open_first(join(page, server.setup_link, "author"), tool())
    start = page.context.new_page()
    start.goto("/")
    with (lost_connection if server.environment["DATABASE_URL"] else full_disk)(server):
        field(page, "description").fill("Typed meanwhile.")
        expect(page.locator("#save-problem")).to_contain_text(CAUSE)
        field(start, "text").fill('{"name": "pasted"}')
        press(start, "Import")
        expect(start.locator("#toasts")).to_contain_text(CAUSE)
        expect(field(start, "text")).to_have_value('{"name": "pasted"}')
    wait_until_saved(page)
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(field(page, "description")).to_have_value("Typed meanwhile.")
