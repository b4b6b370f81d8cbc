"""One parameter name has different units, or counts from a different number, in different tools.

A model carries a value from one tool to the next. If `timeout` is in seconds here and in milliseconds there, or `line`
starts at 0 here and at 1 there, the call succeeds and does the wrong thing.

The hint goes to the tools that differ from most of the others. It has no fix, since the server's code must change too:
use one convention, or put the unit in the name.

## Bad

```yaml
- name: ring_bell
  inputSchema: {type: object, properties: {delay: {type: integer, description: The wait in seconds.}}}
- name: open_gate
  inputSchema: {type: object, properties: {delay: {type: integer, description: The wait in milliseconds.}}}
```

```yaml
- name: list_parcels
  inputSchema: {type: object, properties: {page: {type: integer, description: Номер страницы начиная с 0.}}}
- name: list_couriers
  inputSchema: {type: object, properties: {page: {type: integer, description: Номер страницы начиная с 1.}}}
```

## Good

```yaml
- name: ring_bell
  inputSchema: {type: object, properties: {delay_seconds: {type: integer, description: The wait in seconds.}}}
- name: open_gate
  inputSchema: {type: object, properties: {delay_ms: {type: integer, description: The wait in milliseconds.}}}
```
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from editor.core.caching import memoized
from editor.core.hints.catalog_indexes import inverted_index
from editor.core.hints.findings import Hint
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import object_or_empty, text_or_empty
from editor.core.lint.registry import catalog_rule
from editor.core.schema.parameters import INPUT
from editor.core.text.conventions import convention_in
from editor.core.text.docstrings import argument_entries
from editor.core.text.lexicon import words
from editor.core.text.quoting import shortened
from editor.core.text.stems import name_words
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_DIFFERS = Message(
    "`{name}` is “{here}” here, but “{there}” in `{other}`, so the model may carry a wrong number from one to the "
    "other. Use one convention, or different names."
)


class _Use(NamedTuple):
    """How one tool measures or counts a parameter."""

    convention: str
    tool: str
    name: str
    wording: str


@catalog_rule("warning", reads_prose=True)
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for key, use in _uses_in(tool).items():
        ranking = _conventions(key, toolset)
        own_count = next(count for count, other in ranking if other.convention == use.convention)
        rival = next(
            (other for count, other in ranking if other.convention != use.convention and count >= own_count), None
        )
        if rival:
            message = _DIFFERS.format(
                name=shortened(use.name), here=use.wording, there=rival.wording, other=shortened(rival.tool)
            )
            yield Hint(pointer.child(f"{INPUT}/properties", use.name), message)


@memoized
def _uses_in(tool: Tool) -> dict[str, _Use]:
    """The tool's top-level numbers that state a convention, by their name and what they measure."""
    uses = {}
    # This reads the raw schema, since it runs on every tool of the catalog.
    for name, node in object_or_empty(tool.schema.get("properties")).items():
        if not isinstance(node, dict) or (node.get("type") not in ("integer", "number") and not _is_union(node)):
            continue
        text = text_or_empty(node.get("description"))
        if not text and (entry := argument_entries(tool.description).get(name)):
            text = tool.description[entry.start : entry.end]
        if (found := convention_in(text)) and name.lower() not in words("any_quantity"):
            key = " ".join((found.measure, *(name_words(name) or (name,))))
            uses[key] = _Use(found.name, tool.name, name, shortened(found.wording, 40))
    return uses


def _is_union(node: dict[str, object]) -> bool:
    return "anyOf" in node or isinstance(node.get("type"), list)


_uses_by_key = inverted_index(lambda tool: _uses_in(tool).items())


@memoized
def _conventions_cache(toolset: Toolset) -> dict[str, list[tuple[int, _Use]]]:
    return {}


def _conventions(key: str, toolset: Toolset) -> list[tuple[int, _Use]]:
    """For each convention, how many tools have it and one of those. The commonest is first."""
    cache = _conventions_cache(toolset)
    if key not in cache:
        uses = _uses_by_key(toolset).get(key, [])
        counts = Counter(use.convention for use in uses)
        examples = [min(use for use in uses if use.convention == convention) for convention in counts]
        cache[key] = sorted(((counts[use.convention], use) for use in examples), reverse=True)
    return cache[key]
