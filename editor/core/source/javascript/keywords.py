"""Finds a description, a title or an enum in an object literal or in a zod schema."""

from functools import partial

from editor.core.i18n import Message
from editor.core.jsondoc.values import Json
from editor.core.source.javascript import zod
from editor.core.source.javascript.declarations import Call, Declaration, Member, NewCall, NewMember, ZodType
from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.fields import Absent, EnumField, Found, Reading, TextField
from editor.core.source.javascript.schemas import Subschema
from editor.core.source.javascript.syntax import callee, parent, unwrapped
from editor.core.source.javascript.values import UNDEFINED, Array, Expression, Object, Text, Zod
from editor.core.source.reader import COMPUTED, CannotWrite

_OWN_NOTATION = Message("The code has no place for this field, and it is not certain that it would pass one on.")
_REUSED = Message(
    "One zod schema is used twice in this tool, through `$ref`. Describing one use would change the other."
)
_NOT_A_STRING = Message("Only a plain `z.string()` can become a `z.enum()`, of one or more strings.")
_STRING_CHECK = Message("`z.enum()` has no `.{method}()`. Remove that call first.")
_DEFAULT_OUTSIDE = Message("The default is not one of the enum's values.")
_NEEDS_ZOD_4 = Message("Only zod 4 can give a schema a title, and this file has no `.meta()` to show that it uses it.")

# These keep the description of the schema that they are called on, in both versions of zod.
_KEEP_WORDING = {"optional", "default", "describe", "meta"}
_ENUMS_HAVE = _KEEP_WORDING | {"nullable", "nullish", "catch", "readonly", "refine", "superRefine", "transform"}
_CONTAINERS = {"array", "or", "and"}


def in_value(code: Evaluator, at: Expression, keyword: str, removal: Declaration | None) -> Found:
    """The field that this expression gives."""
    value = code.value(at)
    if keyword == "enum" and isinstance(value, Array) and value.is_complete:
        return EnumField(code, at, value, removal)
    if keyword != "enum" and isinstance(value, Text):
        return TextField(at, value, removal)
    if value == UNDEFINED:
        return Absent(at, [], lambda new: _OWN_NOTATION)
    raise CannotWrite(COMPUTED)


def in_object(code: Evaluator, holder: Object, keyword: str, *, may_add: bool) -> Found | None:
    if member := holder.members.get(keyword):
        is_pair = parent(member.node).kind() == "pair"
        # If another object is spread into this one, removing the key could expose that object's value.
        removable = is_pair and len(holder.literals) == 1 and not holder.converted
        return in_value(code, member, keyword, Member(member.module, parent(member.node)) if removable else None)
    if not holder.literals:
        return None
    spots = [NewMember(literal.module, literal.node, keyword) for literal in holder.literals]
    return Absent(holder.literals[0], spots, None if may_add else lambda new: _OWN_NOTATION)


def in_subschema(code: Evaluator, subschema: Subschema, keyword: str, *, is_reused: bool) -> Found | None:
    value = subschema.value
    if isinstance(value, Object):
        if value.converted and keyword not in value.members and keyword in subschema.given:
            value = value.converted
        else:
            return in_object(code, value, keyword, may_add=subschema.is_standard)
    if not isinstance(value, Zod):
        return None
    links = zod.links(code, value)
    if keyword == "enum":
        return _zod_enum(code, links, subschema)
    return _zod_text(code, links, subschema, keyword) or _zod_spot(links, subschema, keyword, is_reused)


def _zod_text(code: Evaluator, links: list[Zod], subschema: Subschema, keyword: str) -> Found | None:
    is_given = keyword in subschema.given
    # Every use of a schema but the first is a bare `$ref`, which shows nothing of it.
    if "$ref" in subschema.given and not is_given and links[0].trail:
        return None
    for index, link in enumerate(links):
        if found := _text_of_call(code, link, keyword):
            at, removal = found
            is_last = not any(_text_of_call(code, inner, keyword) for inner in links[index + 1 :])
            return in_value(code, at, keyword, removal if is_last else None)
        # Whether other calls keep the wording depends on zod's version. What the server gives settles it.
        if link.method not in _KEEP_WORDING and not is_given:
            break
    return None


def _text_of_call(code: Evaluator, link: Zod, keyword: str) -> tuple[Expression, Declaration | None] | None:
    if link.method == "describe":
        has_it = keyword == "description" and link.arguments
        return (link.arguments[0], Call(link.call.module, link.call.node)) if has_it else None
    if link.method != "meta" and link.inner:
        return None
    # The options of `.meta()`, or those that follow what a type is made of.
    takes_content = link.method in ("object", "strictObject", "looseObject", "nativeEnum", "enum", "literal")
    for argument in link.arguments[takes_content:]:
        options = code.value(argument)
        if isinstance(options, Object) and (member := options.members.get(keyword)):
            is_pair = parent(member.node).kind() == "pair"
            return member, Member(member.module, parent(member.node)) if is_pair else None
    return None


def _zod_spot(links: list[Zod], subschema: Subschema, keyword: str, is_reused: bool) -> Found:
    at = subschema.expression or links[0].call
    inner = [NewCall(link.call.module, link.call.node, keyword) for link in links]
    obstacle = None
    # `.describe()` makes a new schema, so a reused one would be written out in full where it is a `$ref` now.
    if subschema.expression is None or (is_reused and links[0].trail):
        obstacle = _REUSED if is_reused else _OWN_NOTATION
    elif keyword == "title" and "meta" not in at.module.calls:
        obstacle = _NEEDS_ZOD_4
    node = at.node if at.node.kind() == "as_expression" else unwrapped(at.node)
    return Absent(at, [NewCall(at.module, node, keyword), *inner], lambda new: obstacle)


def _zod_enum(code: Evaluator, links: list[Zod], subschema: Subschema) -> Found | None:
    base, calls = links[-1], [link.method for link in links[:-1]]
    # Then the enum belongs to another subschema, which is asked about in its turn.
    if _CONTAINERS & set(calls) or ("enum" not in subschema.given and {"$ref", "anyOf"} & set(subschema.given)):
        return None
    function = callee(base.call.node)
    is_plain = function.kind() == "member_expression" and ".coerce" not in function.text()
    declaration = ZodType(base.call.module, base.call.node)
    found: Found
    if base.method == "enum" and base.arguments:
        found = in_value(code, base.arguments[0], "enum", declaration if is_plain else None)
        if isinstance(found, EnumField):
            found.obstacle = partial(_enum_obstacle, [], subschema)
    elif base.method == "string" and is_plain:
        found = Absent(base.call, [declaration], partial(_enum_obstacle, calls, subschema))
    else:
        return Absent(base.call, [], lambda new: _NOT_A_STRING) if "enum" not in subschema.given else None
    trail = tuple(name for link in reversed(links) for name in link.trail)
    for each in found.declarations:
        found.readings.setdefault(each, []).append(Reading(base.call.module, base.call.node, trail))
    return found


def _enum_obstacle(calls: list[str], subschema: Subschema, new: Json) -> Message | None:
    if not isinstance(new, list) or not new or not all(isinstance(each, str) for each in new):
        return _NOT_A_STRING
    if method := next((each for each in calls if each not in _ENUMS_HAVE and each != "preprocess"), None):
        return _STRING_CHECK.format(method=method)
    default = subschema.given.get("default")
    return _DEFAULT_OUTSIDE if default is not None and default not in new else None
