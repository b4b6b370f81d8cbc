"""A chosen client refuses the request, leaves the tool out, or cuts its name or text.

MCP allows more than providers and clients do, and one tool that a provider dislikes fails the whole request. Choose
your clients under Clients on the Hints tab, or with `--client`. A limit that is known only from reports gives a
warning. Keywords that a client merely ignores are listed beside its preview instead.

## Bad

```yaml
clients: [openai]
tools:
  - name: parcels.find
```

```yaml
clients: [vscode]
tools:
  - name: find_parcels
    inputSchema: {type: object, properties: {codes: {type: array}}}
```

## Good

```yaml
clients: [openai, vscode]
tools:
  - name: find_parcels
    inputSchema: {type: object, properties: {codes: {type: array, items: {type: string}}}}
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import Hint
from editor.core.lint.registry import catalog_rule
from editor.core.tool import Tool
from editor.core.toolset import Toolset


@catalog_rule("error")
def check(tool: Tool, toolset: Toolset) -> Iterator[Hint]:
    for name in toolset.targets.clients:
        # Imported here, so that a run with no client does not pay for it.
        from editor.core.clients.breaches import breaches
        from editor.core.clients.table import all_clients

        yield from breaches(tool, toolset, all_clients()[name])
