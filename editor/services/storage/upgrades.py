"""Changes the database's tables, all at once or not at all."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from editor.core.errors import InputError
from editor.services.storage.database import sqlite_files

# Any number would do, so long as every Toolbrief uses the same one.
_POSTGRESQL_LOCK = 0x746F6F6C
_HALF_UPGRADED = (
    "An earlier Toolbrief was stopped halfway through setting up or upgrading this database ({cause}). "
    "Run `toolbrief backup FILE`, then `toolbrief restore FILE` with an empty data folder or database, and use that. "
    "If `backup` finds nothing to back up, there was no work yet: just start with an empty data folder or database."
)


def is_outdated() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def upgrade() -> Path | None:
    """Brings the database up to date. If that changes a SQLite file, returns a copy of the file as it was."""
    with changing_tables():
        executor = migration_executor()
        applied, graph = executor.loader.applied_migrations, executor.loader.graph
        if any(app == "editor" and (app, name) not in graph.nodes for app, name in applied):
            raise InputError("The database was made by a newer Toolbrief. Upgrade, or restore a backup.")
        if not executor.migration_plan(graph.leaf_nodes()):
            return None
        executor.migrate(graph.leaf_nodes())
        return _copy_as_committed() if applied and sqlite_files() else None


@contextmanager
def changing_tables() -> Iterator[None]:
    """One transaction for any number of migrations, which one process at a time may be in.

    Django alone commits each migration by itself, and sometimes records it only afterwards.
    """
    try:
        # SQLite's foreign keys must be off for a migration, and cannot be turned off inside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            # SQLite's transaction has taken the write lock already.
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [_POSTGRESQL_LOCK])
            yield
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        if re.search("already exists|duplicate column", cause):
            raise InputError(_HALF_UPGRADED.format(cause=cause)) from None
        raise


def migration_executor() -> MigrationExecutor:
    """For use inside `changing_tables`."""
    return MigrationExecutor(connection, run_deferred_checks)


def run_deferred_checks(*_: object) -> None:
    """Call between migrations: PostgreSQL will not alter a table whose changed rows still wait to be checked."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


def _copy_as_committed() -> Path:
    """A second connection does not see the upgrade under way. The copy gets its name only once it is whole."""
    database = sqlite_files()[0]
    unfinished = Path(f"{database}.copying")
    unfinished.unlink(missing_ok=True)
    try:
        unfinished.touch(database.stat().st_mode)
        with closing(connection.copy()) as reader, reader.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(unfinished)])
        return unfinished.replace(f"{database}.{time.strftime('%Y%m%d-%H%M%S')}.before-upgrade")
    finally:
        unfinished.unlink(missing_ok=True)
