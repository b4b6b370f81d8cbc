"""A tool called `find`, and ways to edit the code that declares it."""

from textwrap import dedent

from tests.support.source import carried

STRING = {"type": "string"}


def tool(description="Finds notes.", name="find", **properties):
    properties = {key: dict(schema) for key, schema in properties.items()}
    found = {"name": name, "inputSchema": {"type": "object", "properties": properties}}
    return found | {"description": description} if description else found


def text(description):
    return STRING | {"description": description}


def at(parameter, keyword="description", name="find"):
    return f"{name}/inputSchema/properties/{parameter}/{keyword}"


def edited(code, tools, edits, path="server.ts"):
    """The file's new text. Every edit must land."""
    texts, left = carried({path: code}, tools, edits)
    assert left == {}
    return texts[path]


def reason_left(code, tools, edits, path="server.ts"):
    """Why the first edit is left. The file must stay as it is."""
    texts, left = carried({path: code}, tools, edits)
    assert texts[path] == lines(code)
    return left[next(iter(edits))]


def lines(code):
    return dedent(code).lstrip("\n")
