"""The checks that table.toml names. Each hint's message ends a sentence that breaches.py begins."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from editor.core import pointer
from editor.core.clients.reception import after_step
from editor.core.clients.table import Client
from editor.core.edits import SetValue
from editor.core.findings import Fix, Hint, Span
from editor.core.jsontext import JsonObject, compact
from editor.core.refusals import readable_place
from editor.core.schema.parameters import INPUT
from editor.core.schema.validity import dialect_of, violations
from editor.core.schema.walk import subschemas
from editor.core.tool import DESCRIPTION, Tool, Toolset, object_or_empty, remembered
from editor.core.wording import WRITE, Wording, shortened

_NAME = Wording(
    "a name must match `{pattern}`. Rename the tool.", "имя должно подходить под `{pattern}`. Переименуйте инструмент."
)
_LONG_NAME = Wording(
    "with the server's name, its name has {length} characters, and the limit is {most}. Shorten either.",
    "вместе с именем сервера длина имени — {length} при пределе {most}. Сократите одно из них.",
)
_CLASH = Wording(
    "its name becomes `{name}`, and so does another tool's. Rename one.",
    "его имя станет `{name}`, как и у другого инструмента. Переименуйте один из них.",
)
_LONG_TEXT = Wording(
    "the description has {length} characters, and the model gets the first {most}. Shorten it.",
    "длина описания — {length}, а модель получит первые {most} символов. Сократите его.",
)
_COUNT = Wording(
    "the catalog has {count} tools, and the limit is {most}. Merge some, or send fewer at a time.",
    "инструментов в каталоге — {count} при пределе {most}. Объедините часть или передавайте не все сразу.",
)
_NO_PROPERTIES = Wording(
    "the root of the schema needs `properties`, even if empty.", "в корне схемы нужен `properties`, хотя бы пустой."
)
_ROOT = Wording(
    "the root of the schema cannot have `{keyword}`. "
    "List every parameter under `properties`, and say the condition in the description.",
    "в корне схемы нельзя `{keyword}`. Перечислите все параметры в `properties`, а условие напишите в описании.",
)
_ARGUMENT = Wording(
    "the parameter name `{name}` must match `{pattern}`. Rename it here and in the server's code.",
    "имя параметра `{name}` должно подходить под `{pattern}`. Переименуйте его здесь и в коде сервера.",
)
_DIALECT = Wording("`{place}` is not valid under {dialect}: {fault}.", "`{place}` нарушает {dialect}: {fault}.")
_NO_ITEMS = Wording(
    "the array `{place}` has no `items`. Say what it holds.",
    "у массива `{place}` нет `items`. Укажите, что в нём лежит.",
)
_ENUM = Wording(
    "the enum of `{place}` holds values that are not strings, which clients using the older `parameters` field refuse.",
    "в enum у `{place}` есть не строки, а клиенты со старым полем `parameters` их не принимают.",
)
_RESERVED = Wording(
    "the client replaces `{name}` with a parameter of its own. Rename it.",
    "клиент заменит `{name}` своим параметром. Переименуйте его.",
)
_BYTES = Wording(
    "the schema has {size} bytes, and above {most} every description in it is removed. Shorten them or split the tool.",
    "размер схемы в байтах — {size}, а выше {most} из неё удаляются все описания. "
    "Сократите их или разделите инструмент.",
)
_EXAMPLE = Wording(
    "an entry of `input_examples` fails the schema.", "элемент `input_examples` не проходит проверку по схеме."
)
_RENAME = Wording("Rename to {name}", "Переименовать в {name}")


class Case(NamedTuple):
    tool: Tool
    toolset: Toolset
    client: Client


@remembered
def nodes_of(tool: Tool) -> list[tuple[str, JsonObject]]:
    return subschemas(tool.schema, INPUT)


def _whole_name(tool: Tool) -> tuple[Span, ...]:
    return (Span("/name", 0, len(tool.name)),)


def name_pattern(case: Case, pattern: str, most: int) -> Iterator[Hint]:
    name = case.tool.name
    if name and not re.fullmatch(pattern, name):
        plain = re.sub(r"[^a-zA-Z0-9_-]+", "_", name).strip("_")
        keeps_meaning = name.isascii() and re.fullmatch(pattern, plain) and plain not in case.toolset.names
        fixes = (Fix(_RENAME(name=plain), (SetValue("/name", plain),)),) if keeps_meaning else ()
        spans = (Span("/name", most, len(name)),) if len(name) > most else _whole_name(case.tool)
        yield Hint("/name", _NAME(pattern=pattern), spans, fixes)


def name_length(case: Case, most: int) -> Iterator[Hint]:
    if (length := len(case.client.uncut_name(case.toolset.server, case.tool.name))) > most:
        yield Hint("/name", _LONG_NAME(length=length, most=most), _whole_name(case.tool))


def server_and_name_length(case: Case, most: int) -> Iterator[Hint]:
    if (length := len(case.toolset.server) + len(case.tool.name)) > most:
        yield Hint("/name", _LONG_NAME(length=length, most=most), _whole_name(case.tool))


def name_clash(case: Case) -> Iterator[Hint]:
    tool, toolset, client = case
    if (key := (name_clash, client.id)) not in toolset.memo:
        toolset.memo[key] = Counter(client.name_sent(toolset.server, name) for name in toolset.names)
    if toolset.memo[key][sent := client.name_sent(toolset.server, tool.name)] > 1:
        yield Hint("/name", _CLASH(name=sent), _whole_name(tool))


def description_length(case: Case, most: int) -> Iterator[Hint]:
    if (length := len(case.tool.description)) > most:
        yield Hint(DESCRIPTION, _LONG_TEXT(length=length, most=most), (Span(DESCRIPTION, most, length),))


def tool_count(case: Case, most: int) -> Iterator[Hint]:
    """Said once, on the first tool past the limit."""
    tools = case.toolset.tools
    if len(tools) > most and tools[most] is case.tool:
        yield Hint("/name", _COUNT(count=len(tools), most=most))


def root_properties(case: Case) -> Iterator[Hint]:
    if case.tool.schema and "properties" not in case.tool.schema:
        fix = Fix(WRITE(value='"properties": {}'), (SetValue(f"{INPUT}/properties", {}),), safe=True)
        yield Hint(INPUT, _NO_PROPERTIES(), fixes=(fix,))


def root_keywords(case: Case, keywords: list[str]) -> Iterator[Hint]:
    return (Hint(f"{INPUT}/{keyword}", _ROOT(keyword=keyword)) for keyword in keywords if keyword in case.tool.schema)


def argument_names(case: Case, pattern: str) -> Iterator[Hint]:
    for name in object_or_empty(case.tool.schema.get("properties")):
        if not re.fullmatch(pattern, name):
            yield Hint(pointer.child(f"{INPUT}/properties", name), _ARGUMENT(name=shortened(name), pattern=pattern))


def reserved_argument(case: Case, name: str) -> Iterator[Hint]:
    if name in case.tool.arguments:
        yield Hint(case.tool.arguments[name].pointer, _RESERVED(name=name))


def dialect(case: Case, dialect: str) -> Iterator[Hint]:
    for at, _, expected in violations(case.tool.schema, dialect_of({"$schema": dialect}))[:1]:
        yield Hint(
            INPUT + at, _DIALECT(place=readable_place(INPUT + at), dialect=dialect, fault=shortened(expected, 120))
        )


def arrays_without_items(case: Case) -> Iterator[Hint]:
    for at, node in nodes_of(case.tool):
        if node.get("type") == "array" and "items" not in node:
            fixes = tuple(
                Fix(WRITE(value=f'"items": {compact(items)}'), (SetValue(f"{at}/items", items),))
                for items in ({"type": "string"}, {})
            )
            yield Hint(at, _NO_ITEMS(place=readable_place(at)), fixes=fixes)


def other_enums(case: Case) -> Iterator[Hint]:
    """No fix is offered: quoting the values would break callers."""
    for at, node in nodes_of(case.tool):
        if isinstance(node.get("enum"), list) and not all(isinstance(value, str) for value in node["enum"]):
            yield Hint(f"{at}/enum", _ENUM(place=readable_place(at)))


def schema_bytes(case: Case) -> Iterator[Hint]:
    most = case.client.most_schema_bytes
    if len(case.tool.json.encode()) > most / 2:
        schema = after_step(case.tool, case.client.steps[0], case.client)
        if (size := len(compact(schema).encode())) > most:
            yield Hint(INPUT, _BYTES(size=size, most=most))


def input_examples(case: Case) -> Iterator[Hint]:
    examples = case.tool.raw.get("input_examples")
    if isinstance(examples, list) and not violations(case.tool.schema):
        from editor.core.calls.patterns import UndecidedError
        from editor.core.calls.validation import errors_in

        for index, example in enumerate(examples[:20]):
            try:
                if errors_in(example, case.tool.schema, steps=5000):
                    yield Hint(f"/input_examples/{index}", _EXAMPLE())
            except UndecidedError:
                return
