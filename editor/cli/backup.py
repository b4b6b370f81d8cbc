"""`toolbrief backup`."""

import argparse
import os
from pathlib import Path

from editor.cli.django_commands import database_errors, start_django
from editor.cli.terminal import notice
from editor.core.errors import InputError
from editor.core.translation import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write it; the server may keep running")


def run(options: argparse.Namespace) -> int:
    start_django()
    from editor.services.backups import write_backup

    target = Path(options.file)
    aside = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        # It holds password hashes, so only its owner may read it.
        with database_errors(), os.fdopen(os.open(aside, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            rows = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
        aside.replace(target)
    except OSError as error:
        raise InputError(f"{target}: {error.strerror}.") from None
    finally:
        aside.unlink(missing_ok=True)
    notice(f"Wrote {counted(rows, 'row')} to {target}.")
    return 0
