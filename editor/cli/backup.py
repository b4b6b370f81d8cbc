"""`toolbrief backup`."""

import argparse
from pathlib import Path

from editor.cli.django_commands import database_errors, start_django
from editor.cli.terminal import notice
from editor.core.i18n import counted
from editor.files import atomic_write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write it; the server may keep running")


def run(options: argparse.Namespace) -> int:
    start_django()
    from editor.services.backups import write_backup

    target = Path(options.file)
    # It holds password hashes, so only its owner may read it.
    with database_errors(), atomic_write(target, is_private=True) as file:
        rows = write_backup(file)
    notice(f"Wrote {counted(rows, 'row')} to {target}.")
    return 0
