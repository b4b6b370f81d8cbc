"""A tool without arguments serves fixed reference content.

A tool acts; a resource is simply there. A schema, a guide or a table of codes that never changes costs a call and a
place in the tool list. As an MCP resource, the client can attach it without either.

## Bad

```yaml
name: get_style_guide
description: Get the house style guide as Markdown.
```

```yaml
name: get_status_codes
description: Возвращает справочник статусов заказа.
```

## Good

```yaml
name: get_queue_length
description: Count the orders that are waiting right now.
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.hints.text_edits import opening_span
from editor.core.i18n import Message
from editor.core.lint.registry import tool_rule
from editor.core.siblings.purpose import only_reads, purpose_of
from editor.core.text.lexicon import words
from editor.core.text.phrases import phrases
from editor.core.text.stems import name_words
from editor.core.tool import DESCRIPTION, Tool

_FIXED = Message(
    "This tool takes nothing and seems to serve fixed content, so the model spends a call on what could simply be "
    "there. "
    "Offer it as a resource."
)


@tool_rule("info", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    prose = tool.prose
    if tool.parameters or not tool.schema or not prose.words or not only_reads(tool):
        return
    subject = [*name_words(tool.name), *prose.words_in(*prose.opening)]
    reference = words("reference_content").any_in(subject) and not words("changing").any_in(prose.words)
    if purpose_of(tool).action == "list" and not words("fixed_list").any_in(subject):
        reference = False  # A list of guides or schemas grows, though each of them is fixed.
    if reference and phrases("from_a_service").first_in(prose):
        reference = False  # Another service can change its answer at any time.
    if reference or phrases("never_changes").first_in(prose):
        yield Hint(DESCRIPTION, _FIXED, (opening_span(tool),))
