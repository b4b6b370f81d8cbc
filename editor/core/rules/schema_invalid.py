"""A schema is not valid, or a field has a shape that MCP refuses.

One bad schema can make a client refuse the whole list of tools, or a provider answer 400 to every request.

The input and output schemas are checked against their dialect: JSON Schema 2020-12, unless `$schema` names
another. The input's root must be an object, each `$ref` must point to something inside the same schema, each
`pattern` must be an ECMA-262 regular expression, and each name in `required` must be a property. Remote references
are never fetched. An `x-mcp-header` that breaks MCP's rules makes clients drop the tool.

A schema that is wrapped once too often, or has its parameters outside `properties`, gets one hint and one fix.

## Bad

```yaml
name: get_parcel
inputSchema:
  type: object
  properties:
    tracking_code: {type: str}
  required: [code]
```

## Good

```yaml
name: get_parcel
inputSchema:
  type: object
  properties:
    tracking_code: {type: string}
  required: [tracking_code]
```
"""

from collections.abc import Iterator

from editor.core.hints.findings import WRITE, Fix, Hint
from editor.core.hints.header_faults import header_faults
from editor.core.hints.mcp_refusals import mcp_refusals
from editor.core.hints.undefined_required import undefined_required_fixes
from editor.core.i18n import Message
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import JsonObject, object_or_empty
from editor.core.lint.registry import tool_rule
from editor.core.schema.nesting import is_whole_schema, stray_parameters
from editor.core.schema.parameters import readable_place
from editor.core.schema.validity import pattern_fault, unresolved_references
from editor.core.schema.walk import subschemas
from editor.core.text.quoting import shortened
from editor.core.tool import SCHEMA_FIELDS, Tool

_DANGLING = Message(
    "`{reference}` points to nothing in this schema, and clients fetch nothing else, so the tool will be refused "
    "or the type lost. Put the definition under `$defs`."
)
_UNDEFINED = Message(
    "`{name}` is required, but no such property exists, so the model cannot know what to send. "
    "Define it, or correct the name."
)
_BAD_PATTERN = Message(
    "`{place}` is not an ECMA-262 regular expression ({fault}), so clients may refuse the tool. Correct the pattern."
)
_MAX_UNDEFINED = 20
# With any of these, a schema may have properties that `properties` does not list.
_OPEN_ENDED = frozenset({"$ref", "allOf", "anyOf", "oneOf", "patternProperties", "if"})
_CONDITIONS = ("allOf", "anyOf", "oneOf", "dependentSchemas", "dependencies")


@tool_rule("error")
def check(tool: Tool) -> Iterator[Hint]:
    yield from mcp_refusals(tool)
    yield from header_faults(tool)
    for field in SCHEMA_FIELDS:
        if not isinstance(schema := tool.raw.get(field), dict):
            continue
        nodes = subschemas(schema, f"/{field}")
        for at, reference in unresolved_references(schema, nodes):
            yield Hint(at, _DANGLING.format(reference=shortened(reference, 100)))
        for at, node in nodes:
            if isinstance(node.get("pattern"), str) and (fault := pattern_fault(node["pattern"])):
                yield _pattern_hint(f"{at}/pattern", node["pattern"], fault)
            if isinstance(node.get("required"), list) and _lists_every_property(at, node):
                yield from _undefined_requirements(tool, at, node)


def _pattern_hint(at: str, pattern: str, fault: str) -> Hint:
    fixes: tuple[Fix, ...] = ()
    # Python writes a named group with a P.
    if not pattern_fault(rewritten := pattern.replace("(?P<", "(?<")):
        fixes = (Fix(WRITE.format(value=shortened(rewritten, 40)), (SetValue(at, rewritten),)),)
    return Hint(at, _BAD_PATTERN.format(place=readable_place(at), fault=fault), fixes=fixes)


def _lists_every_property(at: str, node: JsonObject) -> bool:
    """Whether `required` may name only this node's properties. A branch may require what is defined beside it."""
    *_, grandparent, parent = ["", *at.split("/")]
    if grandparent in _CONDITIONS or (parent in ("if", "then", "else", "not") and grandparent != "properties"):
        return False
    if any(node.get(keyword) is not None for keyword in _OPEN_ENDED):
        return False
    if isinstance(node.get("additionalProperties"), dict) or is_whole_schema(node.get("properties")):
        return False
    if isinstance(node.get("properties"), dict):
        return True
    # A root without a type that has its parameters outside `properties` has its own hint.
    has_own_hint = node.get("type") != "object" and bool(stray_parameters(node))
    return at.count("/") == 1 and node.get("properties") is None and not has_own_hint


def _undefined_requirements(tool: Tool, at: str, node: JsonObject) -> Iterator[Hint]:
    properties = object_or_empty(node.get("properties"))
    undefined = [
        (index, name) for index, name in enumerate(node["required"]) if isinstance(name, str) and name not in properties
    ]
    for index, name in undefined[:_MAX_UNDEFINED]:
        fixes = undefined_required_fixes(tool, at, node, index)
        yield Hint(f"{at}/required/{index}", _UNDEFINED.format(name=shortened(name)), fixes=fixes)
