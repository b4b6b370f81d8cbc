"""The name lacks an action or an object.

A model skims names before it reads descriptions, and some clients show it nothing else until it searches. A verb and
an object say what the tool does at a glance. A prefix is fine (`shop_cancel_order`), and so is the object first
(`order_cancel`). Names that a model already knows are left alone: a program's own commands (`git_blame`), a
protocol's methods (`eth_chainId`), functions of mathematics (`median`) and whole actions (`ping`).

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

import re
from collections.abc import Iterator
from itertools import pairwise

from editor.core.hints.findings import Hint, Span
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.siblings.purpose import purpose_of
from editor.core.text.lexicon import words
from editor.core.text.stems import name_words, stem
from editor.core.text.verbs import READING, action_of, base_form, verb_behind_noun
from editor.core.tool import Tool

_NO_ACTION = Message(
    "`{name}` names no action, so a model skimming the list cannot tell what it does. Add a verb, as in `cancel_order`."
)
_NO_OBJECT = Message(
    "`{name}` does not say what it acts on, so a model may take it for another server's tool. "
    "Add the object, as in `cancel_order`."
)
_MAX_NAME_LENGTH = 128

# After a text's first word, these show that word to be a verb.
_DETERMINERS = ("a", "an", "the", "one", "two", "all", "any", "each", "every", "your", "this", "multiple")
# A protocol's method, or a conversion: `eth_chainId`, `csv2json`.
_KNOWN_FORM = re.compile(r"\A[a-z]{2,8}_[a-z]+[A-Z][A-Za-z]*\Z|[a-z]{2}2[a-z]{2}")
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
    if not purpose.named:
        if not _holds_unlisted_verb(tool, name) and not _is_established(tool, name):
            yield Hint("/name", _NO_ACTION.format(name=tool.name), whole)
    elif _lacks_object(tool, name) and not _is_established(tool, name):
        yield Hint("/name", _NO_OBJECT.format(name=tool.name), whole)


def _lacks_object(tool: Tool, name: tuple[str, ...]) -> bool:
    purpose = purpose_of(tool)
    others = [word for word in name if word != purpose.verb and not word.isdigit()]
    if not all(word in words("no_object") for word in others):
        return False
    # `list_functions` does list functions, and `encrypt_data` takes any data.
    return not others or not (purpose.action == "list" or action_of(purpose.verb) == "other")


def _is_established(tool: Tool, name: tuple[str, ...]) -> bool:
    """Whether the name is a command, a method or a term that tells a model what the tool does."""
    prefix = tool.name.replace("-", "_").partition("_")[0]
    if prefix in words("program_name") or name[-1] in words("whole_action") or _KNOWN_FORM.search(tool.name):
        return True
    if len(name) > 1 and name[-1] in words("outcome_noun") and name[0] not in words("vague_verb"):
        return not purpose_of(tool).named
    opening = tool.prose.words_in(*tool.prose.opening)
    if len(name) == 1 and words("calculation").any_in(opening):
        return True
    purpose = purpose_of(tool)
    if not purpose.named and purpose.action == "analyze" and name[-1] in opening:
        return True  # A function is named after what it computes.
    command = " ".join(name)
    return any(form in tool.prose.lower for form in (f"`{command}", f"{command} command", f"команду {command}"))


def _holds_unlisted_verb(tool: Tool, name: tuple[str, ...]) -> bool:
    """A verb that the lexicon lacks, one run together with its object, or a Russian one in Latin letters."""
    first, second, *_ = [*tool.prose.words, "", ""]
    # "Braid the rope" and "Braids rope" both show that `braid` is a verb.
    is_verb = second in _DETERMINERS or (first.endswith("s") and first not in name)
    if is_verb and stem(first) in map(stem, name):
        return True
    if first == name[0] and len(name) > 1 and second not in name:
        return True  # "Braid loose rope" for `braid_rope`, but not "Rope length" for `rope_length`.
    for word, following in pairwise(name):
        if word in words("verb_before_object") and following not in words("no_object"):
            return True
    opening_verb = base_form(first)
    if opening_verb is not None and opening_verb == base_form(name[0]):
        return True
    opening = tool.prose.first_sentence.lower()
    if any(action_of(word) and (f" and {word} " in opening or f" or {word} " in opening) for word in name):
        return True
    return any(map(_looks_like_a_verb, name))


def _looks_like_a_verb(word: str) -> bool:
    action = action_of(word)
    return (
        word in words("predicate")
        or word in words("name_verb")
        or action in READING
        or (action is not None and word not in words("noun_like_verb"))
        or word.endswith(_VERB_ENDINGS)
        or (word.startswith(_COMMON_VERBS) and len(word) >= _MIN_COMPOUND_LENGTH)
        or (word.startswith(("un", "re", "de")) and (action_of(word[2:]) is not None or word[2:] in words("name_verb")))
        or verb_behind_noun(word) is not None
    )
