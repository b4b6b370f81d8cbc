"""Bytes to text."""

import codecs
from typing import NamedTuple

import chardet

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_LEGACY_TITLES = {"cp1251": "Windows-1251", "cp1252": "Windows-1252", "koi8-r": "KOI8-R"}
# Damaged UTF-8 can be decoded as a legacy encoding, but the result looks like no language and scores below this.
_MIN_CONFIDENCE = 0.01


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
    guess = chardet.detect(
        data,
        include_encodings=[*_UNICODE, *_LEGACY_TITLES],
        # A catalog is mostly ASCII, and its only other letter may be the last.
        max_bytes=len(data) + 1,
        compat_names=False,
        no_match_encoding=None,
    )
    encoding = guess["encoding"]
    if encoding is None or guess["confidence"] < _MIN_CONFIDENCE:
        raise _not_text_error(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise _not_text_error(data) from None
    notices = []
    if title := _LEGACY_TITLES.get(encoding):
        notices.append(gettext("The file is not UTF-8; read it as {names}.").format(names=title))
    return Decoded(text, _codec_for_writing(encoding, data), notices)


def _codec_for_writing(encoding: str, data: bytes) -> str:
    if encoding in ("ascii", "utf-8-sig"):
        return "utf-8"
    if encoding in ("utf-16", "utf-32"):
        # These two codecs would write this machine's byte order, which may not be the file's.
        return encoding + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return encoding


def _not_text_error(data: bytes) -> InputError:
    """Points to the first byte that is not UTF-8."""
    text = data.decode("utf-8-sig", "replace")
    cause = gettext("This is not valid {value} text. Save the file as UTF-8.").format(value="UTF-8")
    return InputError(cause, text, max(0, text.find("\ufffd")))
