"""Bytes to text."""

import json

from editor.core.errors import InputError


def decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        raise InputError("This is not UTF-8 text. Save the file as UTF-8.", before, len(before)) from None
