"""The name lacks an action or an object.

A model skims names before it reads descriptions, and some clients show it nothing else until it searches. A verb and
an object say what the tool does at a glance. A prefix is fine (`shop_cancel_order`), and so is the object first
(`order_cancel`).

## Bad

```yaml
name: parcel_helper
description: Find a parcel by its tracking code.
```

```yaml
name: search
description: Ищет товары по названию.
```

## Good

```yaml
name: find_parcel
description: Find a parcel by its tracking code.
```

```yaml
name: products_search
description: Ищет товары по названию.
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Hint, Span
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.siblings.purpose import purpose_of
from editor.core.text.lexicon import words
from editor.core.text.stems import name_words, stem
from editor.core.text.verbs import action_of, base_form, verb_behind_noun
from editor.core.tool import Tool

_NO_ACTION = Message(
    "`{name}` names no action, so a model skimming the list cannot tell what it does. Add a verb, as in `cancel_order`."
)
_NO_OBJECT = Message(
    "`{name}` does not say what it acts on, so a model may take it for another server's tool. "
    "Add the object, as in `cancel_order`."
)
_MAX_NAME_LENGTH = 128


_ARTICLES = ("a", "an", "the", "one", "all")
# The endings of English verbs, and of Russian ones in Latin letters.
_VERB_ENDINGS = ("ify", "ize", "ise", "ovat", "irovat", "chit", "avit", "zdat", "naiti", "nayti")
# A word of this length that starts with a common verb is taken for the verb and its object: `getorder`.
_MIN_COMPOUND_LENGTH = 8
_COMMON_VERBS = ("get", "list", "search", "create", "update", "delete")


@tool_rule("info", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    name = name_words(tool.name)
    if not name or not tool.name.isascii() or len(tool.name) > _MAX_NAME_LENGTH:
        return
    whole = (Span("/name", 0, len(tool.name)),)
    purpose = purpose_of(tool)
    if not purpose.named and not _holds_unlisted_verb(tool, name):
        yield Hint("/name", _NO_ACTION.format(name=tool.name), whole)
    elif purpose.named and all(word == purpose.verb or word.isdigit() or word in words("no_object") for word in name):
        yield Hint("/name", _NO_OBJECT.format(name=tool.name), whole)


def _holds_unlisted_verb(tool: Tool, name: tuple[str, ...]) -> bool:
    """A verb that the lexicon lacks, one run together with its object, or a Russian one in Latin letters."""
    first, second, *_ = [*tool.prose.words, "", ""]
    if second in _ARTICLES and stem(first) in map(stem, name):
        return True
    opening_verb = base_form(first)
    if opening_verb is not None and opening_verb == base_form(name[0]):
        return True
    return any(map(_looks_like_a_verb, name))


def _looks_like_a_verb(word: str) -> bool:
    return (
        word in words("predicate")
        or word.endswith(_VERB_ENDINGS)
        or (word.startswith(_COMMON_VERBS) and len(word) >= _MIN_COMPOUND_LENGTH)
        or (word.startswith(("un", "re", "de")) and action_of(word[2:]) is not None)
        or verb_behind_noun(word) is not None
    )
