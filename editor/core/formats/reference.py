"""A reference page for people, in Markdown."""

from collections.abc import Iterator, Sequence

from editor.core.formats.export import Export, Format, duplicate_notices, not_carried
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
_ADDS_NO_ARGUMENTS = ("type", "title", "description", "$schema", "$id")
_BEHAVIOURS = {
    "readOnlyHint": {False: "Changes things", True: "Only reads"},
    "destructiveHint": {False: "Destroys nothing", True: "May destroy data"},
    "idempotentHint": {False: "Not safe to repeat", True: "Safe to repeat"},
    "openWorldHint": {False: "Stays within its own system", True: "Reaches the outside world"},
}


def export(toolset: Toolset) -> Export:
    blocks = [f"# {escaped(toolset.server) or 'Tools'}", escaped(toolset.instructions)]
    blocks.append(
        _table(("Tool", "Does"), [(code(t.name), escaped(t.prose.first_sentence[:200])) for t in toolset.tools])
    )
    blocks += [block for tool in toolset.tools for block in _section(tool)]
    notices = not_carried(toolset, _CARRIED) + duplicate_notices(toolset)
    return Export("\n\n".join(filter(None, blocks)) + "\n", notices, [])


def _section(tool: Tool) -> Iterator[str]:
    yield f"## {code(tool.name) or '(unnamed)'}"
    title = escaped(text_or_empty(tool.raw.get("title") or tool.annotations.get("title")))
    behaviours = [
        labels[value] for key, labels in _BEHAVIOURS.items() if isinstance(value := tool.annotations.get(key), bool)
    ]
    yield " · ".join(filter(None, [title and f"**{title}**", *behaviours]))
    yield from map(escaped, tool.description.split("\n\n"))
    yield _fields("Parameter", tool.parameters) or _without_parameters(tool)
    yield _fields("Result field", parameters_of(object_or_empty(tool.raw.get("outputSchema"))))
    if messages := tool.error_messages.values():
        yield "Error messages:"
        yield "\n".join(f"- {escaped(message)}" for message in messages)


def _without_parameters(tool: Tool) -> str:
    if not tool.schema:
        return "Its parameters are unknown: it has no input schema."
    if any(value and not (key in _ADDS_NO_ARGUMENTS and isinstance(value, str)) for key, value in tool.schema.items()):
        return f"Its schema lists no parameters by name: {code(inline(tool.schema))}"
    return "Takes no arguments."


def _fields(heading: str, parameters: list[Parameter]) -> str:
    # A schema that several parameters share has its fields listed under only one of them.
    owners = {at: each for each in parameters if each.children for at, _ in each.layers[: each.borrowed_from]}
    rows = [_row(parameter, owners.get(parameter.layers[-1][0], parameter)) for parameter in parameters]
    return _table((heading, "Type", "Required", "Description"), rows)


def _row(parameter: Parameter, owner: Parameter) -> tuple[str, ...]:
    same_as = "" if owner is parameter else f"Has the same form as {code(owner.path)}."
    name = code(parameter.path)
    if parameter.kind == "option":
        name += " (one form)"
    types = [*parameter.types, "null"] if parameter.nullable else parameter.types
    return (
        name,
        escaped(" or ".join(types) or parameter.definition),
        "yes" if parameter.required else "",
        "<br>".join(filter(None, [escaped(parameter.description), same_as, *_facts(parameter)])),
    )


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
        suffix="md",
        media_type="text/markdown",
        rank=4,
    )
]
