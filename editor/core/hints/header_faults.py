"""Faults in `x-mcp-header`, which asks clients to repeat an argument in an HTTP header."""

import re
from collections.abc import Iterator

from editor.core.hints.findings import REMOVE, Fix, Hint
from editor.core.i18n import Message
from editor.core.jsondoc.edits import Remove
from editor.core.jsondoc.values import JsonObject
from editor.core.schema.parameters import INPUT, readable_place
from editor.core.schema.walk import subschemas
from editor.core.tool import Tool

_KEYWORD = "x-mcp-header"
_HTTP_TOKEN = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_THROUGH_PROPERTIES = re.compile(rf"{INPUT}(/properties/[^/]*)+")

_DROPPED = Message("Clients of MCP 2026-07-28 drop this tool because of `{place}`: {why}")
_MISPLACED = Message("it may stand only on a parameter that is reached through `properties` alone.")
_NO_TOKEN = Message("it must be a header's name, such as `Region`, in ASCII and without spaces.")
_WRONG_TYPE = Message("the parameter's type must be exactly one of `string`, `integer` and `boolean`.")
_TAKEN = Message("another parameter has the same header, and case is ignored.")


def header_faults(tool: Tool) -> Iterator[Hint]:
    taken: set[str] = set()
    for at, node in subschemas(tool.schema, INPUT):
        if _KEYWORD not in node:
            continue
        if why := _fault(at, node, taken):
            place = f"{at}/{_KEYWORD}"
            message = _DROPPED.format(place=readable_place(place), why=why)
            yield Hint(place, message, fixes=(Fix(REMOVE, (Remove(place),)),))
        else:
            taken.add(node[_KEYWORD].lower())


def _fault(at: str, node: JsonObject, taken: set[str]) -> Message | None:
    header = node[_KEYWORD]
    if not _THROUGH_PROPERTIES.fullmatch(at):
        return _MISPLACED
    if not isinstance(header, str) or not _HTTP_TOKEN.fullmatch(header):
        return _NO_TOKEN
    if node.get("type") not in ("string", "integer", "boolean"):
        return _WRONG_TYPE
    return _TAKEN if header.lower() in taken else None
