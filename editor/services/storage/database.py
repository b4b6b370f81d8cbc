"""Finds out what is wrong with the database, and says what to do about it."""

import os
import shutil
import sqlite3
from pathlib import Path

from django.db import DatabaseError, Error, InterfaceError, OperationalError, connection

from editor.core.i18n import gettext, gettext_noop

DAMAGED = gettext_noop(
    "The database is damaged, and some saved work may be lost. "
    "Stop Toolbrief, keep the damaged files, and restore a backup into an empty data folder or database."
)
READ_ONLY = gettext_noop(
    "The database is read-only, so nothing can be saved. Let Toolbrief write to it, then restart Toolbrief."
)
FULL = gettext_noop("The database's disk is full, so nothing can be saved. Free some space on it.")
DISK_ERROR = gettext_noop(
    "The database's disk refused a read or a write. Check its free space, its quota and the system's log."
)
BUSY = gettext_noop("The database is busy: something else is writing to it. Wait for that to finish, or stop it.")
UNREACHABLE = gettext_noop("The database cannot be reached. Check that it is running, and that Toolbrief may open it.")
UNKNOWN = gettext_noop("The database could not do that. The server's log has the details.")

# By SQLite's result code or PostgreSQL's SQLSTATE.
_PROBLEMS: dict[object, str] = {
    **dict.fromkeys([sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, "XX001", "XX002"], DAMAGED),
    **dict.fromkeys([sqlite3.SQLITE_READONLY, "25006", "42501"], READ_ONLY),
    **dict.fromkeys([sqlite3.SQLITE_FULL, "53100"], FULL),
    **dict.fromkeys([sqlite3.SQLITE_IOERR, "58030"], DISK_ERROR),
    **dict.fromkeys([sqlite3.SQLITE_BUSY, "55P03", "40P01", "57014"], BUSY),
    **dict.fromkeys([sqlite3.SQLITE_CANTOPEN, "57P01", "57P02", "57P03"], UNREACHABLE),
}
_MIN_FREE_BYTES = 64 * 1024
_HEALTH_WAIT_MS = 200
_CHECKPOINT_WAIT_MS = 5000

# What requests have run into since the health check last found the database well.
_problems_met: set[str] = set()


def problem_of(error: BaseException | None) -> str | None:
    """What to tell people about an exception, in English. None if it is no failure of the database."""
    if not isinstance(error, Error):
        return None
    # A failed write can make its rollback fail too, which hides the first error.
    cause: BaseException | None = error
    while cause:
        # The low byte of SQLite's code is the kind of failure.
        code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if problem := _PROBLEMS.get(code):
            if problem == READ_ONLY and DAMAGED in _problems_met:
                return DAMAGED
            return FULL if problem == DISK_ERROR and _is_disk_full() else problem
        cause = cause.__cause__ or cause.__context__
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    has_answered = connection.vendor == "sqlite" or getattr(error.__cause__, "sqlstate", None)
    return UNKNOWN if has_answered else UNREACHABLE


def note_problem(problem: str) -> None:
    _problems_met.add(problem)


def present_problem() -> str | None:
    """For the health check. It reads one row, and tries a write only after a request has failed."""
    if DAMAGED in _problems_met:
        return gettext(DAMAGED)
    if unwritable_paths():
        return gettext(READ_ONLY)
    if _is_disk_full():
        return gettext(FULL)
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    if _problems_met:
        _try_writing_without_waiting()
        _problems_met.intersection_update({DAMAGED})
    return None


def sqlite_files() -> list[Path]:
    """The SQLite file, then the companions that SQLite may keep beside it. Empty on PostgreSQL."""
    if connection.vendor != "sqlite" or connection.is_in_memory_db():  # type: ignore[attr-defined]
        return []
    path = Path(connection.settings_dict["NAME"]).resolve()
    return [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def unwritable_paths() -> list[Path]:
    files = sqlite_files()
    paths = [files[0].parent, *files] if files else []
    return [path for path in paths if os.access(path, os.F_OK) and not os.access(path, os.W_OK)]


def find_damage() -> str | None:
    """Reads every page of a SQLite file, and returns the first fault."""
    if connection.vendor != "sqlite":
        return None
    with connection.cursor() as cursor:
        verdict: str = cursor.execute("PRAGMA quick_check(1)").fetchone()[0]
    return None if verdict == "ok" else verdict.splitlines()[-1]


def stop_writing() -> None:
    """For a damaged SQLite file, which a write could damage further."""
    note_problem(DAMAGED)
    connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA query_only=ON"
    connection.close()


def try_writing() -> None:
    """Makes a real write that changes nothing."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # SQLite would skip an UPDATE that leaves its row as it was.
            cursor.execute("PRAGMA user_version = 0")
        else:
            cursor.execute(
                "UPDATE django_migrations SET name = name WHERE id = (SELECT min(id) FROM django_migrations)"
            )


def checkpoint() -> bool:
    """Moves the latest writes from SQLite's -wal file into the database's own file. Tells whether all of them moved."""
    if connection.vendor != "sqlite":
        return True
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}")
            _, written, moved = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except DatabaseError:
        return False
    return bool(written == moved)


def _try_writing_without_waiting() -> None:
    try:
        if connection.vendor == "sqlite":
            connection.cursor().execute(f"PRAGMA busy_timeout = {_HEALTH_WAIT_MS}")
        try_writing()
    finally:
        connection.close()  # The next one waits as long as usual.


def _is_disk_full() -> bool:
    files = sqlite_files()
    return bool(files) and shutil.disk_usage(files[0].parent).free < _MIN_FREE_BYTES
