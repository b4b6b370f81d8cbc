- id: toolbrief
  name: Toolbrief
  description: Lint MCP and function-calling tool definitions.
  entry: toolbrief lint
  language: python
  files: (^|[/._-])(tools|mcp)\.(json|jsonc|jsonl|ya?ml)$
  exclude: (^|/)\.?mcp\.json$
