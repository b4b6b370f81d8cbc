"""Reading the files that a command is given."""

import argparse
import sys
from pathlib import Path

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


def read_two_catalogs(old: str, new: str) -> tuple[Toolset, Toolset]:
    if old == new == "-":
        raise InputError("Only one of OLD and NEW can be standard input.")
    return read_catalog(old).toolset, read_catalog(new).toolset


def tool_label(toolset: Toolset, index: int) -> str:
    return toolset.tools[index].name or f"tool {index + 1}"
