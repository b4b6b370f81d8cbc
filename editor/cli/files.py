"""Reading and writing the files that a command is given."""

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
    """Reads at most one byte past the size limit, which is enough to reject a larger file."""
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
        decoded = decode(data)
    for text in decoded.notices:
        notice(f"{name}: {text}")
    return decoded.text


@contextmanager
def atomic_write(path: Path, *, is_private: bool = False) -> Iterator[BinaryIO]:
    """Opens a temporary file that replaces `path` at the end, so that a failure leaves the old file whole."""
    target = path.resolve()
    temporary = target.with_name(f".{target.name}.{os.getpid()}")
    mode = 0o600 if is_private else 0o666
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with open(temporary, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists() and not is_private:
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    finally:
        temporary.unlink(missing_ok=True)


def replace_file(path: Path, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def read_catalog(name: str) -> Reading:
    """Reads a catalog file, and prints notices about how it was read."""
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
