"""Starting Django and its database, for the commands that need them."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from editor.cli.terminal import notice
from editor.core.errors import InputError
from editor.core.text.spelling import did_you_mean

_SECONDS_BETWEEN_TRIES = 0.2


def start_django() -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "editor.settings"
    django.setup()


def on_termination(handler: Callable[[int, object], None]) -> None:
    """Handles `kill`, and the closing of the terminal unless `nohup` has asked to ignore that."""
    signal.signal(signal.SIGTERM, handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, handler)


def exit_tidily(number: int, _: object) -> None:
    """A handler that lets `finally` blocks run, as Ctrl+C does, and gives the status that a shell would report."""
    sys.exit(128 + number)


@contextmanager
def database_errors() -> Iterator[None]:
    """Turns a database failure into a one-line InputError."""
    from django.db import DatabaseError

    from editor.services.storage.database import problem_of

    try:
        yield
    except DatabaseError as error:
        raise _unusable(str(error).strip().partition("\n")[0], problem_of(error)) from None


@contextmanager
def writing_database() -> Iterator[None]:
    """Refuses a database that is read-only. Afterwards a SQLite file holds everything by itself."""
    from django.db import connection

    from editor.services.storage import database

    # This comes first, because opening a read-only file would leave read-only companions beside it.
    if paths := database.unwritable_paths():
        raise _unusable(f"this user may not write to {', '.join(map(str, paths))}", database.READ_ONLY)
    with database_errors():
        _connect()
        try:
            yield
        finally:
            if not database.checkpoint():
                notice(f"The latest work is still in {database.sqlite_files()[1]}. Keep that file with the database.")
            connection.close()


def prepare_database() -> None:
    """Brings the database up to date, and makes sure that it takes writes. A damaged one is only read."""
    from editor.services.storage import database
    from editor.services.storage.upgrades import is_outdated, upgrade

    if damage := database.find_damage():
        if is_outdated():
            raise _unusable(f"{damage}, so it was not upgraded", database.DAMAGED)
        database.stop_writing()
        notice(f"Warning: {damage}. {database.DAMAGED} Until then you can read and export what is left, but not save.")
        return
    if copy := upgrade():
        notice(
            f"Upgraded the database. A copy of it as it was is in {copy}. "
            f"To go back, first move {copy.name.rsplit('.', 2)[0]} away, together with its -wal and -shm files."
        )
    database.try_writing()


def _connect() -> None:
    from django.db import OperationalError, connection

    # When two processes open a new SQLite file at once, one may be told that it is locked, without any wait.
    with suppress(OperationalError):
        connection.ensure_connection()
        return
    time.sleep(_SECONDS_BETWEEN_TRIES)
    connection.ensure_connection()


def _unusable(cause: str, advice: str | None) -> InputError:
    from django.db import connection

    from editor.services.storage.database import UNKNOWN

    message = f"The database {connection.settings_dict['NAME']} cannot be used: {cause}."
    return InputError(message if advice in (None, UNKNOWN) else f"{message} {advice}")


def run_django_command(name: str, arguments: list[str], own_commands: Iterable[str]) -> int:
    from django.core.management import execute_from_command_line, get_commands

    start_django()
    if name not in ("help", "version", *get_commands()):
        raise InputError(f"There is no command {name}.{did_you_mean(name, [*own_commands, *get_commands()])}")
    execute_from_command_line(["toolbrief", name, *arguments])
    return 0
