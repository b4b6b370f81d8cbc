"""Nested or query-language input has no example.

A schema gives the parts, but a model copies shapes. Without one example it guesses at the dialect of a query, or at
how the levels of a structure fit together. Shapes that need no example are left alone: declared flat fields, maps of
plain values, HTTP headers, SQL whose dialect is named, and input that the text spells out or takes from another tool.

## Bad

```yaml
name: search_tickets
inputSchema:
  type: object
  properties:
    query: {type: string, description: A query in JQL syntax.}
```

```yaml
name: search_tickets
inputSchema:
  type: object
  properties:
    filter: {type: object, description: Условия отбора.}
```

## Good

```yaml
name: search_tickets
inputSchema:
  type: object
  properties:
    query: {type: string, description: "A query in JQL syntax, e.g. `assignee = currentUser()`."}
```

```yaml
name: search_tickets
inputSchema:
  type: object
  properties:
    filter: {type: object, description: 'Условия отбора, например {"city": "Тверь"}.'}
```
"""

import re
from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.i18n import Message
from editor.core.jsondoc.values import object_or_empty
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.examples import EXAMPLE_CUE
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose, prose_of
from editor.core.text.quoting import listed
from editor.core.text.stems import name_words
from editor.core.tool import Tool

# A code block, the start of an object, or a quoted expression: `{"city":`, `"status:open"`.
_SHOWS_CODE = re.compile(
    r"""```|\{\s*["']?\w+["']?\s*:|[`'"][^`'"\n]{0,80}(?:\w[:=]\S| [=<>~]|\*)[^`'"\n]{0,80}[`'"]"""
)
# The value is written as for another tool: `as in create_bill`.
_AS_IN_ANOTHER_TOOL = re.compile(r"(?:\bas (?:in|for)|same as|как [ву]|как для) `?[a-z]++_[a-z]")

_SQL_STATEMENT = re.compile(r"\b(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER)\b")
_QUERY_NAMES = frozenset({"query", "filter", "q", "expression", "expr", "where", "selector", "schedule", "search"})

_NESTED = Message(
    "{names}: nested input with no example, so the model must guess how the levels fit. Show one complete value."
)
_LANGUAGE = Message(
    "{names}: a query language with no example, so the model must guess the dialect. Show one working query."
)


@tool_rule("info", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    lacking = [
        parameter
        for parameter in tool.arguments.values()
        if (_is_nested(parameter) or _is_a_query(tool, parameter)) and not _has_example(parameter)
    ]
    if not lacking or "examples" in tool.schema or _shows_example(tool.prose):
        return
    # A tool gets one hint, about the first such parameter and the others of its kind.
    is_nested = _is_nested(lacking[0])
    names = [parameter.name for parameter in lacking if _is_nested(parameter) == is_nested]
    message = _NESTED if is_nested else _LANGUAGE
    yield Hint(lacking[0].pointer, message.format(names=listed(names)))


def _is_nested(parameter: Parameter) -> bool:
    """Whether it is an object, or a list of them, whose shape the schema does not show at a glance."""
    if parameter.type not in ("array", "object") or _is_familiar(parameter):
        return False
    shape = parameter.item if parameter.type == "array" else parameter
    if shape is None or shape.type != "object":
        return False
    if shape.children:
        return any(_holds_objects(child) and not _is_familiar(child) for child in shape.children)
    if shape.keywords.get("properties"):
        return False  # It shares a definition with another parameter, which is judged instead.
    if shape.keywords.get("additionalProperties") is False:
        return False  # It takes nothing.
    if phrases("shape_is_given").first_in(prose_of(parameter.description)):
        return False
    return object_or_empty(shape.keywords.get("additionalProperties")).get("type") in (None, "object", "array")


def _holds_objects(parameter: Parameter) -> bool:
    return parameter.type == "object" or (parameter.item is not None and parameter.item.type == "object")


def _is_familiar(parameter: Parameter) -> bool:
    return any(word in words("familiar_object") for word in name_words(parameter.name)[-1:])


def _is_a_query(tool: Tool, parameter: Parameter) -> bool:
    if parameter.type != "string" or "enum" in parameter.keywords:
        return False
    name = list(name_words(parameter.name))
    if _QUERY_NAMES.isdisjoint(name) and not words("query_language").any_in(name):
        return False
    prose = prose_of(parameter.description)
    own_words = name + prose.words
    if "regex" in own_words:
        return False
    if "sql" in own_words:
        names_a_statement = _SQL_STATEMENT.search(prose.text)
        return not names_a_statement and not words("sql_dialect").any_in(own_words + tool.prose.words)
    return bool(words("query_language").any_in(own_words) or phrases("query_syntax").first_in(prose))


def _has_example(parameter: Parameter) -> bool:
    if not parameter.keywords.keys().isdisjoint(("examples", "example")) or parameter.keywords.get("default"):
        return True
    return _shows_example(prose_of(parameter.description)) or any(map(_has_example, parameter.children))


def _shows_example(prose: Prose) -> bool:
    if "such as" in prose.lower or ("_" in prose.text and _AS_IN_ANOTHER_TOOL.search(prose.lower)):
        return True
    return bool(EXAMPLE_CUE.search(prose.lower) or _SHOWS_CODE.search(prose.text))
