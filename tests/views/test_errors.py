"""What a page and the health check say when something fails inside the server."""

import pytest
from django.db import OperationalError, connection, transaction

from editor.services.storage import database

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_problems_met(monkeypatch):
    monkeypatch.setattr(database, "_problems_met", set())


def test_a_healthy_database_is_asked_once(client, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert client.get("/healthz").content == b"ok\n"


def test_an_unexpected_error_promises_nothing(client):
    client.raise_request_exception = False
    with connection.execute_wrapper(lambda *_: 1 / 0):
        answer = client.get("/")
    assert (answer.status_code, "could not finish" in answer.text, "safe" in answer.text) == (500, True, False)


@pytest.mark.django_db(transaction=True)
def test_a_save_is_told_that_the_database_is_read_only(entry, open_editor):
    send = open_editor(entry)
    setting = "PRAGMA query_only" if connection.vendor == "sqlite" else "SET default_transaction_read_only"
    connection.cursor().execute(f"{setting} = on")
    try:
        answer = send("save", title="New")
    finally:
        connection.cursor().execute(f"{setting} = off")
    assert (answer.status_code, "database is read-only" in answer.text) == (503, True)


@pytest.mark.django_db(transaction=True)
def test_a_full_database_is_named_though_the_rollback_fails_too():
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be told to be full.")
    cursor = connection.cursor()
    [(most,)] = cursor.execute("PRAGMA max_page_count")
    cursor.execute("PRAGMA max_page_count = 1")
    try:
        with pytest.raises(OperationalError) as raised, transaction.atomic(), transaction.atomic():
            cursor.execute("INSERT INTO django_migrations (app, name, applied) VALUES (zeroblob(9000000), '', '')")
    finally:
        cursor.execute(f"PRAGMA max_page_count = {most}")
    assert database.problem_of(raised.value) == database.FULL
