"""JSON Pointers (RFC 6901)."""

from typing import Any, Final

MISSING: Final = object()
# A longer run of digits cannot be a real index, and `int` raises on a very long one.
_MAX_INDEX_DIGITS = 9


def child(pointer: str, key: str | int) -> str:
    return f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}"


def split(pointer: str) -> list[str]:
    if "~" not in pointer:
        return pointer.split("/")[1:]
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def parent_and_key(pointer: str) -> tuple[str, str]:
    parent, _, key = pointer.rpartition("/")
    return parent, split(f"/{key}")[0]


def is_within(pointer: str, ancestor: str) -> bool:
    return pointer == ancestor or pointer.startswith(ancestor + "/")


def overlap(one: str, other: str) -> bool:
    """Whether either is within the other."""
    return is_within(one, other) or is_within(other, one)


def resolve(document: Any, pointer: str, default: Any = MISSING) -> Any:
    for key in split(pointer):
        if isinstance(document, dict) and key in document:
            document = document[key]
        elif (
            isinstance(document, list)
            and key.isdecimal()
            and len(key) <= _MAX_INDEX_DIGITS
            and int(key) < len(document)
        ):
            document = document[int(key)]
        else:
            return default
    return document
