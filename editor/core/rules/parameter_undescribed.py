"""A parameter has no description.

A name such as `ref` or `filter` leaves the model to guess what to send and where to get it. An entry in the
description's `Args:` section counts, and so does a field that its parent's description names.

## Bad

```yaml
name: get_parcel
inputSchema:
  type: object
  properties:
    code: {type: string}
```

## Good

```yaml
name: get_parcel
inputSchema:
  type: object
  properties:
    code: {type: string, description: The tracking code on the receipt.}
```
"""

from collections import Counter
from collections.abc import Iterator

from editor.core.caching import memoized
from editor.core.hints.catalog_indexes import inverted_index
from editor.core.hints.findings import Fix, Hint
from editor.core.hints.parameter_text import passage_for
from editor.core.i18n import Message
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import Json, object_or_empty, text_or_empty
from editor.core.lint.registry import catalog_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.quoting import listed, shortened
from editor.core.text.stems import name_words
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_UNDESCRIBED = Message(
    "No description for {names}, so the model must guess what to send. "
    "Give the meaning, and where the value comes from."
)
_COPY = Message("Copy from {tools}: {names}")
# One word, such as `id` or `query`, means something else in each tool, unless it is one of these.
_ALIKE_EVERYWHERE = frozenset({"limit", "offset", "page", "cursor"})


@catalog_rule("warning")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    if bare := _bare(tool):
        names = dict.fromkeys(shortened(parameter.path) for parameter in bare)
        fixes = tuple(_copies(bare, toolset))
        yield Hint(
            bare[0].pointer, _UNDESCRIBED.format(names=listed(names)), (), fixes, rows=tuple(p.pointer for p in bare)
        )


@memoized
def _bare(tool: Tool) -> list[Parameter]:
    return [parameter for parameter in tool.properties if not _is_explained(tool, parameter)]


def _copies(bare: list[Parameter], toolset: Toolset) -> Iterator[Fix]:
    """The text that most other tools give a parameter of the same name and schema."""
    found = {}
    for parameter in bare:
        key = _key(parameter.name, parameter.node) if parameter.path == parameter.name else ""
        if key and (usual := _usual(key, toolset)):
            found[parameter] = usual
    if found:
        tools = shortened(", ".join(dict.fromkeys(source for _, source in found.values())), 40)
        edits = tuple(SetValue(p.pointer_of("description"), text, after="type") for p, (text, _) in found.items())
        yield Fix(_COPY.format(tools=tools, names=shortened(", ".join(p.name for p in found), 48)), edits)


def _key(name: str, node: Json) -> str:
    if not isinstance(node, dict) or "$ref" in node or not (name_words(name)[1:] or name in _ALIKE_EVERYWHERE):
        return ""
    return compact([name, {key: node[key] for key in sorted(node) if key not in ("description", "title")}])


@memoized
def _described(tool: Tool) -> dict[str, str]:
    arguments = object_or_empty(tool.schema.get("properties")).items()
    texts = ((name, node, text_or_empty(object_or_empty(node).get("description"))) for name, node in arguments)
    return {_key(name, node): text for name, node, text in texts if text.strip() and "⟨" not in text}


_descriptions = inverted_index(lambda tool: ((key, (text, tool.name)) for key, text in _described(tool).items()))


@memoized
def _usual_texts(toolset: Toolset) -> dict[str, tuple[str, str] | None]:
    return {}


def _usual(key: str, toolset: Toolset) -> tuple[str, str] | None:
    """The text that more than half of them have, and one of those tools."""
    if key not in (known := _usual_texts(toolset)):
        given = _descriptions(toolset).get(key, [])
        agreed = [text for text, count in Counter(text for text, _ in given).items() if 2 * count > len(given)]
        known[key] = min((pair for pair in given if pair[0] in agreed), default=None)
    return known[key]


def _is_explained(tool: Tool, parameter: Parameter) -> bool:
    if passage_for(tool, parameter) or "const" in parameter.keywords or not isinstance(parameter.node, dict):
        return True
    if parameter.children and all(child.description.strip() for child in parameter.children):
        return True
    above = parameter.parent
    while above and above.kind != "root":
        if parameter.name in above.description:
            return True
        above = above.parent
    return False
