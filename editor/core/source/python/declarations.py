"""The spots, other than a string's text, that a value can be written to, and the writing of them all."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.source.python.empty_fields import unused_imports, without_calls
from editor.core.source.python.imports import Imports
from editor.core.source.python.layout import (
    edit_items,
    escaped,
    item_spans,
    source_of,
    subscript_items,
)
from editor.core.source.python.line_breaks import with_short_lines
from editor.core.source.python.literal_edits import rewritten
from editor.core.source.python.literals import Text
from editor.core.source.python.module import Module, last_name
from editor.core.source.reader import Replacement


@dataclass(frozen=True)
class Entry:
    """A key of a dict or a keyword of a call, to be added or removed."""

    module: Module
    node: ast.Dict | ast.Call
    key: str


@dataclass(frozen=True)
class NewField:
    """A keyword of a `Field(…)` that a parameter or an attribute does not have yet. `node` is its annotation."""

    module: Module
    node: ast.expr
    key: str
    style: Literal["annotated", "bare text", "default"] = field(compare=False)


@dataclass(frozen=True)
class Choices:
    """A list of values, a `Literal[…]`, or a type such as `str` that can become one."""

    module: Module
    node: ast.expr
    is_beside_null: bool = False
    """The enum is asked for beside the `anyOf` of an optional value, and so is a field of its own."""


@dataclass(frozen=True)
class NewDocstring:
    module: Module
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Lines:
    """A stretch of a file whose new source is the value."""

    module: Module
    start: int
    end: int


Spot = Text | Entry | NewField | Choices | NewDocstring | Lines


def replacements_in(module: Module, values: Mapping[Spot, Json]) -> list[Replacement]:
    imports = Imports(module)
    edits: list[Replacement] = []
    entries: dict[ast.Dict | ast.Call, dict[str, Json]] = defaultdict(dict)
    fields: dict[ast.expr, dict[NewField, Json]] = defaultdict(dict)
    choices = {}
    for spot, value in values.items():
        if isinstance(spot, Text):
            edits += rewritten(spot, value)
        elif isinstance(spot, Entry):
            entries[spot.node][spot.key] = value
        elif isinstance(spot, NewField):
            fields[spot.node][spot] = value
        elif isinstance(spot, Choices):
            choices[spot.node] = value
        elif isinstance(spot, NewDocstring):
            edits.append(_new_docstring(spot, value))
        else:
            edits.append(Replacement(module.path, spot.start, spot.end, value))
    for node, value in choices.items():
        edits += _choices(module, node, value, imports)
    removals = without_calls(module, _emptied_fields(entries))
    for holder, by_key in entries.items():
        if holder not in removals:
            edits += _entries(module, holder, by_key)
    for annotation, by_spot in fields.items():
        edits += _new_field(module, annotation, by_spot, imports)
    removed = [edit for each in removals.values() for edit in each]
    edits += [*removed, *unused_imports(module, removed, imports.needed)]
    return list(with_short_lines(module, _joined([*imports.replacements(), *edits])))


def _emptied_fields(entries: Mapping[ast.Dict | ast.Call, dict[str, Json]]) -> list[ast.Call]:
    calls = [node for node in entries if isinstance(node, ast.Call) and last_name(node) == "Field" and not node.args]
    return [call for call in calls if entries[call] == dict.fromkeys(own_entries(call), MISSING)]


def _joined(edits: list[Replacement]) -> list[Replacement]:
    """Edits that touch become one, so that their order is certain."""
    joined: list[Replacement] = []
    for edit in sorted(edits, key=lambda each: (each.start, each.end)):
        if joined and joined[-1].end == edit.start:
            joined[-1] = joined[-1]._replace(end=edit.end, text=joined[-1].text + edit.text)
        else:
            joined.append(edit)
    return joined


def own_entries(node: ast.Dict | ast.Call) -> dict[object, ast.expr]:
    if isinstance(node, ast.Call):
        return {keyword.arg: keyword.value for keyword in node.keywords}
    return {key.value: item for key, item in zip(node.keys, node.values, strict=True) if isinstance(key, ast.Constant)}


def _entries(module: Module, node: ast.Dict | ast.Call, values: dict[str, Json]) -> list[Replacement]:
    spans = item_spans(module, node)
    gone = [module.start(own_entries(node)[key]) for key, value in values.items() if value is MISSING]
    removed = [index for index, (start, end) in enumerate(spans) if any(start <= each < end for each in gone)]
    first = module.text[spans[0][0]] if spans else ""
    quote = first if first in ("'", '"') else module.quote
    label = "{}=" if isinstance(node, ast.Call) else quote + "{}" + quote + ": "
    added = [(label.format(key), value) for key, value in values.items() if value is not MISSING]
    return edit_items(module, node, removed, added)


def _choices(module: Module, node: ast.expr, values: Json, imports: Imports) -> Iterator[Replacement]:
    whole = Replacement(module.path, module.start(node), module.end(node), "")
    if not isinstance(node, ast.Subscript | ast.List | ast.Tuple):
        yield whole._replace(text=imports.name("typing", "Literal") + source_of(values, module.quote))
        return
    items = subscript_items(node) if isinstance(node, ast.Subscript) else node.elts
    old = [item.value if isinstance(item, ast.Constant) else MISSING for item in items]
    if values is MISSING:
        yield whole._replace(text=type(old[0]).__name__)
        return
    kept = [each for each in old if each in values]
    if kept == values[: len(kept)]:
        removed = [index for index, each in enumerate(old) if each not in values]
        yield from edit_items(module, node, removed, [("", each) for each in values[len(kept) :]])
        return
    spans = item_spans(module, node)
    indent = module.before(spans[-1][0])
    sources = [
        module.source(items[old.index(each)]) if each in old else source_of(each, module.quote) for each in values
    ]
    yield Replacement(
        module.path, spans[0][0], spans[-1][1], (", " if indent.strip() else f",\n{indent}").join(sources)
    )


def _new_field(module: Module, node: ast.expr, values: dict[NewField, Json], imports: Imports) -> list[Replacement]:
    style = next(iter(values)).style
    keywords = [f"{spot.key}={source_of(value, module.quote)}" for spot, value in values.items()]
    statement = module.parents[node]
    if style == "default" and isinstance(statement, ast.AnnAssign):
        end = module.end(statement)
        start = module.text.index("=", module.end(node)) if statement.value else end
        default = [f"default={module.text[start + 1 : end].strip()}"] if statement.value else []
        call = f"{imports.name('pydantic', 'Field')}({', '.join(default + keywords)})"
        return [Replacement(module.path, start, end, f"= {call}" if statement.value else f" = {call}")]
    if style == "bare text" and [spot.key for spot in values] == ["description"]:
        metadata = keywords[0].removeprefix("description=")
    else:
        metadata = f"{imports.name('pydantic', 'Field')}({', '.join(keywords)})"
    if isinstance(node, ast.Subscript) and last_name(node) == "Annotated":
        start, end = item_spans(module, node)[-1]
        indent = module.before(start)
        return [Replacement(module.path, end, end, (", " if indent.strip() else f",\n{indent}") + metadata)]
    start, end = module.start(node), module.end(node)
    opening = imports.name("typing", "Annotated") + "["
    return [Replacement(module.path, start, start, opening), Replacement(module.path, end, end, f", {metadata}]")]


def _new_docstring(spot: NewDocstring, text: str) -> Replacement:
    module, first = spot.module, spot.node.body[0]
    indent = module.indent_at(module.start(first))
    lines = escaped(text.strip(), "", keeps_line_breaks=True).replace('"""', r"\"\"\"").split("\n")
    body = "\n".join(indent + line if line else "" for line in lines).lstrip()
    closing = f"\n{indent}" if len(lines) > 1 else " " if body.endswith('"') else ""
    # It goes above any comments that open the body.
    line = min(each.lineno for each in [first, *getattr(first, "decorator_list", [])]) - 1
    above = module.text.split("\n")[:line]
    while above[-1].strip().startswith("#") or not above[-1].strip():
        above.pop()
    offset = len("\n".join(above)) + 1
    blank = "\n" if isinstance(spot.node, ast.ClassDef) and len(above) == line else ""
    return Replacement(module.path, offset, offset, f'{indent}"""{body}{closing}"""\n{blank}')
