"""Short ways to make tools and to read their findings."""

from editor.core.jsondoc.edits import edited
from editor.core.lint.engine import check_catalog
from editor.core.tool import Tool
from editor.core.toolset import Toolset


def tool(name="get_order", description="Get an order. Returns its total and status.", properties=None, **rest):
    schema = {"type": "object", "properties": properties or {}}
    if "required" in rest:
        schema["required"] = rest.pop("required")
    return {"name": name, "description": description, "inputSchema": schema, **rest}


def text(description=None, **keywords):
    return {"type": "string", **({"description": description} if description else {}), **keywords}


def number(description=None, **keywords):
    return text(description, **keywords) | {"type": keywords.get("type", "integer")}


def toolset(*raws):
    return Toolset(map(Tool, raws))


def hints(rule, *raws):
    """One rule's hints on the first of the tools."""
    return [finding.hint for finding in check_catalog(toolset(*raws))[0] if finding.rule == rule]


def fixed(rule, *raws, choice=0):
    return edited(raws[0], hints(rule, *raws)[0].fixes[choice].edits)


def underlined(rule, *raws):
    subject = Tool(raws[0])
    return [subject.at(at)[start:end] for hint in hints(rule, *raws) for at, start, end in hint.spans]


def signature(tool):
    """`find(title*, year)`, where `*` marks what is required, or `find(?)` for a tool without a schema."""
    if not tool.schema:
        return f"{tool.name}(?)"
    names = [name + "*" * (name in tool.schema.get("required", ())) for name in tool.schema["properties"]]
    return f"{tool.name}({', '.join(names)})"
