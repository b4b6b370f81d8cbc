"""The text and the schema disagree on a type, a range, a default, the values or whether a parameter is required.

The model believes the text, and the schema decides. It then sends what it was told to and is refused, or leaves a
value out and gets another default. Only you know which is right, so both corrections are offered.

## Bad

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, maximum: 50, description: "How many to return, at most 200."}
```

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    city: {type: string, description: Optional city to filter by.}
  required: [city]
```

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, default: 10, description: "Сколько вернуть, по умолчанию 25."}
```

## Good

```yaml
name: list_parcels
inputSchema:
  type: object
  properties:
    limit: {type: integer, maximum: 50, default: 10, description: "At most 50. Default: 10."}
```
"""

from collections.abc import Iterator

from editor.core.caching import memoized
from editor.core.hints.findings import Fix, Hint, Span
from editor.core.hints.mentioned_lists import MAY_LIST
from editor.core.hints.parameter_text import Passage, described_parameters
from editor.core.hints.schema_repairs import required_fix
from editor.core.hints.stated_bounds import in_own_unit, stated_bounds
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import ReplaceText, SetValue
from editor.core.jsondoc.values import Json
from editor.core.lint.registry import tool_rule
from editor.core.schema.parameters import Parameter
from editor.core.text.choices.closed_sets import value_list_in
from editor.core.text.choices.list_context import is_about_something_else
from editor.core.text.claims import Claim, is_about_a_part, stated_default, stated_required
from editor.core.text.quoting import listed, shortened
from editor.core.text.secrets import is_secret_name
from editor.core.text.stated_types import stated_type
from editor.core.tool import Tool

_MAX_CHARACTERS = 3000
_TYPED_ON_PURPOSE = frozenset({"enum", "pattern", "format"})
# For an array, "sent, received or both" means two items, and no third value.
_SEVERAL_VALUES = frozenset({"both", "оба", "обе"})

_DIFFER = Message(
    "The text says {stated}, but `{name}` has `{keyword}: {actual}`. "
    "The model will believe the text; make the two agree."
)
_VALUES = Message(
    "The text offers {values}, which the enum of `{name}` refuses. The model will believe the text; make the two agree."
)
_IS_REQUIRED = Message(
    "The text says that `{name}` can be left out, but the schema requires it, so such a call will be refused. "
    "Make the two agree."
)
_IS_OPTIONAL = Message(
    "The text calls `{name}` required, but the schema does not, so a call without it will get through. "
    "Make the two agree."
)
_IN_TEXT = Message("Write {value} in the text")
_IN_SCHEMA = Message("Write {value} in the schema")


@tool_rule("warning", reads_prose=True)
def check(tool: Tool) -> Iterator[Hint]:
    for bound in stated_bounds(tool):
        if bound.enforced is not None and bound.enforced != bound.stated:
            yield _mismatch_hint(bound.parameter, bound.keyword, bound.stated, bound.span)
    for parameter, passage in described_parameters(tool):
        if len(passage.prose.text) < _MAX_CHARACTERS:
            default = stated_default(passage.prose)
            if default and _default_differs(default, parameter, passage):
                yield _mismatch_hint(parameter, "default", default.value, passage.span(default.start, default.end))
            yield from _required_hints(tool, parameter, passage, default)
            yield from _enum_hints(tool, parameter, passage)
            yield from _type_hints(parameter, passage)


def _mismatch_hint(parameter: Parameter, keyword: str, stated: Json, span: Span) -> Hint:
    actual = parameter.keywords[keyword]
    actual_text = actual if isinstance(actual, str) else inline(actual)
    fixes = [Fix(_IN_TEXT.format(value=shortened(actual_text)), (ReplaceText(*span, actual_text),))]
    allowed = parameter.keywords.get("enum")
    if not isinstance(allowed, list) or stated in allowed:
        fixes.append(Fix(_IN_SCHEMA.format(value=inline(stated)), (SetValue(parameter.pointer_of(keyword), stated),)))
    message = _DIFFER.format(
        stated=inline(stated), name=shortened(parameter.path), keyword=keyword, actual=shortened(inline(actual))
    )
    return Hint(parameter.pointer, message, (span,), tuple(fixes))


