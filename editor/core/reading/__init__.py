"""Reads a catalog from whatever a user pasted or saved."""

from typing import NamedTuple

from editor.core import limits
from editor.core.errors import InputError
from editor.core.jsonsource import Node
from editor.core.jsontext import parse_json
from editor.core.reading.encodings import decode
from editor.core.reading.places import Place
from editor.core.reading.shapes import find_catalog
from editor.core.tool import Toolset


class Reading(NamedTuple):
    toolset: Toolset
    recognised: str
    notices: list[str]
    text: str
    places: list[Place]
    """Where each tool stands in the text."""
    encoding: str = "utf-8"


def read_bytes(data: bytes, default_server: str = "") -> Reading:
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError(limits.FILE_TOO_LARGE)
    text, encoding = decode(data)
    return read_text(text, default_server)._replace(encoding=encoding)


def read_text(text: str, default_server: str = "") -> Reading:
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise InputError("There is nothing to read: the input is empty.")
    found = find_catalog(parse_json(text), default_server)
    root = Node.root(text)
    return Reading(found.toolset, found.shape, found.notices, text, [Place(root, at) for at in found.places])
