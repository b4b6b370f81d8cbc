"""`toolbrief backup`."""

import argparse
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

from editor.cli.django_commands import database_errors, exit_tidily, on_termination, start_django
from editor.cli.terminal import notice
from editor.core.errors import InputError
from editor.core.i18n import counted
from editor.files import atomic_write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write it; the server may keep running")


def run(options: argparse.Namespace) -> int:
    start_django()
    from editor.services.storage.backups import write_backup

    target = Path(options.file)
    on_termination(exit_tidily)
    try:
        _check_target(target)
        # This file has no name, so not even `kill -9` leaves it behind.
        with tempfile.TemporaryFile(dir=target.resolve().parent) as unnamed:
            with database_errors():
                rows = write_backup(unnamed)
            unnamed.seek(0)
            # It holds password hashes, so only its owner may read it.
            with atomic_write(target, is_private=True) as file:
                shutil.copyfileobj(unnamed, file)
    except OSError as error:
        raise InputError(f"{target}: {error.strerror}.") from None
    notice(f"Wrote {counted(rows, 'row')} to {target}.")
    return 0


def _check_target(target: Path) -> None:
    from django.conf import settings

    from editor.services.storage.database import sqlite_files

    # `stat` reports a loop of links as an OSError, which `resolve` would not.
    with suppress(FileNotFoundError):
        if not S_ISREG(target.stat().st_mode):
            raise InputError(f"{target} is not an ordinary file. Give the backup a file's name.")
    folder = settings.DATA_FOLDER
    for own in (*sqlite_files(), folder / "secret-key", *folder.glob("*.sqlite3"), *folder.glob("*.before-upgrade")):
        if target.resolve() == own.resolve() or (target.exists() and own.exists() and target.samefile(own)):
            raise InputError(f"A backup to {target} would overwrite Toolbrief's own {own}. Choose another name.")
