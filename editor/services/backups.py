"""The whole database as one file that either kind of database can take back.

The file is gzipped JSON Lines: a header that names the migration it was made at, then for each table a line with its
columns and a line for each row. Restoring migrates to that point, loads the rows and migrates on, so old backups open.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from editor.core.errors import InputError

_FORMAT = "toolbrief-backup-1"
_BATCH = 500


def write_backup(file: IO[bytes]) -> int:
    """Returns the number of rows. Writers carry on meanwhile; the backup holds one moment."""
    rows = 0
    with gzip.open(file, "wt", encoding="utf-8", compresslevel=4) as lines, _one_moment():
        executor = MigrationExecutor(connection)
        migration = max((name for app, name in executor.loader.applied_migrations if app == "editor"), default=None)
        if migration is None:
            raise InputError("There is no database to back up. Check TOOLBRIEF_DATA and DATABASE_URL.")
        print(json.dumps({"format": _FORMAT, "migration": migration}), file=lines)
        for label, model in _models_at(executor, migration).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            print(json.dumps({"table": label, "columns": columns}), file=lines)
            for row in model._default_manager.order_by("pk").values_list(*columns).iterator(_BATCH):
                print(json.dumps(row, ensure_ascii=False, default=lambda moment: moment.isoformat()), file=lines)
                rows += 1
    return rows


def restore_backup(file: IO[bytes]) -> int:
    try:
        with gzip.open(file, "rt", encoding="utf-8", newline="\n") as lines:
            header = json.loads(next(lines, "{}"))
            if not isinstance(header, dict) or header.get("format") != _FORMAT:
                raise InputError("This is not a Toolbrief backup.")
            rows = _load(map(json.loads, lines), _prepare(header["migration"]))
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"This backup is damaged, or is not one, so nothing was restored: {error}.") from None
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    return rows


@contextmanager
def _one_moment() -> Iterator[None]:
    # Django's own transaction would take SQLite's write lock, and hold up the server.
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _models_at(executor: MigrationExecutor, migration: str) -> dict[str, Any]:
    if ("editor", migration) not in executor.loader.graph.nodes:
        raise InputError("This was made by a newer Toolbrief. Upgrade first.")
    models = executor.loader.project_state(("editor", migration)).apps.get_models()
    return {m._meta.label_lower: m for m in models if m._meta.app_label == "editor" or m._meta.label == "auth.User"}


def _prepare(migration: str) -> dict[str, Any]:
    executor = MigrationExecutor(connection)
    models = _models_at(executor, migration)
    with connection.cursor() as cursor:
        for table in {"editor_catalog", "auth_user"} & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise InputError("This database already holds work. Restore into an empty data folder or database.")
    executor.migrate([("editor", migration)])
    return models


@transaction.atomic
def _load(lines: Iterator[Any], models: dict[str, Any]) -> int:
    """Plain inserts, since the ORM would stamp each row with the present time."""
    rows, quote = 0, connection.ops.quote_name
    with connection.cursor() as cursor:
        for line in lines:
            if isinstance(line, dict):
                meta = models[line["table"]]._meta
                fields = [meta.get_field(column) for column in line["columns"]]
                columns, blanks = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
                insert = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({blanks})"
                cursor.execute(f"DELETE FROM {quote(meta.db_table)}")  # such as the link that a first start printed
            else:
                cursor.execute(
                    insert, [f.get_db_prep_save(f.to_python(v), connection) for f, v in zip(fields, line, strict=True)]
                )
                rows += 1
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return rows
