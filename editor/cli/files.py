"""Reading the FILE that a command is given."""

import argparse
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from editor.cli.terminal import notice
from editor.core import limits
from editor.core.errors import InputError, located
from editor.core.i18n import counted
from editor.core.parsing import Reading, read_bytes
from editor.core.parsing.encodings import decode
from editor.core.toolset import Toolset


def add_file_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a catalog; - is standard input")


def file_bytes(name: str) -> bytes:
    """One byte past the limit is enough to refuse a larger file."""
    if name == "-":
        return sys.stdin.buffer.read(limits.MAX_FILE_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}.") from None


def file_text(name: str) -> str:
    data = file_bytes(name)
    with located(name):
        return decode(data)[0]


@contextmanager
def replacing(path: Path, *, is_private: bool = False) -> Iterator[BinaryIO]:
    """Written aside and then moved, so that a failure leaves the old file whole."""
    target = path.resolve()
    aside = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with open(aside, "xb", opener=partial(os.open, mode=0o600 if is_private else 0o666)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists() and not is_private:
            aside.chmod(target.stat().st_mode)
        aside.replace(target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    finally:
        aside.unlink(missing_ok=True)


def replace_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def read_catalog(name: str) -> Reading:
    data = file_bytes(name)
    with located(name):
        reading = read_bytes(data, "" if name == "-" else Path(name).stem)
    if reading.is_converted:
        notice(f"{name}: Read {counted(len(reading.toolset.tools), 'tool')} from {reading.recognised}.")
    for remark in reading.notices:
        notice(f"{name}: {remark}")
    return reading


def tool_label(toolset: Toolset, index: int) -> str:
    return toolset.tools[index].name or f"tool {index + 1}"
