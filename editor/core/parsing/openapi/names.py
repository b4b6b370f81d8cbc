"""A name for each operation that every provider accepts, and that does not depend on the document's order."""

import hashlib
import re
from collections import Counter
from collections.abc import Container

from editor.core.parsing.openapi import notices
from editor.core.parsing.openapi.operations import Operation
from editor.core.text.stems import name_words

_MAX_LENGTH = 64
_DIGEST_LENGTH = 6
_NOT_ALLOWED = re.compile(r"[^A-Za-z0-9_-]+")


def tool_names(operations: list[Operation], said: notices.Notices) -> list[str]:
    ids = _short_ids(operations)

    def precedence(operation: Operation) -> tuple[bool, bool, str]:
        """An id that is a good name already is never lost to a name that was made up."""
        return _wanted_name(operation, ids[operation.at]) != operation.id, operation.is_deprecated, operation.label

    names: dict[str, str] = {}
    taken: set[str] = set()
    for operation in sorted(operations, key=precedence):
        given = ids[operation.at]
        name = wanted = _wanted_name(operation, given)
        while name in taken or len(name) > _MAX_LENGTH:
            digest = hashlib.sha256(ascii((operation.label, name)).encode()).hexdigest()[:_DIGEST_LENGTH]
            name = f"{wanted[: _MAX_LENGTH - _DIGEST_LENGTH - 1].rstrip('_')}_{digest}"
        if name != (given or wanted):
            said.add(notices.RENAMED_TOOLS, f"{operation.id or operation.label} → {name}")
        elif given != operation.id:
            said.add(notices.SHORTENED, name)
        taken.add(name)
        names[operation.at] = name
    return [names[operation.at] for operation in operations]


def unused_name(wanted: str, taken: Container[str]) -> str:
    name, count = wanted, 1
    while name in taken:
        count += 1
        name = f"{wanted}_{count}"
    return name


def _short_ids(operations: list[Operation]) -> dict[str, str]:
    """By each operation's pointer. Functions of one name keep their whole ids, whose paths tell them apart."""
    counts = Counter(operation.function_name or operation.id for operation in operations)
    return {
        each.at: each.function_name if each.function_name and counts[each.function_name] == 1 else each.id
        for each in operations
    }


def _wanted_name(operation: Operation, given: str) -> str:
    name = _cleaned(given) if _NOT_ALLOWED.search(given) else given
    if not any(map(str.isalpha, name)):
        return _from_path(operation)
    # Gemini wants a letter or an underscore first.
    return name if name[0].isalpha() or name[0] == "_" else f"{operation.method.lower()}_{name}"


def _from_path(operation: Operation) -> str:
    """`GET /orders/{orderId}` is `get_orders_by_order_id`."""
    words = name_words(operation.path.replace("{", "/by/")) or ("root",)
    return _cleaned("_".join([operation.method.lower(), *words]))


def _cleaned(text: str) -> str:
    return "_".join(piece.strip("_") for piece in _NOT_ALLOWED.split(text) if piece.strip("_"))
