"""Reads a catalog from whatever a user pasted or saved, in four steps.

1. Bytes become text: encodings.py.
2. Text becomes JSON values: notations.py, with lenient.py and yaml_text.py.
3. The tools are found in those values: shapes.py, with wrappers.py.
4. Each tool is put into MCP's shape: provider_shapes.py, other_shapes.py, openapi/.
"""

import hashlib
from typing import NamedTuple

from editor.core import limits
from editor.core.catalog_size import check_catalog_size
from editor.core.errors import InputError
from editor.core.formats.output_schemas import OUTPUT_KEY, with_output_restored
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import JsonSyntaxError, inline, parse_json, same, to_utf8
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import check_size, object_or_empty, text_or_empty
from editor.core.parsing.documents import Document, Repairs
from editor.core.parsing.encodings import decode
from editor.core.parsing.notations import LOG, documents_in
from editor.core.parsing.openapi import Api, is_openapi, read_openapi
from editor.core.parsing.places import Place
from editor.core.parsing.shapes import A_LIST, ANOTHER_FILE, Carrier, Shape, shape_of
from editor.core.parsing.source_code import refuse_code, refuse_declared_tools
from editor.core.parsing.wrappers import may_be_broken_tool
from editor.core.text.quoting import listed, shortened
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_NO_TOOLS = gettext_noop(
    "No tools found. Expected a tools/list result, a provider's tools or request, a list of "
    "tools or one tool, as JSON, YAML or a Python literal."
)

# Members of a tools/list result that are kept beside the tools.
_ENVELOPE_KEYS = ("ttlMs", "cacheScope", "_meta")
_OUTPUT_IN_META = {"outputSchema": pointer.child("/_meta", OUTPUT_KEY)}
_MAX_LISTS_COMPARED = 50


class Reading(NamedTuple):
    """A toolset, with how it was read."""

    toolset: Toolset
    recognised: str
    """What the input turned out to be, in words for the user."""
    notices: list[str]
    """Every repair that was made."""
    text: str
    places: list[Place]
    """Where each tool stands in the text."""
    encoding: str = "utf-8"
    is_converted: bool = False
    """It was something other than MCP tools in plain JSON."""
    notation: str = "JSON"
    """Untranslated, unlike `recognised`."""
    carrier: Carrier = "mcp"
    api: Api | None = None
    """The OpenAPI document that the tools were made from."""
    is_reshaped: bool = False
    """Its tools were rebuilt from another program's shape, so nothing can be written back."""
    digest: str = ""
    """A hash of the text, to compare with a release's. Line ends are normalised, since pasting changes them."""

    def without_text(self) -> "Reading":
        """Drops the text and its places, which during a long import can take more memory than the tools."""
        return self._replace(text="", places=[])


def read_bytes(data: bytes, default_server: str = "") -> Reading:
    """Reads a file. Pasted text goes to `read_text`, so that no encoding is guessed for it."""
    decoded = decode(data)
    reading = read_text(decoded.text, default_server)
    return reading._replace(encoding=decoded.encoding, notices=decoded.notices + reading.notices)


def read_text(text: str, default_server: str = "") -> Reading:
    if len(text) > limits.MAX_FILE_BYTES:
        raise InputError(limits.file_too_large())
    if text.count("\n") > limits.MAX_LINES:
        raise InputError(limits.too_many_lines())
    text = text.removeprefix("\ufeff")
    if not text or text.isspace():
        raise InputError(gettext("There is nothing to read: the input is empty."))
    try:
        reading = _read(text, default_server)
    except InputError:
        refuse_code(text)
        raise
    except RecursionError:
        raise InputError(limits.too_deep()) from None
    if not all(tool.name and tool.schema for tool in reading.toolset.tools):
        refuse_code(text)
    if "Markdown" not in reading.notation:
        refuse_declared_tools(text)
    check_catalog_size(reading.toolset)
    # The copies are of bytes, because one emoji makes a whole string take four bytes a character.
    digest = hashlib.sha256(to_utf8(text).replace(b"\r\n", b"\n").strip() + b"\n").hexdigest()
    return reading._replace(digest=digest)


def _read(text: str, default_server: str) -> Reading:
    repairs = Repairs()
    documents, notation, syntax_error = _documents(text, repairs)
    if any(is_openapi(document.value) for document in documents):
        return _read_api(documents, text, notation, repairs, default_server)
    shapes = _one_catalog(documents, text, is_alone=len(documents) == 1 and notation != LOG)
    if not shapes:
        if syntax_error and text.lstrip()[0] in "{[" and not documents:
            raise syntax_error
        raise InputError(_no_tools(documents))
    tools, places = _tools(shapes, text, repairs)
    first, last = shapes[0][0], shapes[-1][0]
    server = _server_from_initialize(documents) | first.server
    envelope: dict[str, object] = {key: first.holder[key] for key in _ENVELOPE_KEYS if key in first.holder}
    check_size(envelope)
    toolset = Toolset(
        tools, text_or_empty(server.get("name", default_server)), text_or_empty(server.get("instructions")), envelope
    )
    provider = next((tool.provider for shape, _ in shapes for tool in shape.tools if tool.provider), "")
    is_reshaped = any(tool.is_reshaped for shape, _ in shapes for tool in shape.tools)
    shape_name = A_LIST if len(shapes) > 1 and first.is_one_tool else first.name
    recognised = (
        _describe_input(ANOTHER_FILE, "", notation) if is_reshaped else _describe_input(shape_name, provider, notation)
    )
    if first.is_one_tool and notation != LOG:
        _note_other_values(documents, shapes, repairs)
    notices = repairs.notices(text)
    if last.is_a_page:
        notices.append(gettext("This is one page of a longer list: it has a nextCursor."))
    reading = Reading(toolset, recognised, notices, text, places, notation=notation, is_reshaped=is_reshaped)
    carrier = "provider" if is_reshaped else first.carrier
    return reading._replace(is_converted=bool(provider) or is_reshaped or notation != "JSON", carrier=carrier)


