"""Hints on a schema whose parts stand at the wrong level. Each has one fix that puts all of them right.

None of the fixes is safe, since each brings into force a schema that nothing checked before.
"""

from collections.abc import Iterator

from editor.core.hints.findings import Fix, Hint
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.edits import Remove, SetValue
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty
from editor.core.schema.nesting import (
    envelope_key,
    is_stray_keyword,
    is_whole_schema,
    stray_parameters,
    unwrapped,
    with_parameters_inside,
)
from editor.core.schema.walk import subschemas
from editor.core.text.quoting import listed, shortened

_WRAPPED = Message(
    "The schema is wrapped once too often: `{key}` holds a whole schema, so the model cannot see the real "
    "parameters. Use the inner schema itself."
)
_STRAY_KEYWORD = Message(
    "`{keyword}` stands among the properties, so clients read it as a broken parameter and refuse the tool. "
    "Put it beside `properties`."
)
_STRAY_PARAMETERS = Message(
    "The schema defines {names} outside `properties`, where the model and clients do not look. Put each inside."
)
_UNWRAP = Message("Unwrap the schema")
_MOVE_OUT = Message("Move it out of the properties")
MOVE_IN = Message("Move into the properties")


def root_nesting_hint(at: str, schema: JsonObject) -> Hint | None:
    """A hint for a root that has no properties because they stand elsewhere in it."""
    if key := envelope_key(schema):
        return _wrapped_hint(at, schema, key)._replace(pointer=at)
    if not schema.get("properties") and (names := stray_parameters(schema)):
        fix = Fix(MOVE_IN, (SetValue(at, with_parameters_inside(schema, names)),))
        return Hint(at, _STRAY_PARAMETERS.format(names=listed(map(shortened, names))), fixes=(fix,))
    return None


def keywords_among_properties(at: str, schema: JsonObject) -> Iterator[Hint]:
    """Hints for each `properties` that holds a whole schema, or some keywords of one."""
    for place, node in subschemas(schema, at):
        properties = object_or_empty(node.get("properties"))
        if is_whole_schema(properties):
            yield _wrapped_hint(place, node, "properties")
            continue
        for name, value in properties.items():
            if is_stray_keyword(name, value):
                yield _stray_keyword_hint(place, node, name, value)


def _wrapped_hint(at: str, node: JsonObject, key: str) -> Hint:
    fix = Fix(_UNWRAP, (SetValue(at, unwrapped(node, key)),))
    return Hint(f"{at}/{key}", _WRAPPED.format(key=key), fixes=(fix,))


def _stray_keyword_hint(at: str, node: JsonObject, keyword: str, value: Json) -> Hint:
    place = pointer.child(f"{at}/properties", keyword)
    outer = node.get(keyword, value)
    if isinstance(outer, list) and isinstance(value, list):
        outer = outer + [name for name in value if name not in outer]
    fix = Fix(_MOVE_OUT, (Remove(place), SetValue(f"{at}/{keyword}", outer)))
    return Hint(place, _STRAY_KEYWORD.format(keyword=keyword), fixes=(fix,))
