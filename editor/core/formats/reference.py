"""A reference page for people, in Markdown."""

from collections.abc import Iterator, Sequence

from editor.core.formats.export import Export, Format, not_carried
from editor.core.i18n import gettext_noop
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import object_or_empty, text_or_empty
from editor.core.schema.parameters import Parameter, parameters_of
from editor.core.schema.walk import COMBINATORS
from editor.core.text.markdown import code, escaped
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_CARRIED = ("name", "title", "description", "inputSchema", "outputSchema", "annotations", "instructions")
_IN_OTHER_COLUMNS = {"type", "description", "title", "properties", "required", "items", "$ref", *COMBINATORS}
_BEHAVIOURS = {
    "readOnlyHint": ("Changes things", "Only reads"),
    "destructiveHint": ("Destroys nothing", "May destroy data"),
    "idempotentHint": ("Not safe to repeat", "Safe to repeat"),
    "openWorldHint": ("Stays within its own system", "Reaches the outside world"),
}


def export(toolset: Toolset) -> Export:
    blocks = [f"# {escaped(toolset.server) or 'Tools'}", escaped(toolset.instructions)]
    blocks.append(
        _table(("Tool", "Does"), [(code(t.name), escaped(t.prose.first_sentence[:200])) for t in toolset.tools])
    )
    blocks += [block for tool in toolset.tools for block in _section(tool)]
    return Export("\n\n".join(filter(None, blocks)) + "\n", not_carried(toolset, _CARRIED), [])


def _section(tool: Tool) -> Iterator[str]:
    yield f"## {code(tool.name) or '(unnamed)'}"
    title = escaped(text_or_empty(tool.raw.get("title") or tool.annotations.get("title")))
    behaviours = [
        said[value] for key, said in _BEHAVIOURS.items() if isinstance(value := tool.annotations.get(key), bool)
    ]
    yield " · ".join(filter(None, [title and f"**{title}**", *behaviours]))
    yield from map(escaped, tool.description.split("\n\n"))
    yield _fields("Parameter", tool.parameters) or "Takes no arguments."
    yield _fields("Result field", parameters_of(object_or_empty(tool.raw.get("outputSchema"))))
    if messages := tool.error_messages.values():
        yield "Error messages:"
        yield "\n".join(f"- {escaped(message)}" for message in messages)


def _fields(heading: str, parameters: list[Parameter]) -> str:
    rows = [
        (
            code(parameter.path) + " (one form)" * (parameter.kind == "option"),
            escaped(" or ".join([*parameter.types, *["null"] * parameter.nullable]) or parameter.definition),
            "yes" * parameter.required,
            "<br>".join(filter(None, [escaped(parameter.description), *_facts(parameter)])),
        )
        for parameter in parameters
    ]
    return _table((heading, "Type", "Required", "Description"), rows)


def _facts(parameter: Parameter) -> list[str]:
    return [
        f"{escaped(key)}: {code(inline(value))}"
        for key, value in parameter.keywords.items()
        if key not in _IN_OTHER_COLUMNS
    ]


def _table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows] if rows else []
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


FORMATS = [
    Format(
        "markdown",
        "Markdown",
        gettext_noop("A reference page for people."),
        export,
        None,
        "md",
        "text/markdown",
        rank=4,
    )
]
