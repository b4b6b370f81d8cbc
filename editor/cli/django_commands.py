"""Starting Django and its database, for the commands that need them."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from editor.cli.terminal import notice
from editor.core.errors import InputError
from editor.core.text.spelling import did_you_mean


def start_django() -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "editor.settings"
    django.setup()


@contextmanager
def database_errors() -> Iterator[None]:
    """Turns a database failure into a one-line InputError."""
    from django.db import DatabaseError, connection

    try:
        yield
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"The database {connection.settings_dict['NAME']} cannot be used: {cause}.") from None


def prepare_database() -> None:
    """Brings the database up to date. A SQLite file is copied first, in case the upgrade must be taken back."""
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if any(app == "editor" and (app, name) not in graph.nodes for app, name in applied):
        raise InputError("The database was made by a newer Toolbrief. Upgrade, or restore a backup.")
    if not executor.migration_plan(graph.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        copy = f"{connection.settings_dict['NAME']}.{time.strftime('%Y%m%d-%H%M%S')}.before-upgrade"
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [copy])
        notice(f"Upgrading the database. A copy of it as it was is in {copy}.")
    executor.migrate(graph.leaf_nodes())


def run_django_command(name: str, arguments: list[str], own_commands: Iterable[str]) -> int:
    from django.core.management import execute_from_command_line, get_commands

    start_django()
    if name not in ("help", "version", *get_commands()):
        raise InputError(f"There is no command {name}.{did_you_mean(name, [*own_commands, *get_commands()])}")
    execute_from_command_line(["toolbrief", name, *arguments])
    return 0
