"""A parameter has no description.

A name such as `ref` or `filter` leaves the model to guess what to send and where to get it. An entry in the
description's `Args:` section counts, and so does a field that its parent's description names. Where every such
parameter is plain from its name, its list of values or the tool's description, the hint is only info. An optional
dummy such as `random_string` needs no description, and a framework's `ctx` should leave the schema.

The fix copies the text that other tools give the same parameter, if that text speaks of nothing but the parameter and
this tool's subject. "Describe them on one page" takes one text for each parameter and gives it to every tool that you
leave ticked.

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

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from editor.core.caching import memoized
from editor.core.hints.catalog_indexes import inverted_index
from editor.core.hints.docstring_edits import FRAMEWORK_ARGUMENTS
from editor.core.hints.findings import Fix, Hint
from editor.core.hints.parameter_text import passage_for
from editor.core.i18n import Message
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import Json, object_or_empty, text_or_empty
from editor.core.lint.registry import catalog_rule
from editor.core.schema.nesting import is_whole_schema
from editor.core.schema.parameters import Parameter
from editor.core.text.claims import says_only_a_default
from editor.core.text.lexicon import words
from editor.core.text.prose import prose_of
from editor.core.text.quoting import listed, shortened
from editor.core.text.results import is_return_sentence
from editor.core.text.stems import name_words, stem
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_UNDESCRIBED = Message(
    "No description for {names}, so the model must guess what to send. "
    "Give the meaning, and where the value comes from."
)
_LEAKED = Message(
    "`{name}` looks like the framework's own argument, which the model cannot supply. Take it out of the schema."
)
_COPY = Message("Copy from {tools}: {names}")
# One word, such as `id` or `query`, means something else in each tool, unless it is one of these.
_ALIKE_EVERYWHERE = frozenset({"limit", "offset", "page", "cursor"})
# What follows a name in an entry that shares its line with other text: ` (int): `.
_AFTER_ENTRY_NAME = re.compile(r"`?(?: \([^)\n]{0,60}\))?: +\w")


class _Source(NamedTuple):
    """A parameter's description, and the name of the tool that has it."""

    text: str
    tool: str
    is_shared: bool = False
    """Several tools have this text."""


@catalog_rule("warning")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    undescribed = []
    for place in _undescribed_places(tool):
        parameter = tool.properties[place]
        if parameter.path in FRAMEWORK_ARGUMENTS and parameter.type != "boolean":
            yield Hint(parameter.pointer, _LEAKED.format(name=parameter.name), rows=(parameter.pointer,))
        else:
            undescribed.append(parameter)
    if undescribed:
        names = dict.fromkeys(shortened(parameter.path) for parameter in undescribed)
        rows = tuple(parameter.pointer for parameter in undescribed)
        message, fixes = _UNDESCRIBED.format(names=listed(names)), _copy_fix(tool, undescribed, toolset)
        is_info = all(_is_plain(tool, parameter) for parameter in undescribed)
        yield Hint(rows[0], message, fixes=fixes, rows=rows, severity="info" if is_info else None)


@memoized
def _undescribed_places(tool: Tool) -> list[int]:
    """Places in `tool.properties`. Keeping one parameter would keep all of the tool's others in memory too."""
    return [place for place, parameter in enumerate(tool.properties) if not _is_explained(tool, parameter)]


def _is_plain(tool: Tool, parameter: Parameter) -> bool:
    """Whether a model can tell what to send without a description."""
    if parameter.name in _ALIKE_EVERYWHERE or "enum" in parameter.keywords or "format" in parameter.keywords:
        return True
    if len(tool.properties) == 1 and _is_plain_alone(tool, parameter):
        return True
    if parameter.type not in ("string", "integer", "number"):
        return False
    own = name_words(parameter.name)
    is_operand = len(parameter.name) == 1 and parameter.type != "string"
    # A model can leave out a parameter with a default, or take the default as an example.
    has_example = not parameter.required and parameter.keywords.get("default") not in (None, "")
    if is_operand or has_example or "_".join(own[-2:]) in words("limit_name"):
        return True
    return bool(own) and _words_about_the_call(tool).issuperset(own)


@memoized
def _words_about_the_call(tool: Tool) -> frozenset[str]:
    """A later line such as "Returns the title" names a field of the result, and says nothing of what to send."""
    prose = tool.prose
    kept = (each for each in prose.sentences if each == prose.opening or not is_return_sentence(prose, each.start))
    return frozenset(word for sentence in kept for word in prose.words_in(*sentence))


def _is_plain_alone(tool: Tool, parameter: Parameter) -> bool:
    """A tool's only parameter is plain if it names the tool's subject, or the first sentence speaks of it."""
    if (parameter.item or parameter).type not in ("string", "integer", "number") or not parameter.required:
        return False
    opening = set(map(stem, tool.prose.words_in(*tool.prose.opening)))
    return parameter.name in words("plain_alone") or opening.issuperset(map(stem, name_words(parameter.name)))


