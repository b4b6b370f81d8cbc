"""A default is in the schema but not in the prose, or an optional limit has none anywhere.

Several clients drop the `default` keyword, so the model learns a default only from the description. Without it, the
model sends a value needlessly, or takes a first page for the whole list.

## Bad

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, default: 20, description: How many parcels to return.}
```

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, description: Сколько посылок вернуть.}
```

## Good

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, default: 20, description: "How many parcels to return. Default: 20."}
```

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, description: "Сколько посылок вернуть, по умолчанию все."}
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Fix, Hint
from editor.core.hints.parameter_text import Passage, described_parameters
from editor.core.hints.text_edits import append_sentence
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.claims import mentions_default
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.quoting import shortened
from editor.core.text.secrets import is_secret_name, looks_secret
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool

_MAX_VALUE_LENGTH = 80
# A shorter value is not tested for looking like a credential.
_MIN_SECRET_LENGTH = 21

_ONLY_IN_SCHEMA = Message(
    "`{name}` defaults to `{value}` only in the schema, and several clients drop that keyword. "
    "Say it in the description."
)
_NOWHERE = Message(
    "Nothing says how many come back without `{name}`, so the model may take one page for everything. "
    "State the default."
)
_STATE = Message("Add “{line}”")
_LINE = Message("Default: {value}.")


@tool_rule("info", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    for parameter, passage in described_parameters(tool):
        if parameter.required or mentions_default(passage.prose):
            continue
        if parameter.keywords.get("default") not in (None, "", [], {}):
            if not _is_stated_elsewhere(tool, parameter, passage):
                yield from _only_in_schema(parameter, passage)
        elif _is_a_limit(parameter) and not _is_stated_elsewhere(tool, parameter, passage):
            yield Hint(parameter.pointer, _NOWHERE.format(name=shortened(parameter.path)))


def _only_in_schema(parameter: Parameter, passage: Passage) -> Iterator[Hint]:
    value = inline(parameter.keywords["default"])
    is_secret = is_secret_name(parameter.name) or (len(value) >= _MIN_SECRET_LENGTH and looks_secret(value))
    if is_secret or len(value) > _MAX_VALUE_LENGTH:
        return
    line = _LINE.format(value=value).text(passage.prose.language)
    fixes: tuple[Fix, ...] = ()
    # Text that a `$ref` leads to is shared with parameters that have other defaults.
    if passage.pointer != DESCRIPTION and passage.pointer.startswith(parameter.pointer):
        edit = append_sentence(passage.pointer, passage.prose.text, line)
        fixes = (Fix(_STATE.format(line=line), (edit,), safe=True),)
    yield Hint(parameter.pointer, _ONLY_IN_SCHEMA.format(name=shortened(parameter.path), value=value), fixes=fixes)


def _is_a_limit(parameter: Parameter) -> bool:
    numeric = parameter.type in ("integer", "number")
    return numeric and "_".join(name_words(parameter.name)) in words("limit_name")


def _is_stated_elsewhere(tool: Tool, parameter: Parameter, passage: Passage) -> bool:
    """Whether the parameter's text gives the default in other words, or the tool's description gives it."""
    if phrases("when_omitted").first_in(passage.prose):
        return True
    prose, value = tool.prose, str(parameter.keywords.get("default")).lower()
    if not mentions_default(prose) and "falls back" not in prose.lower:
        return False
    sentences = (prose.lower[start:end] for start, end in prose.sentences)
    about_defaults = (text for text in sentences if any(cue in text for cue in ("default", "умолчан", "falls back")))
    return any(parameter.name.lower() in text or value in text or _is_a_limit(parameter) for text in about_defaults)
