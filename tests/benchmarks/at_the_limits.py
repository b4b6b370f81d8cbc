"""Catalogs that are as large as the limits allow, each in another way."""

import json
from itertools import cycle

import yaml

from editor.core import limits
from editor.core.catalog_size import size_of
from editor.core.hints.mcp_refusals import mcp_refusals
from editor.core.tool import Tool
from tests.benchmarks.catalogs import real_tools
from tests.support.builders import tool, toolset

TOOLS = limits.MAX_TOOLS
# A real tool has about 31 values. Python literals have the same limit as YAML.
TOOLS_AS_YAML = limits.MAX_VALUES_WITH_PLACES // 32
# Some room is left for the edits of the second version.
BYTES, VALUES, PARAMETERS = (
    int(most * 0.999) for most in (limits.MAX_CATALOG_BYTES, limits.MAX_VALUES, limits.MAX_PARAMETERS)
)


def real(count=TOOLS):
    """Those that can be released. One emoji makes the whole file take four bytes a character in memory."""
    valid = [raw for raw in real_tools(count * 11 // 10) if not list(mcp_refusals(Tool(raw)))][:count]
    tools = [raw | {"name": f"{raw['name'][:55]}_{index}"} for index, raw in enumerate(valid)]
    tools[0]["title"] = "📦"
    return tools


def with_long_texts(tools, total=BYTES):
    """Fills what room there is with words from real descriptions."""
    words = cycle(word for raw in real_tools(TOOLS) for word in Tool(raw).description.split() if word.isalnum())
    room = 0
    share = (total - size_of(toolset(*tools)).bytes) / len(tools)
    for raw in tools:
        added, room = [], room + share
        while room > 0:
            added.append(" " + next(words) + ("" if len(added) % 12 else "."))
            room -= len(added[-1].encode())
        raw["description"] = Tool(raw).description + "".join(added)
    return tools


def dense(count):
    """Tiny parameters up to their limit, and the values of their enums up to that of values."""
    each = min(PARAMETERS // count, limits.MAX_PARAMETERS_OF_A_TOOL)
    tools = []
    for index in range(count):
        marks = range(index * each, (index + 1) * each)
        fields = {f"p{mark}": {"type": "string"} for mark in marks}
        room = VALUES // count - 8 - 2 * each
        fields[f"p{marks[0]}"]["enum"] = [f"v{index}_{choice}" for choice in range(room)]
        tools.append(tool(f"get_order_{index}", properties=fields, title="📦"))
    return tools


def as_json(tools):
    return json.dumps(tools, ensure_ascii=False, indent=2)


def as_longest_json(tools):
    return (as_json(tools).encode() + b"\n").ljust(limits.MAX_FILE_BYTES).decode()


def as_yaml(tools):
    return yaml.dump(json.loads(json.dumps(tools)), Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False)


CATALOGS = {
    "real": (real, as_json),
    "long": (lambda: with_long_texts(real()), as_longest_json),
    "dense": (lambda: with_long_texts(dense(TOOLS)), as_longest_json),
    "wide": (lambda: dense(limits.MAX_PARAMETERS // limits.MAX_PARAMETERS_OF_A_TOOL), as_json),
    "yaml": (lambda: real(TOOLS_AS_YAML), as_yaml),
    "python": (lambda: real(TOOLS_AS_YAML), repr),
    # What the limits of an earlier version let into a database.
    "earlier": (lambda: with_long_texts(real(), 47 * 1024**2), as_json),
}


def write_versions(name, old, new):
    """Writes the catalog, and a version with every hundredth tool changed. Returns a line about its size."""
    make, notation = CATALOGS[name]
    tools = make()
    old.write_text(notation(tools), "utf-8")
    size = size_of(toolset(*tools))
    for raw in tools[::100]:
        raw["description"] = "Changed. " + Tool(raw).description
    new.write_text(notation(tools), "utf-8")
    return (
        f"{len(tools):,} tools, {size.values:,} values, {size.parameters:,} parameters, {size.bytes / 1024**2:.1f} MB, "
        f"in a file of {old.stat().st_size / 1024**2:.1f} MB"
    )
