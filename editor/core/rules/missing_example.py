"""Nested or query-language input has no example.

A schema gives the parts, but a model copies shapes. Without one example it guesses at the dialect of a query, or at
how the levels of a structure fit together.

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
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.examples import CUE
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose, prose_of
from editor.core.text.quoting import listed
from editor.core.text.stems import name_words
from editor.core.tool import Tool

_SHOWS_CODE = re.compile(
    r"""```|\{\s*["']?\w+["']?\s*:|[`'"][^`'"\n]{0,80}(?:\w[:=]\S| [=<>~]|\*)[^`'"\n]{0,80}[`'"]"""
)

_NESTED = Message(
    "{names}: nested input with no example, so the model must guess how the levels fit. Show one complete value."
)
_LANGUAGE = Message(
    "{names}: a query language with no example, so the model must guess the dialect. Show one working query."
)


@tool_rule("info", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    needy = [p for p in tool.arguments.values() if (_is_nested(p) or _is_a_query(p)) and not _shown_within(p)]
    if needy and "examples" not in tool.schema and not _shows_example(tool.prose):
        message = _NESTED if _is_nested(needy[0]) else _LANGUAGE
        needy = [parameter for parameter in needy if _is_nested(parameter) == _is_nested(needy[0])]
        yield Hint(needy[0].pointer, message.format(names=listed(parameter.name for parameter in needy)))


def _is_nested(parameter: Parameter) -> bool:
    """A flat object whose fields are all declared shows its own shape."""
    if parameter.type == "array":
        return parameter.item is not None and parameter.item.type == "object"
    return parameter.type == "object" and (
        not parameter.children or any(child.type == "object" or _is_nested(child) for child in parameter.children)
    )


def _is_a_query(parameter: Parameter) -> bool:
    if parameter.type != "string" or "enum" in parameter.keywords:
        return False
    if words("query_language").any_in(name := list(name_words(parameter.name))):
        return True
    prose = prose_of(parameter.description)
    named = not {"query", "filter", "q", "expression", "expr", "where", "selector", "schedule", "search"}.isdisjoint(
        name
    )
    return named and bool(words("query_language").any_in(prose.words) or phrases("query_syntax").first_in(prose))


def _shown_within(parameter: Parameter) -> bool:
    if not parameter.keywords.keys().isdisjoint(("examples", "example")) or parameter.keywords.get("default"):
        return True
    return _shows_example(prose_of(parameter.description)) or any(map(_shown_within, parameter.children))


def _shows_example(prose: Prose) -> bool:
    return bool(CUE.search(prose.lower) or _SHOWS_CODE.search(prose.text)) or "such as" in prose.lower