def _copy_fix(tool: Tool, parameters: list[Parameter], toolset: Toolset) -> tuple[Fix, ...]:
    """Copies the text that most other tools give a parameter of the same name and schema."""
    sources = {}
    for parameter in parameters:
        key = _matching_key(parameter.name, parameter.node) if parameter.path == parameter.name else ""
        if key and (source := _usual_description(key, toolset)) and _fits(source.text, tool, parameter, toolset):
            sources[parameter] = source
    if not sources:
        return ()
    tools = ", ".join(dict.fromkeys(source.tool for source in sources.values()))
    names = ", ".join(parameter.name for parameter in sources)
    edits = tuple(
        SetValue(parameter.pointer_of("description"), source.text, after="type")
        for parameter, source in sources.items()
    )
    label = _COPY.format(tools=shortened(tools, 40), names=shortened(names, 48))
    return (Fix(label, edits, is_guess=not all(source.is_shared for source in sources.values())),)


def _fits(text: str, tool: Tool, parameter: Parameter, toolset: Toolset) -> bool:
    """Whether another tool's text holds here too. Any word of its own may be about what only that tool does."""
    subject = (*name_words(parameter.name), *name_words(tool.name), *tool.prose.words_in(*tool.prose.opening))
    known = set(map(stem, subject))
    prose = prose_of(text)
    # The name of a third tool says where the value comes from.
    for match in prose.identifiers:
        if match[0] == tool.name:
            return False
        if match[0] in toolset.names:
            known.update(map(stem, prose.words_in(*match.span())))
    return all(word in words("function") or word in words("neutral") or stem(word) in known for word in prose.words)


def _matching_key(name: str, node: Json) -> str:
    """Parameters with equal keys mean the same thing. The key is empty for one that cannot be matched."""
    if not isinstance(node, dict) or "$ref" in node:
        return ""
    if len(name_words(name)) < 2 and name not in _ALIKE_EVERYWHERE:
        return ""
    return compact([name, {key: node[key] for key in sorted(node) if key not in ("description", "title")}])


@memoized
def _sources_in(tool: Tool) -> dict[str, _Source]:
    """The finished descriptions of the tool's top-level parameters, by matching key."""
    sources = {}
    for name, node in object_or_empty(tool.schema.get("properties")).items():
        text = text_or_empty(object_or_empty(node).get("description"))
        if text.strip() and "⟨" not in text:
            sources[_matching_key(name, node)] = _Source(text, tool.name)
    return sources


_sources_by_key = inverted_index(lambda tool: _sources_in(tool).items())


@memoized
def _usual_description_cache(toolset: Toolset) -> dict[str, _Source | None]:
    return {}


def _usual_description(key: str, toolset: Toolset) -> _Source | None:
    """The text that more than half of the matching parameters have."""
    cache = _usual_description_cache(toolset)
    if key not in cache:
        sources = _sources_by_key(toolset).get(key, [])
        counts = Counter(source.text for source in sources)
        usual = min((source for source in sources if 2 * counts[source.text] > len(sources)), default=None)
        cache[key] = usual._replace(is_shared=counts[usual.text] > 1) if usual else None
    return cache[key]


def _is_explained(tool: Tool, parameter: Parameter) -> bool:
    passage = passage_for(tool, parameter)
    if passage and not says_only_a_default(passage.prose):
        return True
    if "const" in parameter.keywords or not isinstance(parameter.node, dict):
        return True
    if parameter.children and all(child.description.strip() for child in parameter.children):
        return True
    if any(child.kind == "option" and child.description.strip() and not child.children for child in parameter.children):
        return True  # It is one value that can be written in several ways, such as 7 or "7".
    if parameter.name in words("dummy_name") and not parameter.required and len(tool.properties) == 1:
        return True
    if parameter.name == "url" and len(tool.properties) == 1 and "url" in tool.prose.words:
        return True
    if _has_inline_entry(tool.description, parameter.name):
        return True
    if parameter.name == "properties" and is_whole_schema(tool.at(f"{parameter.holder}/properties")):
        return True  # It is a keyword, and schema-invalid says so.
    ancestor = parameter.parent
    while ancestor and ancestor.kind != "root":
        if parameter.name in ancestor.description:
            return True
        ancestor = ancestor.parent
    return False


def _has_inline_entry(description: str, name: str) -> bool:
    """Whether an entry for the name follows `Args:` on the heading's own line."""
    _, heading, after = description.partition(f"Args: {name}")
    return bool(heading and _AFTER_ENTRY_NAME.match(after))
