"""The checks that table.toml names. Each hint's message ends a sentence that breaches.py begins."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from editor.core.caching import memoized
from editor.core.clients.sending import after_step
from editor.core.clients.table import Client
from editor.core.hints.findings import REMOVE, RENAME, WRITE, Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import Remove, SetValue
from editor.core.jsondoc.values import JsonObject, as_list, list_or_empty, object_or_empty, text_or_empty
from editor.core.schema.parameters import INPUT, readable_place
from editor.core.schema.validity import dialect_of, violations
from editor.core.schema.walk import subschemas
from editor.core.text.quoting import shortened
from editor.core.tool import DESCRIPTION, Tool
from editor.core.toolset import Toolset

_NAME = Message("a name must match `{pattern}`. Rename the tool.")
_LONG_NAME = Message(
    "with the server's name, its name has {length} characters, and the limit is {most}. Shorten either."
)
_CLASH = Message("its name becomes `{name}`, and so does another tool's. Rename one.")
_LONG_TEXT = Message("the description has {length} characters, and the model gets the first {most}. Shorten it.")
_COUNT = Message("the catalog has {count} tools, and the limit is {most}. Merge some, or send fewer at a time.")
_NO_PROPERTIES = Message("the root of the schema needs `properties`, even if empty.")
_ROOT = Message(
    "the root of the schema cannot have `{keyword}`. "
    "List every parameter under `properties`, and say the condition in the description."
)
_ARGUMENT = Message("the parameter name `{name}` must match `{pattern}`. Rename it here and in the server's code.")
_DIALECT = Message("`{place}` is not valid under {dialect}: {fault}.")
_NO_ITEMS = Message("the array `{place}` has no `items`. Say what it holds.")
_ENUM = Message(
    "the enum of `{place}` holds values that are not strings, which clients using the older `parameters` field refuse."
)
_EMPTY_IN_ENUM = Message("the enum of `{place}` holds an empty string. Remove it, and let the parameter be left out.")
_PATTERN = Message(
    "the pattern of `{place}` uses `{construct}`. "
    "Write it without look-around and Unicode properties, or say the rule in the description."
)
_NO_FIELDS = Message("the object `{place}` has no `properties`. List its fields.")
_RESERVED = Message("the client replaces `{name}` with a parameter of its own. Rename it.")
_BYTES = Message(
    "the schema has {size} bytes, and above {most} every description in it is removed. Shorten them or split the tool."
)
_EXAMPLE = Message("an entry of `input_examples` fails the schema.")

# Escapes and character classes are matched whole, so that a bracket in them is not taken for a group.
_PATTERN_PARTS = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]?|(\(\?<?[=!])", re.S)
_ESCAPES = re.compile(r"(\\[pP]\{\w{0,40}\}?)|\\.", re.S)
_MAX_EXAMPLES_CHECKED = 20
_MAX_STEPS_PER_EXAMPLE = 5000


class Case(NamedTuple):
    """What every check is given: a tool, the toolset that it is in, and the client."""

    tool: Tool
    toolset: Toolset
    client: Client


@memoized
def nodes_of(tool: Tool) -> list[tuple[str, JsonObject]]:
    return subschemas(tool.schema, INPUT)


def _whole_name(tool: Tool) -> tuple[Span, ...]:
    return (Span("/name", 0, len(tool.name)),)


def name_pattern(case: Case, pattern: str, most: int) -> Iterator[Hint]:
    name = case.tool.name
    if name and not re.fullmatch(pattern, name):
        plain = re.sub(r"[^a-zA-Z0-9_-]+", "_", name).strip("_")
        keeps_meaning = name.isascii() and re.fullmatch(pattern, plain) and plain not in case.toolset.names
        fixes = (Fix(RENAME.format(name=plain), (SetValue("/name", plain),)),) if keeps_meaning else ()
        spans = (Span("/name", most, len(name)),) if len(name) > most else _whole_name(case.tool)
        yield Hint("/name", _NAME.format(pattern=pattern), spans, fixes)


def name_length(case: Case, most: int) -> Iterator[Hint]:
    if (length := len(case.client.uncut_name(case.toolset.server, case.tool.name))) > most:
        yield Hint("/name", _LONG_NAME.format(length=length, most=most), _whole_name(case.tool))


def server_and_name_length(case: Case, most: int) -> Iterator[Hint]:
    if (length := len(case.toolset.server) + len(case.tool.name)) > most:
        yield Hint("/name", _LONG_NAME.format(length=length, most=most), _whole_name(case.tool))


def name_clash(case: Case) -> Iterator[Hint]:
    tool, toolset, client = case
    key = (name_clash, client.id)
    if key not in toolset.memo:
        toolset.memo[key] = Counter(client.name_sent(toolset.server, name) for name in toolset.names)
    sent = client.name_sent(toolset.server, tool.name)
    if toolset.memo[key][sent] > 1:
        yield Hint("/name", _CLASH.format(name=sent), _whole_name(tool))


def description_length(case: Case, most: int) -> Iterator[Hint]:
    if (length := len(case.tool.description)) > most:
        yield Hint(DESCRIPTION, _LONG_TEXT.format(length=length, most=most), (Span(DESCRIPTION, most, length),))


def tool_count(case: Case, most: int) -> Iterator[Hint]:
    """Reported once, on the first tool past the limit."""
    tools = case.toolset.tools
    if len(tools) > most and tools[most] is case.tool:
        yield Hint("/name", _COUNT.format(count=len(tools), most=most))


def root_properties(case: Case) -> Iterator[Hint]:
    if case.tool.schema and "properties" not in case.tool.schema:
        fix = Fix(WRITE.format(value='"properties": {}'), (SetValue(f"{INPUT}/properties", {}),))
        yield Hint(INPUT, _NO_PROPERTIES, fixes=(fix,))


def root_keywords(case: Case, keywords: list[str]) -> Iterator[Hint]:
    for keyword in keywords:
        if keyword in case.tool.schema:
            yield Hint(f"{INPUT}/{keyword}", _ROOT.format(keyword=keyword))


def argument_names(case: Case, pattern: str) -> Iterator[Hint]:
    for name in object_or_empty(case.tool.schema.get("properties")):
        if not re.fullmatch(pattern, name):
            yield Hint(
                pointer.child(f"{INPUT}/properties", name), _ARGUMENT.format(name=shortened(name), pattern=pattern)
            )


def reserved_argument(case: Case, name: str) -> Iterator[Hint]:
    if name in case.tool.arguments:
        yield Hint(case.tool.arguments[name].pointer, _RESERVED.format(name=name))


def dialect(case: Case, dialect: str, or_else: str = "") -> Iterator[Hint]:
    if or_else and not violations(case.tool.schema, dialect_of({"$schema": or_else})):
        return
    for at, _, expected in violations(case.tool.schema, dialect_of({"$schema": dialect}))[:1]:
        yield Hint(
            INPUT + at,
            _DIALECT.format(place=readable_place(INPUT + at), dialect=dialect, fault=shortened(expected, 120)),
        )


def _has_type(node: JsonObject, name: str) -> bool:
    return name in as_list(node.get("type"))


def objects_without_properties(case: Case) -> Iterator[Hint]:
    for at, node in nodes_of(case.tool):
        if at != INPUT and _has_type(node, "object") and "properties" not in node:
            yield Hint(at, _NO_FIELDS.format(place=readable_place(at)))


def pattern_constructs(case: Case) -> Iterator[Hint]:
    for at, node in nodes_of(case.tool):
        pattern = text_or_empty(node.get("pattern"))
        if construct := next(filter(None, _PATTERN_PARTS.findall(pattern) + _ESCAPES.findall(pattern)), None):
            message = _PATTERN.format(place=readable_place(at), construct=construct)
            yield Hint(f"{at}/pattern", message, fixes=(Fix(REMOVE, (Remove(f"{at}/pattern"),)),))


def empty_enum_values(case: Case) -> Iterator[Hint]:
    for at, node in nodes_of(case.tool):
        if "" in (values := list_or_empty(node.get("enum"))):
            place = f"{at}/enum/{values.index('')}"
            can_go = len(values) > 1 and node.get("default") != ""
            fixes = (Fix(REMOVE, (Remove(place),)),) if can_go else ()
            yield Hint(place, _EMPTY_IN_ENUM.format(place=readable_place(at)), fixes=fixes)


def arrays_without_items(case: Case) -> Iterator[Hint]:
    for at, node in nodes_of(case.tool):
        if _has_type(node, "array") and "items" not in node:
            # `"items": {}` is not offered, since the strict modes refuse a value without a type.
            fixes = tuple(
                Fix(WRITE.format(value=f'"items": {compact(items)}'), (SetValue(f"{at}/items", items),))
                for items in ({"type": "string"}, {"type": "number"})
            )
            yield Hint(at, _NO_ITEMS.format(place=readable_place(at)), fixes=fixes)


def other_enums(case: Case) -> Iterator[Hint]:
    """No fix is offered: quoting the values would break callers."""
    for at, node in nodes_of(case.tool):
        if isinstance(node.get("enum"), list) and not all(isinstance(value, str) for value in node["enum"]):
            yield Hint(f"{at}/enum", _ENUM.format(place=readable_place(at)))


def schema_bytes(case: Case) -> Iterator[Hint]:
    most = case.client.most_schema_bytes
    # The step copies the schema, so it is skipped for a tool that is far below the limit.
    if len(case.tool.json.encode()) > most / 2:
        schema = after_step(case.tool, case.client.steps[0], case.client)
        if (size := len(compact(schema).encode())) > most:
            yield Hint(INPUT, _BYTES.format(size=size, most=most))


def input_examples(case: Case) -> Iterator[Hint]:
    examples = case.tool.raw.get("input_examples")
    if isinstance(examples, list) and not violations(case.tool.schema):
        from editor.core.calls.patterns import UndecidedError
        from editor.core.calls.validation import errors_in

        for index, example in enumerate(examples[:_MAX_EXAMPLES_CHECKED]):
            try:
                if errors_in(example, case.tool.schema, steps=_MAX_STEPS_PER_EXAMPLE):
                    yield Hint(f"/input_examples/{index}", _EXAMPLE)
            except UndecidedError:
                return
