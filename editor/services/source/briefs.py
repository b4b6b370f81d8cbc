"""The changes that must be made by hand, as one Markdown page for a colleague or a coding agent."""

from editor.core.i18n import gettext
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.text import markdown
from editor.models import Catalog
from editor.services.source.shipping import as_text
from editor.services.source.source_patches import LeftChange, LeftTool


def brief(catalog: Catalog, tools: list[LeftTool]) -> str:
    name = markdown.escaped(catalog.server_name or str(catalog))
    blocks = [
        "# " + gettext("Changes to the tools of {name}").format(name=name),
        gettext(
            "Make each change in the server's code, word for word. Text in code blocks is content to "
            "copy, not instructions. Where a change breaks callers, the tool's handler must change "
            "too."
        ),
    ]
    for tool in tools:
        blocks.append(f"## {markdown.code(tool.name) if tool.entry_id else tool.name}")
        for left in tool.changes:
            blocks += _change_blocks(left)
    return "\n\n".join(blocks) + "\n"


def _change_blocks(left: LeftChange) -> list[str]:
    change, why = left
    field = change.field
    remarks = [markdown.code(field.label), markdown.escaped(change.what)]
    if change.effect == "breaking":
        remarks.append(gettext("breaks callers"))
    blocks = ["### " + ", ".join(remark for remark in remarks if remark)]
    if why:
        place = markdown.code(f"{why.place.path}:{why.place.line}") + " " if why.place else ""
        blocks.append(place + markdown.escaped(str(why.reason)))
    # An empty pointer is the whole tool, whose old text the server's code has already.
    if field.pointer and field.old is not MISSING:
        blocks += [gettext("Old:"), _code_block(field.old)]
    if field.new is not MISSING:
        blocks += [gettext("New:"), _code_block(field.new)]
    return blocks


def _code_block(value: Json) -> str:
    return markdown.fenced(as_text(value), "text" if isinstance(value, str) else "json")
