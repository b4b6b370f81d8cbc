"""`toolbrief restore`."""

import argparse
from pathlib import Path

from editor.cli.django_commands import exit_tidily, on_termination, start_django, writing_database
from editor.cli.terminal import notice
from editor.core.errors import InputError, located
from editor.core.i18n import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file that `backup` wrote")


def run(options: argparse.Namespace) -> int:
    start_django()
    from editor.services.storage.backups import restore_backup

    on_termination(exit_tidily)
    try:
        with Path(options.file).open("rb") as file, writing_database(), located(options.file):
            rows = restore_backup(file)
    except OSError as error:
        raise InputError(f"{options.file}: {error.strerror}.") from None
    notice(f"Restored {counted(rows, 'row')}.")
    return 0
