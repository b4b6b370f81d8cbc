"""A schema is not valid, or a field has a shape that MCP refuses.

One bad schema can make a client refuse the whole list of tools, or a provider answer 400 to every request.

The input and output schemas are checked against their dialect: JSON Schema 2020-12, unless `$schema` names
another. Each root must be an object, each `$ref` must point to something inside the same schema, each `pattern`
must be an ECMA-262 regular expression, and each name in `required` must be a property. Remote references are
never fetched.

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

from editor.core.hints.findings import Fix, Hint
from editor.core.hints.mcp_refusals import SCHEMA_FIELDS, mcp_refusals, readable_place
from editor.core.i18n import Message
from editor.core.jsondoc.edits import SetValue
from editor.core.jsondoc.values import JsonObject
from editor.core.lint.registry import tool_rule
from editor.core.schema.validity import pattern_fault, unresolved_references
from editor.core.schema.walk import subschemas
from editor.core.text.quoting import shortened
from editor.core.text.spelling import nearest
from editor.core.tool import Tool

_DANGLING = Message(
    "`{reference}` points to nothing in this schema, and clients fetch nothing else, so the tool will be refused "
    "or the type lost. Put the definition under `$defs`."
)
_UNDEFINED = Message(
    "`{name}` is required, but no such property exists, so the model cannot know what to send. "
    "Define it or take it off the list."
)
_BAD_PATTERN = Message(
    "`{place}` is not an ECMA-262 regular expression ({fault}), so clients may refuse the tool. Correct the pattern."
)
_REQUIRE_INSTEAD = Message("Require {name} instead")
_DROP = Message("Take it off the list")
_MAX_UNDEFINED = 20
# With any of these, a schema may have properties that `properties` does not list.
_OPEN_ENDED = frozenset({"$ref", "allOf", "anyOf", "oneOf", "patternProperties", "if"})
_CONDITIONS = ("allOf", "anyOf", "oneOf", "dependentSchemas", "dependencies")


@tool_rule("error")
def check(tool: Tool) -> Iterator[Hint]:
    yield from mcp_refusals(tool)
    for field in SCHEMA_FIELDS:
        if not isinstance(schema := tool.raw.get(field), dict):
            continue
        nodes = subschemas(schema, f"/{field}")
        for at, reference in unresolved_references(schema, nodes):
            yield Hint(at, _DANGLING.format(reference=shortened(reference, 100)))
        for at, node in nodes:
            if isinstance(node.get("pattern"), str) and (fault := pattern_fault(node["pattern"])):
                yield Hint(f"{at}/pattern", _BAD_PATTERN.format(place=readable_place(f"{at}/pattern"), fault=fault))
            if isinstance(node.get("required"), list) and _lists_every_property(at, node):
                yield from _undefined_requirements(at, node)


def _lists_every_property(at: str, node: JsonObject) -> bool:
    """Whether `required` may name only this node's properties. A branch may require what is defined beside it."""
    *_, grandparent, parent = ["", *at.split("/")]
    if grandparent in _CONDITIONS or (parent in ("if", "then", "else", "not") and grandparent != "properties"):
        return False
    if not _OPEN_ENDED.isdisjoint(node) or isinstance(node.get("additionalProperties"), dict):
        return False
    return isinstance(node.get("properties"), dict) or (at.count("/") == 1 and "properties" not in node)


def _undefined_requirements(at: str, node: JsonObject) -> Iterator[Hint]:
    required, properties = node["required"], node.get("properties", {})
    undefined = [
        (index, name) for index, name in enumerate(required) if isinstance(name, str) and name not in properties
    ]
    for index, name in undefined[:_MAX_UNDEFINED]:
        fixes = [Fix(_DROP, (SetValue(f"{at}/required", required[:index] + required[index + 1 :]),))]
        if (meant := nearest(name, properties)) and meant not in required:
            fixes.insert(0, Fix(_REQUIRE_INSTEAD.format(name=meant), (SetValue(f"{at}/required/{index}", meant),)))
        yield Hint(f"{at}/required/{index}", _UNDEFINED.format(name=shortened(name)), fixes=tuple(fixes))
