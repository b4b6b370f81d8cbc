"""Small tools and one-file servers for the tests of the Python reader."""

from textwrap import dedent

from tests.support.source import carried

STRING = {"type": "string"}


def tool(name="search", description="Search.", **properties):
    return {"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties}}


def text(description):
    return {"type": "string", "description": description}


def at(parameter, key="description", name="search"):
    return f"{name}/inputSchema/properties/{parameter}/{key}"


def edited(source, tools, edits):
    """The new source, when nothing is left."""
    texts, left = carried({"server.py": source}, tools, edits)
    assert left == {}
    return texts["server.py"]


def reason_left(source, tools, edits):
    """The first reason, when nothing is changed."""
    texts, left = carried({"server.py": source}, tools, edits)
    assert texts["server.py"] == code(source)
    return next(iter(left.values()))


def code(source):
    return dedent(source).lstrip("\n")
