"""Reads a catalog from whatever a user pasted or saved."""

from typing import NamedTuple

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import JsonSyntaxError, inline, parse_json, same
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import check_size, text_or_empty
from editor.core.parsing.documents import Document, Repairs
from editor.core.parsing.encodings import decode
from editor.core.parsing.notations import LOG, documents_in
from editor.core.parsing.places import Place
from editor.core.parsing.shapes import A_LIST, Shape, shape_of
from editor.core.text.quoting import shortened
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_NO_TOOLS = gettext_noop(
    "No tools found. Expected a tools/list result, a provider's tools or request, a list of "
    "tools or one tool, as JSON, YAML or a Python literal."
)


class Reading(NamedTuple):
    toolset: Toolset
    recognised: str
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


def read_bytes(data: bytes, default_server: str = "") -> Reading:
    """Reads a file. Pasted text goes to `read_text`, so that no encoding is guessed for it."""
    decoded = decode(data)
    reading = read_text(decoded.text, default_server)
    return reading._replace(encoding=decoded.encoding, notices=decoded.notices + reading.notices)


def read_text(text: str, default_server: str = "") -> Reading:
    if len(text) > limits.MAX_FILE_BYTES:
        raise InputError(limits.file_too_large())
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise InputError(gettext("There is nothing to read: the input is empty."))
    repairs = Repairs()
    documents, notation, syntax_error = _documents(text, repairs)
    shapes = _one_catalog(documents, text, is_alone=len(documents) == 1 and notation != LOG)
    if not shapes:
        raise (
            syntax_error
            if syntax_error and text.lstrip()[0] in "{[" and not documents
            else InputError(gettext(_NO_TOOLS))
        )
    tools, places = _tools(shapes, text, repairs)
    first, last = shapes[0][0], shapes[-1][0]
    server = _introduced_server(documents) | first.server
    envelope: dict[str, object] = {
        key: first.holder[key] for key in ("ttlMs", "cacheScope", "_meta") if key in first.holder
    }
    check_size(envelope)
    toolset = Toolset(
        tools, text_or_empty(server.get("name", default_server)), text_or_empty(server.get("instructions")), envelope
    )
    provider = next((entry.provider for shape, _ in shapes for entry in shape.entries if entry.provider), "")
    recognised = gettext(A_LIST if len(shapes) > 1 and first.is_one_tool else first.name)
    if provider:
        recognised = gettext("{shape} in {provider}'s shape").format(shape=recognised, provider=provider)
    if notation != "JSON":
        recognised = gettext("{shape}, as {notation}").format(shape=recognised, notation=gettext(notation))
    notices = (
        repairs.notices(text) + [gettext("This is one page of a longer list: it has a nextCursor.")] * last.is_a_page
    )
    is_converted = bool(provider) or notation != "JSON"
    return Reading(toolset, recognised, notices, text, places, is_converted=is_converted, notation=notation)


def _documents(text: str, repairs: Repairs) -> tuple[list[Document], str, InputError | None]:
    try:
        value = parse_json(text)
    except JsonSyntaxError as error:
        return *documents_in(text, repairs), error
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        repairs.note(gettext_noop("Took the JSON out of the string that held it"), 0)
        return [Document(parse_json(value), Node.root(text))], "JSON", None
    return [Document(value, Node.root(text))], "JSON", None


def _one_catalog(documents: list[Document], text: str, *, is_alone: bool) -> list[tuple[Shape, Node]]:
    """Single tools and the pages of one list add up. Two different lists do not."""
    found = [(shape, root) for value, root in documents if (shape := shape_of(value, is_alone=is_alone))]
    if all(shape.is_one_tool for shape, _ in found):
        # Among tools, a line with only a name is a broken tool, which must not vanish.
        named = [
            (shape_of(value, is_alone=True), root)
            for value, root in documents
            if isinstance(value, dict) and value.keys() == {"name"}
        ]
        return sorted(
            [*found, *((shape, root) for shape, root in named if shape and found)], key=lambda pair: pair[1].start
        )
    kept: list[tuple[Shape, Node]] = []
    for shape, root in found:
        if any(same([e.raw for e in shape.entries], [e.raw for e in earlier.entries]) for earlier, _ in kept[:50]):
            continue
        if kept and not kept[-1][0].is_a_page:
            raise InputError(gettext("A second, different set of tools begins here. Keep only one."), text, root.start)
        kept.append((shape, root))
    return kept


def _tools(shapes: list[tuple[Shape, Node]], text: str, repairs: Repairs) -> tuple[list[Tool], list[Place]]:
    if sum(len(shape.entries) for shape, _ in shapes) > limits.MAX_TOOLS:
        raise InputError(limits.too_many_tools())
    tools: list[Tool] = []
    places: list[Place] = []
    for shape, root in shapes:
        for entry in shape.entries:
            for repair in entry.repairs:
                repairs.note(repair, root.nearest(entry.at)[0].start)
            if entry.is_left_out:
                continue
            try:
                if not isinstance(entry.raw, dict):
                    raise InputError(
                        gettext("Tool {place} is {value}, where an object was expected.").format(
                            place=len(tools) + 1, value=shortened(inline(entry.raw))
                        )
                    )
                check_size(entry.raw)
            except InputError as error:
                raise InputError(error.cause, text, root.nearest(entry.at)[0].start) from None
            tools.append(Tool(entry.raw))
            places.append(Place(root, entry.at, entry.moved))
    return tools, places


def _introduced_server(documents: list[Document]) -> dict[str, object]:
    """A log may hold the server's first answer too."""
    fields = {"name": "/result/serverInfo/name", "instructions": "/result/instructions"}
    return {
        field: found
        for value, _ in documents
        for field, at in fields.items()
        if isinstance(found := pointer.resolve(value, at), str)
    }
