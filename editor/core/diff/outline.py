"""A JSON value as indented lines, without JSON's punctuation."""

import re
from collections.abc import Iterator

from editor.core.i18n import gettext
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json
from editor.core.tool import ERRORS

# Text that needs its quotes: without them it would pass for another value, or its ends would not show.
_NEEDS_QUOTES = re.compile(r'\A(?:true|false|null|-?\d[\d.eE+-]*|)\Z|\A[\s"\[{]|\s\Z')
_DATA_URI = re.compile(r"(data:image/[\w.+-]{1,30};base64,)[A-Za-z0-9+/=]{40,}+")
_WORD = re.compile(r"[^\s,]+")
_INDENT = "  "


def outline(value: Json) -> str:
    return "\n".join(_lines(value))


def without_image_data(text: str) -> str:
    return _DATA_URI.sub(r"\1…", text)


def item_text(value: Json) -> str:
    return value if isinstance(value, str) and not _NEEDS_QUOTES.search(value) else inline(value)


def is_flat_list(value: Json) -> bool:
    return isinstance(value, list) and not any(isinstance(item, dict | list) for item in value)


def _lines(value: Json) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for key, member in value.items():
            yield from _member_lines(gettext("error messages") if key == ERRORS else key, member)
    elif isinstance(value, list) and value:
        for item in value:
            first, *rest = _lines(item)
            yield f"• {first}"
            yield from (_INDENT + line for line in rest)
    else:
        yield from item_text(value).split("\n")


def _member_lines(name: str, value: Json) -> Iterator[str]:
    if value and is_flat_list(value) and all(_WORD.fullmatch(item_text(item)) for item in value):
        yield f"{name}: [{', '.join(map(item_text, value))}]"
        return
    lines = list(_lines(value))
    if value and isinstance(value, dict | list):
        yield f"{name}:"
    else:
        yield f"{name}: {lines.pop(0)}"
    yield from (_INDENT + line for line in lines)
