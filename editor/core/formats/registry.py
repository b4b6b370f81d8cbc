"""Every export format. Adding one is a module beside this and a line here."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from editor.core.errors import InputError
from editor.core.formats import mcp, mcpb, providers, reference, sdk_code
from editor.core.formats.export import Export
from editor.core.tool import Toolset
from editor.core.translation import tr, tr_later

_JSON = ("json", "application/json")


class Format(NamedTuple):
    id: str
    title: str
    destination: str
    suffix: str
    media_type: str
    write: Callable[[Toolset], Export]
    write_strictly: Callable[[Toolset], Export] | None = None

    @property
    def has_strict_mode(self) -> bool:
        return self.write_strictly is not None

    def export(self, toolset: Toolset, strict: bool = False) -> Export:
        if not strict:
            return self.write(toolset)
        if self.write_strictly is None:
            raise InputError(tr("{id} has no strict mode; openai, openai-responses and anthropic do.", id=self.id))
        return self.write_strictly(toolset)


def _provider(shape: str, title: str, destination: str, *, has_strict: bool = False) -> Format:
    strictly = partial(providers.export, shape, strict=True) if has_strict else None
    return Format(shape, title, destination, *_JSON, partial(providers.export, shape), strictly)


_ALL = (
    Format(
        "mcp",
        tr_later("MCP manifest"),
        tr_later("A `tools/list` result, for an MCP server to serve."),
        *_JSON,
        mcp.export,
    ),
    _provider("openai", "OpenAI Chat", tr_later("The `tools` of a Chat Completions request."), has_strict=True),
    _provider("openai-responses", "OpenAI Responses", tr_later("The `tools` of a Responses request."), has_strict=True),
    _provider("anthropic", "Anthropic", tr_later("The `tools` of a Messages request."), has_strict=True),
    _provider("gemini", "Gemini", tr_later("The `tools` of a generateContent request.")),
    _provider("bedrock", "Bedrock", tr_later("The `toolConfig` of a Converse request.")),
    Format(
        "mcpb",
        tr_later("MCPB bundle"),
        tr_later("The `tools` member of a bundle's `manifest.json`."),
        *_JSON,
        mcpb.export,
    ),
    Format(
        "python",
        "Python SDK",
        tr_later("Declarations for the `mcp` package, in a server that runs."),
        "py",
        "text/plain",
        sdk_code.python,
    ),
    Format(
        "typescript",
        "TypeScript SDK",
        tr_later("Declarations for the official SDK, in a server that runs."),
        "ts",
        "text/plain",
        sdk_code.typescript,
    ),
    Format("markdown", "Markdown", tr_later("A reference page for people."), "md", "text/markdown", reference.export),
)
FORMATS = {format.id: format for format in _ALL}
