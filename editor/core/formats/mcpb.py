"""The `tools` member of an MCPB bundle's manifest.json, which takes a name and a description and refuses all else."""

from editor.core.formats.export import (
    Export,
    Format,
    duplicate_notices,
    name_refusals,
    not_carried,
    placeholder_notices,
)
from editor.core.i18n import gettext_noop
from editor.core.jsondoc.codec import pretty
from editor.core.toolset import Toolset


def export(toolset: Toolset) -> Export:
    if refusals := name_refusals(toolset, unique=False):
        return Export("", [], refusals)
    tools = [
        {"name": tool.name} | ({"description": tool.description} if tool.description else {}) for tool in toolset.tools
    ]
    return Export(
        pretty({"tools": tools}, end="\n"),
        not_carried(toolset, ("name", "description")) + duplicate_notices(toolset) + placeholder_notices(toolset),
        [],
    )


FORMATS = [
    Format(
        "mcpb",
        gettext_noop("MCPB bundle"),
        gettext_noop("The `tools` member of a bundle's `manifest.json`."),
        export,
        rank=2,
    )
]
