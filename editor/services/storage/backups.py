"""Backs up the whole database to one file, which restores into SQLite or PostgreSQL alike.

The file is gzipped JSON Lines: a header that names the migration it was made at, then for each table a line with its
columns and a line for each row. Restoring migrates to that point, loads the rows and migrates on, so old backups open.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from editor.core.errors import InputError
from editor.services.storage.upgrades import changing_tables, migration_executor

_FORMAT = "toolbrief-backup-1"
_ROWS_PER_FETCH = 500
_COMPRESS_LEVEL = 4
# gzip checks its sum only at the end, so a changed byte may first show as a wrong name or value.
_SIGNS_OF_DAMAGE = (OSError, EOFError, ValueError, zlib.error, KeyError, FieldDoesNotExist, ValidationError)
# These are worked out again from the rest.
_LEFT_OUT = ("Summary", "SearchText")


def write_backup(file: IO[bytes]) -> int:
    """Returns the number of rows. Others may write meanwhile; the backup holds the data as it was at the start."""
    rows = 0
    with gzip.open(file, "wt", encoding="utf-8", compresslevel=_COMPRESS_LEVEL) as lines, _consistent_read():
        executor = MigrationExecutor(connection)
        migration = max((name for app, name in executor.loader.applied_migrations if app == "editor"), default=None)
        if migration is None:
            raise InputError("There is no database to back up. Check TOOLBRIEF_DATA and DATABASE_URL.")
        print(json.dumps({"format": _FORMAT, "migration": migration}), file=lines)
        for label, model in _models_at(executor, migration).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            print(json.dumps({"table": label, "columns": columns}), file=lines)
            for row in model._default_manager.order_by("pk").values_list(*columns).iterator(_ROWS_PER_FETCH):
                print(json.dumps(row, ensure_ascii=False, default=lambda moment: moment.isoformat()), file=lines)
                rows += 1
    return rows


def restore_backup(file: IO[bytes]) -> int:
    """Returns the number of rows. The database must hold no catalogs or users, and a failure leaves it as it was."""
    with changing_tables():
        try:
            with gzip.open(file, "rt", encoding="utf-8", newline="\n") as lines:
                header = json.loads(next(lines, "{}"))
                if not isinstance(header, dict) or header.get("format") != _FORMAT:
                    raise InputError("This is not a Toolbrief backup.")
                rows = _insert_rows(map(json.loads, lines), _prepare_empty_database(header["migration"]))
        except _SIGNS_OF_DAMAGE as error:
            raise InputError(f"This backup is damaged, or is not one, so nothing was restored: {error}.") from None
        connection.check_constraints()
        executor = migration_executor()
        executor.migrate(executor.loader.graph.leaf_nodes())
    return rows


@contextmanager
def _consistent_read() -> Iterator[None]:
    # Django's own transaction would take SQLite's write lock, and hold up the server.
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _models_at(executor: MigrationExecutor, migration: str) -> dict[str, Any]:
    """The models that a backup holds, as they were at that migration, by label."""
    if ("editor", migration) not in executor.loader.graph.nodes:
        raise InputError("This was made by a newer Toolbrief. Upgrade first.")
    models = executor.loader.project_state(("editor", migration)).apps.get_models()
    return {
        model._meta.label_lower: model
        for model in models
        if (model._meta.app_label == "editor" or model._meta.label == "auth.User") and model.__name__ not in _LEFT_OUT
    }


def _prepare_empty_database(migration: str) -> dict[str, Any]:
    executor = migration_executor()
    models = _models_at(executor, migration)
    with connection.cursor() as cursor:
        for table in {"editor_catalog", "auth_user"} & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise InputError("This database already holds work. Restore into an empty data folder or database.")
    # Our migrations need only Django's first table of users, which refuses a long name or someone yet to sign in.
    executor.migrate(executor.loader.graph.leaf_nodes("auth"))
    migration_executor().migrate([("editor", migration)])
    return models


def _insert_rows(lines: Iterator[Any], models: dict[str, Any]) -> int:
    """Uses plain SQL, since the ORM would stamp each row with the present time."""
    rows = 0
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for line in lines:
            is_table_header = isinstance(line, dict)
            if is_table_header:
                meta = models[line["table"]]._meta
                table = quote(meta.db_table)
                fields = [meta.get_field(column) for column in line["columns"]]
                columns = ", ".join(quote(field.column) for field in fields)
                placeholders = ", ".join("%s" for _ in fields)
                insert = f"INSERT INTO {table} ({columns}) VALUES ({placeholders})"
                # Even an unused database may hold rows, such as the setup link that its first start printed.
                cursor.execute(f"DELETE FROM {table}")
            else:
                pairs = zip(fields, line, strict=True)
                cursor.execute(
                    insert, [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]
                )
                rows += 1
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return rows
