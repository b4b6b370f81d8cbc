"""The operations that a document lists."""

import re
from typing import NamedTuple

from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import JsonObject, list_or_empty, object_or_empty
from editor.core.parsing.openapi import notices
from editor.core.parsing.openapi.document import ApiDocument

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_OTHER_PATH_KEYS = ("summary", "description", "servers", "parameters")


class Operation(NamedTuple):
    method: str
    """In capitals."""
    path: str
    at: str
    """Its pointer in the document."""
    fields: JsonObject
    path_fields: JsonObject
    """What it shares with the other operations of its path."""

    @property
    def label(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def tags(self) -> list[str]:
        tags = self.fields.get("tags")
        return [tags] if isinstance(tags, str) else [str(tag) for tag in list_or_empty(tags)]

    @property
    def id(self) -> str:
        given = self.fields.get("operationId")
        return str(given) if isinstance(given, str | int) else ""

    @property
    def function_name(self) -> str:
        """The `get_order` of `get_order_orders__id__get`, which is how FastAPI makes an id. Empty for any other id."""
        ending = re.sub(r"\W", "_", f"{self.path}_{self.method.lower()}")
        return self.id.removesuffix(ending) if self.id.endswith(ending) else ""

    @property
    def is_deprecated(self) -> bool:
        return self.fields.get("deprecated") is True


def operations_in(document: ApiDocument) -> list[Operation]:
    operations = []
    for path, item in object_or_empty(document.value.get("paths")).items():
        if path.startswith("x-"):
            continue
        if isinstance(item, dict):
            operations += _operations_of_path(document, path, document.resolved(item))
        else:
            document.notices.add(notices.MALFORMED, path)
    hooks = [document.value.get("webhooks"), document.value.get("x-webhooks")]
    for named in hooks + [operation.fields.get("callbacks") for operation in operations]:
        for name in object_or_empty(named):
            document.notices.add(notices.WEBHOOKS, name)
    return operations


def _operations_of_path(document: ApiDocument, path: str, item: JsonObject) -> list[Operation]:
    operations = []
    for key, fields in item.items():
        if key in _OTHER_PATH_KEYS or key.startswith("x-"):
            continue
        if key.lower() not in _METHODS or not isinstance(fields, dict):
            document.notices.add(notices.MALFORMED, f"{path}: {key}")
            continue
        resolved = document.resolved(fields)
        # An operation that is kept in another file would pass for one without arguments.
        if resolved or "$ref" not in fields:
            at = pointer.child(pointer.child("/paths", path), key)
            operations.append(Operation(key.upper(), path, at, resolved, item))
    return operations
