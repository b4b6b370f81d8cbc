"""The `tools` of each provider's request."""

from functools import partial

from editor.core.clients.breaches import breaches
from editor.core.clients.sending import OWN_KEYS, SentTool, as_sent, definition
from editor.core.clients.table import Client, all_clients
from editor.core.formats.export import Export, Format, Refusal, name_refusals, not_carried, placeholder_notices
from editor.core.hints.findings import Hint
from editor.core.hints.mcp_refusals import mcp_refusals
from editor.core.i18n import Message, gettext, gettext_noop
from editor.core.jsondoc.codec import pretty
from editor.core.jsondoc.values import Json
from editor.core.schema.parameters import INPUT, readable_place
from editor.core.schema.validity import unresolved_references
from editor.core.schema.walk import subschemas
from editor.core.text.quoting import listed
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_EMPTY = Message("Bedrock refuses an empty list of tools.")
_DANGLING = Message("`{reference}` points to nothing in the schema that would be sent.")


def export(shape: str, toolset: Toolset, strict: bool = False) -> Export:
    provider = shape.removesuffix("-responses")
    client = all_clients()[f"{provider}-strict" if strict else provider]
    pairs = [(tool, as_sent(tool, client)) for tool in toolset.tools]
    rewritten = toolset.with_tools(Tool(tool.raw | {"inputSchema": sent.schema}) for tool, sent in pairs)
    refusals, notices = name_refusals(toolset), []
    for index, tool in enumerate(rewritten.tools):
        for hint in _hints(toolset.tools[index], tool, rewritten, client):
            if hint.severity == "warning":
                notices.append(f"`{tool.name}`: {hint.message}")
            else:
                refusals.append(Refusal(index, hint))
        tool.free_analyses()
    if shape == "bedrock" and not pairs:
        refusals.append(Refusal(None, Hint("", _EMPTY)))
    if refusals:
        return Export("", [], refusals)
    carried = ["name", "description", "inputSchema", *OWN_KEYS.get(shape, ())]
    if strict:
        carried.append("strict")
    notices += _rewrite_notices(pairs) + not_carried(toolset, carried) + placeholder_notices(toolset)
    tools = [definition(tool, client, sent, shape) for tool, sent in pairs]
    return Export(pretty(_wrapped(shape, tools), end="\n"), notices, [])


def _hints(original: Tool, rewritten: Tool, toolset: Toolset, client: Client) -> list[Hint]:
    """What MCP itself refuses in the fields that are sent; failing that, what the client objects to."""
    if hints := [hint for hint in mcp_refusals(original) if hint.pointer.startswith((INPUT, "/description"))]:
        return hints
    hints = _dangling(rewritten)
    for hint in breaches(rewritten, toolset, client):
        # A fix would be made to the stored tool, so none that is about the rewritten schema is offered.
        hints.append(hint if hint.pointer == "/name" else hint._replace(fixes=()))
    return hints


def _rewrite_notices(pairs: list[tuple[Tool, SentTool]]) -> list[str]:
    rewrites: dict[str, list[str]] = {}
    for tool, sent in pairs:
        for at, effect in sent.changes:
            rewrites.setdefault(effect, []).append(f"{tool.name}.{readable_place(INPUT + at)}" if at else tool.name)
    return [
        gettext("Rewritten: {effect} ({names}).").format(effect=effect, names=listed(places, 40))
        for effect, places in rewrites.items()
    ]


def _dangling(tool: Tool) -> list[Hint]:
    references = unresolved_references(tool.schema, subschemas(tool.schema, INPUT))
    return [Hint(at, _DANGLING.format(reference=reference[:100])) for at, reference in references]


def _wrapped(shape: str, tools: list[Json]) -> Json:
    if shape == "gemini":
        return [{"functionDeclarations": tools}]
    return {"toolConfig": {"tools": tools}} if shape == "bedrock" else tools


def _format(shape: str, title: str, destination: str, *, has_strict: bool = False) -> Format:
    strictly = partial(export, shape, strict=True) if has_strict else None
    return Format(shape, title, destination, partial(export, shape), strictly, rank=1)


FORMATS = [
    _format("openai", "OpenAI Chat", gettext_noop("The `tools` of a Chat Completions request."), has_strict=True),
    _format(
        "openai-responses", "OpenAI Responses", gettext_noop("The `tools` of a Responses request."), has_strict=True
    ),
    _format("anthropic", "Anthropic", gettext_noop("The `tools` of a Messages request."), has_strict=True),
    _format("gemini", "Gemini", gettext_noop("The `tools` of a generateContent request.")),
    _format("bedrock", "Bedrock", gettext_noop("The `toolConfig` of a Converse request.")),
]
