"""Bytes to text."""

import codecs
from typing import NamedTuple

import charset_normalizer

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext

_UNICODE = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_LEGACY_TITLES = {"cp1251": "Windows-1251", "cp1252": "Windows-1252", "koi8_r": "KOI8-R"}


class Decoded(NamedTuple):
    text: str
    """The text, without its byte-order mark."""
    encoding: str
    """The codec that writes the text back as it was, without adding a byte-order mark."""
    notices: list[str]
    """Names the encoding if it is a legacy one, because that is a guess."""


def decode(data: bytes) -> Decoded:
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError(limits.file_too_large())
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=[*_UNICODE, *_LEGACY_TITLES],
        # A catalog is mostly ASCII, so many short samples find its other letters more often than a few long ones.
        steps=64,
        chunk_size=64,
        # At the default of 0.2, more damaged UTF-8 passes for a legacy encoding.
        threshold=0.1,
        # A description that mentions "encoding: cp1251" says nothing about the file.
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise _not_text_error(data)
    notices = []
    if title := _LEGACY_TITLES.get(match.encoding):
        notices.append(gettext("The file is not UTF-8; read it as {names}.").format(names=title))
    return Decoded(str(match), _codec_for_writing(match.encoding, data), notices)


def _codec_for_writing(encoding: str, data: bytes) -> str:
    if encoding == "ascii":
        return "utf_8"
    if encoding in ("utf_16", "utf_32"):
        # These two codecs would write this machine's byte order, which may not be the file's.
        return encoding + ("_le" if data.startswith(codecs.BOM_UTF16_LE) else "_be")
    return encoding


def _not_text_error(data: bytes) -> InputError:
    """Points to the first byte that is not UTF-8."""
    text = data.decode("utf-8-sig", "replace")
    cause = gettext("This is not valid {value} text. Save the file as UTF-8.").format(value="UTF-8")
    return InputError(cause, text, max(0, text.find("\ufffd")))
