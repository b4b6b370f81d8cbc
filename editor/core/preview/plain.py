"""The reading view: name, description and the whole input schema as text. No keyword is left out."""

import re
from collections.abc import Iterator

from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.schema.walk import DEFINITIONS
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_INDENT = "  "
_PLAIN_NAME = re.compile(r"[\w$.@\[\]-]+")
_BRANCHES = {"anyOf": "any of", "oneOf": "exactly one of", "allOf": "all of"}


def catalog_text(toolset: Toolset) -> str:
    return "\n\n".join(map(tool_text, toolset.tools))


def tool_text(tool: Tool) -> str:
    heading = [text for text in (tool.name, tool.description) if text]
    schema = tool.raw.get("inputSchema")
    return "\n".join(heading if schema is None else [*heading, "", *_lines("arguments", schema)])


def _lines(label: str, schema: Json, note: str = "") -> Iterator[str]:
    if not isinstance(schema, dict):
        yield f"{label}: {inline(schema)}{note}"
        return
    # Each step takes the keywords that it shows out of `rest`, and what remains is listed as it is.
    rest = dict(schema)
    kind = _take_type(rest)
    description = rest.pop("description") if isinstance(rest.get("description"), str) and rest["description"] else ""
    below = list(_take_children(rest))
    facts = "".join(f", {_name(key)} {inline(value)}" for key, value in rest.items())
    yield f"{label}: {kind}{note}{facts}"
    comments = [f"// {line}" for line in description.split("\n")] if description else []
    for line in comments + below:
        yield _INDENT + line


def _take_type(rest: JsonObject) -> str:
    declared = rest.get("type")
    if _is_word(declared):
        return str(rest.pop("type"))
    if isinstance(declared, list) and len(declared) > 1 and all(map(_is_word, declared)):
        return " | ".join(rest.pop("type"))
    if isinstance(rest.get("$ref"), str) and rest["$ref"].isprintable():
        return f"see {rest.pop('$ref')}"
    for keyword, words in _BRANCHES.items():
        branches = rest.get(keyword)
        if isinstance(branches, list) and branches and all(_is_bare_type(branch) for branch in branches):
            return f"{words} " + " | ".join(branch["type"] for branch in rest.pop(keyword))
    return "(no type)" if rest.keys().isdisjoint(_BRANCHES) else "value"


def _take_children(rest: JsonObject) -> Iterator[str]:
    if isinstance(rest.get("properties"), dict) and rest["properties"]:
        properties = rest.pop("properties")
        required = rest.get("required") if isinstance(rest.get("required"), list) else None
        marked = {name for name in required or () if isinstance(name, str) and name in properties}
        # `required` is still listed if it names anything that is not marked on a property.
        if required and len(marked) == len(required):
            del rest["required"]
        for name, schema in properties.items():
            yield from _lines(_name(name), schema, ", required" if name in marked else "")
    if isinstance(rest.get("items"), dict):
        yield from _lines("each item", rest.pop("items"))
    for keyword, words in _BRANCHES.items():
        if isinstance(rest.get(keyword), list) and rest[keyword]:
            yield f"{words}:"
            for number, branch in enumerate(rest.pop(keyword), 1):
                yield from (_INDENT + line for line in _lines(f"option {number}", branch))
    for keyword in DEFINITIONS:
        if isinstance(rest.get(keyword), dict) and rest[keyword]:
            for name, schema in rest.pop(keyword).items():
                yield from _lines(f"#/{keyword}/{_name(name)}", schema)


def _is_word(value: Json) -> bool:
    return isinstance(value, str) and value.isalpha()


def _is_bare_type(branch: Json) -> bool:
    return isinstance(branch, dict) and len(branch) == 1 and _is_word(branch.get("type"))


def _name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else inline(name)