def _note_other_values(documents: list[Document], shapes: list[tuple[Shape, Node]], repairs: Repairs) -> None:
    starts = {root.start for _, root in shapes}
    for _, root in documents:
        if root.start not in starts:
            repairs.note(gettext_noop("Left out a value that defines no tool"), root.start)


def _no_tools(documents: list[Document]) -> str:
    if len(documents) != 1 or not (keys := object_or_empty(documents[0].value)):
        return gettext(_NO_TOOLS)
    return gettext(_NO_TOOLS) + " " + gettext("This has {keys}.").format(keys=listed(map(shortened, keys)))


def _read_api(documents: list[Document], text: str, notation: str, repairs: Repairs, default_server: str) -> Reading:
    first, *others = [each for each in documents if is_openapi(each.value) or shape_of(each.value, is_alone=False)]
    if others:
        cause = gettext("A second, different set of tools begins here. Keep only one.")
        raise InputError(cause, text, others[0].root.start)
    api = read_openapi(first.value, first.root, text)
    recognised = _describe_input(gettext_noop("an OpenAPI document"), "", notation)
    toolset = Toolset(api.tools, api.title or default_server)
    notices = repairs.notices(text) + api.notices
    reading = Reading(toolset, recognised, notices, text, api.places, notation=notation, carrier="openapi", api=api)
    return reading._replace(is_converted=True, is_reshaped=True)


def _describe_input(shape_name: str, provider: str, notation: str) -> str:
    description = gettext(shape_name)
    if provider:
        description = gettext("{shape} in {provider}'s shape").format(shape=description, provider=provider)
    if notation != "JSON":
        description = gettext("{shape}, as {notation}").format(shape=description, notation=gettext(notation))
    return description


def _documents(text: str, repairs: Repairs) -> tuple[list[Document], str, InputError | None]:
    """Returns the values in the text, their notation, and why the text is not plain JSON, if it is not."""
    try:
        value = parse_json(text)
    except JsonSyntaxError as error:
        if len(text) > limits.MAX_CHARACTERS_WITH_PLACES:
            raise InputError(f"{limits.too_long_with_places()} {error}") from None
        return *documents_in(text, repairs), error
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        repairs.note(gettext_noop("Took the JSON out of the string that held it"), 0)
        return [Document(parse_json(value), Node.root(text))], "JSON", None
    return [Document(value, Node.root(text))], "JSON", None


def _one_catalog(documents: list[Document], text: str, *, is_alone: bool) -> list[tuple[Shape, Node]]:
    """Single tools and the pages of one list are joined. Two different lists are an error."""
    found = [(shape, root) for value, root in documents if (shape := shape_of(value, is_alone=is_alone))]
    if not found:
        return []
    if all(shape.is_one_tool for shape, _ in found):
        starts = {root.start for _, root in found}
        others = [document for document in documents if document.root.start not in starts]
        return sorted(found + _broken_tools(others), key=lambda pair: pair[1].start)
    kept: list[tuple[Shape, Node]] = []
    for shape, root in found:
        if any(_have_same_tools(shape, earlier) for earlier, _ in kept[:_MAX_LISTS_COMPARED]):
            continue
        if kept and not kept[-1][0].is_a_page:
            raise InputError(gettext("A second, different set of tools begins here. Keep only one."), text, root.start)
        kept.append((shape, root))
    return kept


def _broken_tools(documents: list[Document]) -> list[tuple[Shape, Node]]:
    """Among tools, a line with only some of a tool's parts is a broken tool, which must not be dropped."""
    found = []
    for value, root in documents:
        if may_be_broken_tool(value) and (shape := shape_of(value, is_alone=True)):
            found.append((shape, root))
    return found


def _have_same_tools(one: Shape, other: Shape) -> bool:
    return same([tool.raw for tool in one.tools], [tool.raw for tool in other.tools])


def _tools(shapes: list[tuple[Shape, Node]], text: str, repairs: Repairs) -> tuple[list[Tool], list[Place]]:
    if sum(len(shape.tools) for shape, _ in shapes) > limits.MAX_TOOLS:
        raise InputError(limits.too_many_tools())
    tools: list[Tool] = []
    places: list[Place] = []
    for shape, root in shapes:
        for found in shape.tools:
            for repair in found.repairs:
                repairs.note(repair, root.nearest(found.at)[0].start)
            if found.is_left_out:
                continue
            try:
                if not isinstance(found.raw, dict):
                    raise InputError(
                        gettext("Tool {place} is {value}, where an object was expected.").format(
                            place=len(tools) + 1, value=shortened(inline(found.raw))
                        )
                    )
                check_size(found.raw)
            except InputError as error:
                raise InputError(error.cause, text, root.nearest(found.at)[0].start) from None
            raw = with_output_restored(found.raw)
            tools.append(Tool(raw))
            places.append(Place(root, found.at, found.moved if raw is found.raw else _OUTPUT_IN_META))
    return tools, places


def _server_from_initialize(documents: list[Document]) -> dict[str, object]:
    """A log may also hold the server's answer to `initialize`, which has its name and instructions."""
    pointers = {"name": "/result/serverInfo/name", "instructions": "/result/instructions"}
    server: dict[str, object] = {}
    for document in documents:
        for field, at in pointers.items():
            value = pointer.resolve(document.value, at)
            if isinstance(value, str):
                server[field] = value
    return server
