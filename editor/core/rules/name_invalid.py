"""The name breaks MCP's rule for names.

A name should be 1 to 128 characters long, and hold only Latin letters, digits, `_`, `-` and `.`. Providers refuse
other names, and clients rewrite them, so the model sees a name that your descriptions never mention.

MCP only recommends the rule, so a name that breaks it does not block the MCP export. A tool with no name does.

## Bad

```yaml
name: Cancel order
```

## Good

```yaml
name: cancel_order
```
"""

import re
from collections import Counter
from collections.abc import Iterator

from editor.core.caching import memoized
from editor.core.hints.findings import RENAME, Fix, Hint, Span
from editor.core.i18n import Message
from editor.core.jsondoc.edits import SetValue
from editor.core.lint.registry import catalog_rule
from editor.core.text.quoting import listed
from editor.core.tool import Tool
from editor.core.toolset import Toolset

_MAX_CHARACTERS = 128
_FORBIDDEN = re.compile(r"[^A-Za-z0-9_.-]+")

_MISSING = Message("The tool has no name, so no model can call it. Write a verb and an object, such as `cancel_order`.")
_CHARACTERS = Message(
    "The name holds {characters}, so providers will refuse it or clients rewrite it. "
    "Use only Latin letters, digits, `_` and `-`."
)
_TOO_LONG = Message(
    "The name has {length} characters, so clients will cut it or leave the tool out. Keep it within {most}."
)


@catalog_rule("error")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    name = tool.name
    if not name:
        yield Hint("/name", _MISSING)
    elif runs := list(_FORBIDDEN.finditer(name)):
        characters = dict.fromkeys("".join(run[0] for run in runs))
        message = _CHARACTERS.format(characters=listed(map(_visible, characters), most=5))
        yield Hint("/name", message, tuple(Span("/name", *run.span()) for run in runs), _rename_fix(name, toolset))
    elif len(name) > _MAX_CHARACTERS:
        span = Span("/name", _MAX_CHARACTERS, len(name))
        yield Hint("/name", _TOO_LONG.format(length=len(name), most=_MAX_CHARACTERS), (span,))


def _visible(character: str) -> str:
    if character == " ":
        return "␣"
    return character if character.isprintable() else f"U+{ord(character):04X}"


def _rename_fix(name: str, toolset: Toolset) -> tuple[Fix, ...]:
    """Offered only where separators are at fault: letters of another script need a person's translation."""
    plain = _plain(name)
    if not plain or any(character.isalnum() and not character.isascii() for character in name):
        return ()
    if plain in toolset.names or _plain_names(toolset)[plain] > 1:
        return ()
    return (Fix(RENAME.format(name=plain), (SetValue("/name", plain),)),)


def _plain(name: str) -> str:
    return _FORBIDDEN.sub("_", name).strip("_")


@memoized
def _plain_names(toolset: Toolset) -> Counter[str]:
    """How many tools would get each name, so that renaming them all makes no duplicate."""
    return Counter(map(_plain, toolset.names.elements()))
