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
_NEEDS_LINES = ("description", "properties", *_BRANCHES, *DEFINITIONS)

_WITH_CHILDREN = frozenset({"properties", "items", *_BRANCHES, *DEFINITIONS})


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
    kind, nested = _take_type(rest), list[str]()
    if not kind:
        kind, nested = _take_alternatives(rest)
    description = rest.pop("description") if isinstance(rest.get("description"), str) and rest["description"] else ""
    below = nested if _WITH_CHILDREN.isdisjoint(rest) else [*nested, *_take_children(rest)]
    yield ", ".join([f"{label}: {kind}{note}", *_facts(rest)])
    comments = [f"// {line}" for line in description.split("\n")] if description else []
    for line in comments + below:
        yield _INDENT + line


def _take_type(rest: JsonObject) -> str:
    """Empty if the schema has no type of its own."""
    declared = rest.get("type")
    if _is_word(declared):
        return str(rest.pop("type"))
    if isinstance(declared, list) and len(declared) > 1 and all(map(_is_word, declared)):
        return _listed(rest.pop("type"), "or")
    if isinstance(rest.get("$ref"), str) and rest["$ref"].isprintable():
        return f"see {rest.pop('$ref')}"
    return ""


def _take_alternatives(rest: JsonObject) -> tuple[str, list[str]]:
    """The words that stand for the type of a schema that has branches instead, and the lines that go under them."""
    keyword = next((key for key in _BRANCHES if isinstance(rest.get(key), list) and rest[key]), None)
    if keyword is None:
        return "(no type)", []
    branches = rest.pop(keyword)
    phrases = [_phrase(branch) for branch in branches]
    if all(phrases):
        words = _listed(phrases, "and" if keyword == "allOf" else "or")
        return (words if keyword == "anyOf" and len(branches) > 1 else f"{_BRANCHES[keyword]} {words}"), []
    # An optional object or list, as pydantic writes it, reads as that one type.
    others = [branch for branch in branches if branch != {"type": "null"}]
    if keyword == "anyOf" and len(branches) == 2 and len(others) == 1 and _is_only_structure(others[0]):
        inner = dict(others[0])
        kind = inner.pop("type")
        lines = list(_take_children(inner))
        return f"{_with_facts(kind, inner)} or null", lines
    return f"{_BRANCHES[keyword]} these", list(_options(branches))


def _phrase(schema: Json) -> str:
    """A schema in a few words, such as `array (minItems 1) of string`. Empty if it needs lines of its own."""
    if not isinstance(schema, dict) or not schema.keys().isdisjoint(_NEEDS_LINES):
        return ""
    rest = dict(schema)
    kind = "" if isinstance(rest.get("type"), list) else _take_type(rest)
    if not kind or not isinstance(rest.get("items"), dict):
        return kind and _with_facts(kind, rest)
    item = _phrase(rest.pop("items"))
    return item and f"{_with_facts(kind, rest)} of {item}"


def _is_only_structure(schema: Json) -> bool:
    return isinstance(schema, dict) and schema.get("type") in ("object", "array") and "description" not in schema


def _options(branches: list[Json]) -> Iterator[str]:
    for number, branch in enumerate(branches, 1):
        yield from _lines(f"option {number}", branch)


def _facts(rest: JsonObject) -> list[str]:
    return [f"{_name(key)} {inline(value)}" for key, value in rest.items()]


def _with_facts(kind: str, rest: JsonObject) -> str:
    return f"{kind} ({', '.join(_facts(rest))})" if rest else kind


def _listed(words: list[str], conjunction: str) -> str:
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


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
            yield from (_INDENT + line for line in _options(rest.pop(keyword)))
    for keyword in DEFINITIONS:
        if isinstance(rest.get(keyword), dict) and rest[keyword]:
            for name, schema in rest.pop(keyword).items():
                yield from _lines(f"#/{keyword}/{_name(name)}", schema)


def _is_word(value: Json) -> bool:
    return isinstance(value, str) and value.isalpha()


def _name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else inline(name)
