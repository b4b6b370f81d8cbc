- id: toolbrief
  name: Toolbrief
  description: Lint MCP and function-calling tool definitions.
  entry: toolbrief lint
  language: python
  # Only names that point to a catalog: `dotnet-tools.json` and a client's `mcp.json` are something else.
  files: (^|[/.]|mcp[_-])tools\.(json|jsonc|jsonl|ya?ml)$|([^/]\.|-(draft|[0-9]+)-)mcp\.json$
  exclude: (^|/)\.github/
