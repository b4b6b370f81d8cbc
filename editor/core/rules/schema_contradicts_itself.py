"""A parameter's keywords contradict each other.

A model that sends the default, or a listed value, then has its call refused. The rule finds a default or an `enum`
value that fails the parameter's own schema, bounds that cross, and a keyword of another type, which validators ignore.

It is an error only where no value can pass. `default: null` is a common way to write "optional", and is left alone.

## Bad

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    size: {type: string, enum: [small, large], default: Small}
```

## Good

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    size: {type: string, enum: [small, large], default: small}
```
"""

from collections.abc import Iterator

from editor.core.calls.quick import surely_passes
from editor.core.hints.contradiction_fixes import (
    default_fixes,
    digits_as_text_fix,
    enum_fixes,
    rename_bound_fix,
    swap_bounds_fix,
)
from editor.core.hints.findings import Hint
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.values import Json
from editor.core.lint.registry import tool_rule
from editor.core.schema.admission import JSON_TYPES, broken_keyword, broken_type_or_bound, crossed_bounds, kind_of
from editor.core.schema.parameters import Parameter
from editor.core.text.quoting import listed, shortened
from editor.core.tool import Tool

_KEYWORDS_BY_KIND = {
    "number": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    "string": ("minLength", "maxLength", "pattern"),
    "array": ("items", "prefixItems", "minItems", "maxItems", "uniqueItems"),
    "object": ("properties", "minProperties", "maxProperties"),
}
_KIND_BY_KEYWORD = {keyword: kind for kind, keywords in _KEYWORDS_BY_KIND.items() for keyword in keywords}
_CAN_CONTRADICT = frozenset({"default", "enum", "const", *_KIND_BY_KEYWORD})

_EMPTY = Message("The `enum` of `{name}` is empty, so no value can pass. List the values, or remove it.")
_NO_VALUE = Message(
    "Every value listed for `{name}` fails its own `{keyword}`, so none of them can pass. Make the two agree."
)
_SOME_VALUES = Message(
    "`{name}` lists {values}, which its own `{keyword}` refuses, so a call that follows the list can fail. "
    "Make the two agree."
)
_CROSSED = Message("No value of `{name}` fits both `{lower}` and `{upper}`. Correct one of them.")
_DEFAULT = Message(
    "The default of `{name}`, `{value}`, fails its own `{keyword}`, so a call that sends it is refused. "
    "Make the two agree."
)
_OTHER_TYPE = Message(
    "`{name}` has type {declared}, but `{keyword}` applies only to type {kind}, so nothing enforces it. "
    "Correct the type or the keyword."
)


@tool_rule("error")
def check(tool: Tool) -> Iterator[Hint]:
    reported = set()  # Parameters that share a definition share its fault.
    for parameter in tool.parameters:
        if _CAN_CONTRADICT.isdisjoint(parameter.keywords):
            continue
        hint = _bounds_hint(parameter) or _enum_hint(parameter) or _default_hint(parameter) or _type_hint(parameter)
        if hint and hint.pointer not in reported:
            reported.add(hint.pointer)
            yield hint


def _nothing_passes(parameter: Parameter, hint: Hint) -> Hint:
    """The hint as an error, unless null or another alternative can still pass."""
    if parameter.nullable or parameter.kind == "option":
        return hint._replace(severity="warning")
    return hint


def _bounds_hint(parameter: Parameter) -> Hint | None:
    crossed = crossed_bounds(parameter.keywords, parameter.type)
    if not crossed:
        return None
    lower, upper = (f"{keyword}: {inline(parameter.keywords[keyword])}" for keyword in crossed)
    message = _CROSSED.format(name=shortened(parameter.path), lower=shortened(lower), upper=shortened(upper))
    hint = Hint(parameter.pointer_of(crossed[0]), message, fixes=swap_bounds_fix(parameter, *crossed))
    return _nothing_passes(parameter, hint)


def _enum_hint(parameter: Parameter) -> Hint | None:
    keyword = "const" if "const" in parameter.keywords else "enum"
    values = [parameter.keywords["const"]] if keyword == "const" else parameter.keywords.get("enum")
    if not isinstance(values, list):
        return None
    refused = [(value, broken) for value in values if (broken := broken_type_or_bound(value, parameter))]
    if values and not refused:
        return None
    at, name = parameter.pointer_of(keyword), shortened(parameter.path)
    if not values:
        return _nothing_passes(parameter, Hint(at, _EMPTY.format(name=name)))
    broken = refused[0][1]
    fixes = enum_fixes(parameter) if keyword == "enum" and broken == "type" else ()
    if len(refused) == len(values) - values.count(None):
        return _nothing_passes(parameter, Hint(at, _NO_VALUE.format(name=name, keyword=broken), fixes=fixes))
    shown = listed((shortened(inline(value), 30) for value, _ in refused), most=4)
    return Hint(at, _SOME_VALUES.format(name=name, values=shown, keyword=broken), fixes=fixes, severity="warning")


def _default_hint(parameter: Parameter) -> Hint | None:
    default = parameter.keywords.get("default")
    broken = broken_keyword(default, parameter) or _broken_pattern(default, parameter)
    if not broken:
        return None
    message = _DEFAULT.format(name=shortened(parameter.path), value=shortened(inline(default), 40), keyword=broken)
    return Hint(parameter.pointer_of("default"), message, fixes=default_fixes(parameter, broken), severity="warning")


def _broken_pattern(value: Json, parameter: Parameter) -> str | None:
    pattern = parameter.keywords.get("pattern")
    if isinstance(value, str) and isinstance(pattern, str) and surely_passes(value, {"not": {"pattern": pattern}}):
        return "pattern"
    return None


def _type_hint(parameter: Parameter) -> Hint | None:
    if not parameter.types or not JSON_TYPES.issuperset(parameter.types):
        return None
    kinds = [kind_of(declared) for declared in parameter.types]
    for keyword, value in parameter.keywords.items():
        kind = _KIND_BY_KEYWORD.get(keyword)
        # Some generators write every keyword on every parameter, with an empty value.
        if kind and kind not in kinds and value:
            message = _OTHER_TYPE.format(
                name=shortened(parameter.path), declared=" | ".join(parameter.types), keyword=keyword, kind=kind
            )
            fixes = rename_bound_fix(parameter, keyword) + digits_as_text_fix(parameter, keyword)
            return Hint(parameter.pointer_of(keyword), message, fixes=fixes, severity="warning")
    return None
