"""Reads an OpenAPI document, from 2.0 to 3.1, as one tool for each operation."""

import re
from typing import NamedTuple

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.jsondoc.codec import compact, inline
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json, JsonObject, check_size, object_or_empty, text_or_empty
from editor.core.parsing.openapi import notices
from editor.core.parsing.openapi.document import ApiDocument
from editor.core.parsing.openapi.levels import too_large
from editor.core.parsing.openapi.names import tool_names
from editor.core.parsing.openapi.operations import Operation, operations_in
from editor.core.parsing.openapi.positions import place_of
from editor.core.parsing.openapi.tools import ToolMaker
from editor.core.parsing.places import Place
from editor.core.text.quoting import shortened
from editor.core.tool import Tool

_VERSION = re.compile(r"(2|3\.\d+)(\.\d+)*(-\w+)?|3")


class Api(NamedTuple):
    """The three lists are in step: each operation has one tool and one place."""

    title: str
    operations: list[Operation]
    tools: list[Tool]
    places: list[Place]
    notices: list[str]


def is_openapi(value: Json) -> bool:
    keys = object_or_empty(value).keys()
    return not keys.isdisjoint(("openapi", "swagger")) and keys.isdisjoint(("tools", "inputSchema"))


def read_openapi(value: JsonObject, root: Node, text: str) -> Api:
    _check_version(value, root, text)
    document = ApiDocument(value)
    operations = operations_in(document)
    if len(operations) > limits.MAX_TOOLS:
        raise InputError(limits.too_many_tools())
    if not operations and not document.notices.has(notices.WEBHOOKS):
        cause = gettext("This OpenAPI document has no operations under `paths`.")
        raise InputError(" ".join([cause, *document.notices.texts()]), text, root.nearest("/paths")[0].label_span()[0])

    maker = ToolMaker(document, len(operations))
    tools, places, size = [], [], 0
    for operation, name in zip(operations, tool_names(operations, document.notices), strict=True):
        try:
            raw, sources = maker.make(operation, name)
            check_size(raw)
            size += len(compact(raw))
            if size > limits.MAX_CATALOG_BYTES:
                raise too_large()
        except InputError as error:
            raise InputError(error.cause, text, root.nearest(operation.at)[0].label_span()[0]) from None
        tools.append(Tool(raw))
        places.append(place_of(root, operation, raw, sources))
    title = text_or_empty(object_or_empty(value.get("info")).get("title")).strip()
    return Api(title, operations, tools, places, document.notices.texts())


def _check_version(value: JsonObject, root: Node, text: str) -> None:
    key = "openapi" if "openapi" in value else "swagger"
    # In YAML, an unquoted 2.0 is a number.
    if not _VERSION.fullmatch(str(value[key]).strip()):
        cause = gettext("`{key}` is {value}. Toolbrief reads OpenAPI 2.0 to 3.1.")
        raise InputError(
            cause.format(key=key, value=shortened(inline(value[key]))), text, root.nearest(f"/{key}")[0].start
        )