def _default_differs(claim: Claim, parameter: Parameter, passage: Passage) -> bool:
    actual, stated = parameter.keywords.get("default"), claim.value
    if isinstance(actual, bool) or isinstance(stated, bool):
        return isinstance(actual, bool) and isinstance(stated, bool) and actual != stated
    if isinstance(actual, int | float) and isinstance(stated, int | float):
        return actual != stated and actual > 0 and in_own_unit(claim, parameter, passage)
    if not (isinstance(actual, str) and isinstance(stated, str)) or not actual or is_secret_name(parameter.name):
        return False
    # A bare word may describe the default ("English" for "en") rather than spell it.
    allowed = parameter.keywords.get("enum")
    literal = passage.prose.text[claim.start - 1] in "\"'`«" or (isinstance(allowed, list) and stated in allowed)
    return literal and stated.lower() != actual.lower()


def _required_hints(tool: Tool, parameter: Parameter, passage: Passage, default: Claim | None) -> Iterator[Hint]:
    claim = stated_required(passage.prose)
    if not claim and default:
        claim = default._replace(value=False)  # Stating a default says that the parameter is optional.
    # With a default in the schema, required-has-default has said it; with null, "optional" means "send null".
    if not claim or claim.value == parameter.required or "default" in parameter.keywords or parameter.nullable:
        return
    if _is_about_a_key(parameter, passage, claim):
        return
    template = _IS_REQUIRED if parameter.required else _IS_OPTIONAL
    message = template.format(name=shortened(parameter.path))
    fix = required_fix(tool, parameter, not parameter.required)
    yield Hint(parameter.pointer, message, (passage.span(claim.start, claim.end),), (fix,))


def _is_about_a_key(parameter: Parameter, passage: Passage, claim: Claim) -> bool:
    """Whether "(optional)" or a default belongs to one key of the value, and not to the whole parameter."""
    has_keys = parameter.type not in ("string", "integer", "number", "boolean") or "json" in passage.prose.words
    return has_keys and is_about_a_part(passage.prose, claim)


def _type_hints(parameter: Parameter, passage: Passage) -> Iterator[Hint]:
    claim = stated_type(passage.prose, parameter.type)
    if not claim or not _TYPED_ON_PURPOSE.isdisjoint(parameter.keywords):
        return
    fixes: tuple[Fix, ...] = ()
    if parameter.owns("type") and parameter.keywords["type"] == parameter.type and "default" not in parameter.keywords:
        edit = SetValue(parameter.pointer_of("type"), claim.value)
        # The server's code may count on the declared type.
        fixes = (Fix(_IN_SCHEMA.format(value=inline(claim.value)), (edit,), is_guess=True),)
    message = _DIFFER.format(
        stated=inline(claim.value), name=shortened(parameter.path), keyword="type", actual=inline(parameter.type)
    )
    yield Hint(parameter.pointer, message, (passage.span(claim.start, claim.end),), fixes)


@memoized
def _lower_names(tool: Tool) -> set[str]:
    return {name.lower() for name in tool.arguments}


def _enum_hints(tool: Tool, parameter: Parameter, passage: Passage) -> Iterator[Hint]:
    target = parameter.item or parameter
    allowed = target.keywords.get("enum")
    if not isinstance(allowed, list):
        return
    if not any(isinstance(value, str) and value in passage.prose.text for value in allowed):
        return
    value_list = value_list_in(passage.prose) if MAY_LIST.search(passage.prose.text) else None
    if not value_list or value_list.is_open or value_list.scattered or not (value_list.literal or value_list.announced):
        return
    if is_about_something_else(passage.prose, value_list.values[0], tool.arguments.keys() - {parameter.name}):
        return
    spellings = {str(value).lower() for value in (*allowed, "null", "none")} | _lower_names(tool)
    if parameter.item:
        spellings |= _SEVERAL_VALUES
    extra = [value for value in value_list.values if value.text.lower() not in spellings]
    # At least half of the list must be real values, or it is a list of something else.
    if not extra or len(extra) * 2 > len(value_list.values):
        return
    texts = [value.text for value in extra]
    edit = SetValue(target.pointer_of("enum"), allowed + texts)
    # The server may not know a value that only the text offers.
    fix = Fix(_IN_SCHEMA.format(value=shortened(", ".join(texts))), (edit,), is_guess=True)
    spans = tuple(passage.span(value.start, value.end) for value in extra)
    unlisted = [value for value in allowed if isinstance(value, str) and value not in passage.prose.text]
    if len(extra) == len(unlisted) == 1 and unlisted[0].startswith(texts[0]):
        # The text cuts a real value short, so it is the text that needs the correction.
        fix = Fix(_IN_TEXT.format(value=shortened(unlisted[0])), (ReplaceText(*spans[0], unlisted[0]),))
    yield Hint(parameter.pointer, _VALUES.format(values=listed(texts), name=shortened(parameter.path)), spans, (fix,))
