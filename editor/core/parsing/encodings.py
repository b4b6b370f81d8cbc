"""Bytes to text."""

import codecs
import json
import re

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
NAMES = {"cp1251": "Windows-1251", "cp1252": "Windows-1252"}
_HIGH_RUN = re.compile(rb"[\xa8\xb8\xc0-\xff]+")


def decode(data: bytes) -> tuple[str, str]:
    """The text without its byte-order mark, and the codec that gives the same bytes back."""
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError(limits.file_too_large())
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding, data = _MARKS.get(mark) or json.detect_encoding(data), data[len(mark) :]
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and not mark and (legacy := _legacy(data)):
            return legacy
        before = data[: error.start].decode(encoding, "replace")
        cause = gettext("This is not valid {value} text. Save the file as UTF-8.").format(value=encoding.upper())
        raise InputError(cause, before, len(before)) from None


def _legacy(data: bytes) -> tuple[str, str] | None:
    """Windows-1251 if the high bytes form Russian words; Windows-1252 if they stand alone in Latin ones."""
    sample = data[:2_000_000]
    high = len(sample) - len(sample.decode("ascii", "ignore"))
    if len(sample.decode("utf-8", "ignore").encode()) - (len(sample) - high) > high / 2:
        return None  # Damaged UTF-8: another reading would garble the rest.
    runs = _HIGH_RUN.findall(sample)
    in_words = b"".join(run for run in runs if len(run) > 2)
    letters = in_words.decode("cp1251").lower()
    if len(in_words) > high / 2 and sum(map(letters.count, "аеиоуыэюя")) > len(letters) / 4 and b"\x98" not in data:
        encoding = "cp1251"
    elif not in_words and not re.search(rb"[\x80-\xff]{3}", sample):
        encoding = "cp1252"
    else:
        return None
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        return None
