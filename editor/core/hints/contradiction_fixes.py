"""Fixes for a parameter whose keywords disagree. Where only the author knows which one is right, a fix is a guess."""

import re

from editor.core.hints.findings import WRITE, Fix
from editor.core.i18n import Message
from editor.core.jsondoc.codec import inline
from editor.core.jsondoc.edits import Remove, SetValue
from editor.core.jsondoc.values import Json, is_number, list_or_empty, type_name
from editor.core.schema.admission import broken_keyword, broken_type_or_bound, kind_of
from editor.core.schema.parameters import Parameter
from editor.core.schema.walk import BOUNDS
from editor.core.text.quoting import shortened

SET_TYPE = Message("Make {name} {kind}")
_MOVE_TO_ITEMS = Message("Move the list to the items")
_REMOVE_DEFAULT = Message("Remove the default")
_ADD_TO_ENUM = Message("Add {value} to the list")
_SWAP = Message("Swap the bounds")
# A number with no leading zero, which would be lost.
_NUMERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?P<fraction>\.[0-9]{1,15})?")
# Defaults that stand for "not given".
_EMPTY_DEFAULTS: tuple[Json, ...] = ("", [], {})


def swap_bounds_fix(parameter: Parameter, lower: str, upper: str) -> tuple[Fix, ...]:
    least, most = parameter.keywords[lower], parameter.keywords[upper]
    # An upper bound of 0 or -1 may stand for "no limit".
    if least <= most or most in (0, -1):
        return ()
    edits = SetValue(parameter.pointer_of(lower), most), SetValue(parameter.pointer_of(upper), least)
    return (Fix(_SWAP, edits, is_guess=True),)


def rename_bound_fix(parameter: Parameter, keyword: str) -> tuple[Fix, ...]:
    """Turns `maxLength` on an array into `maxItems`, and the reverse. A bound on a number may mean something else."""
    for wrong, right in (("string", "array"), ("array", "string")):
        if parameter.type == right and keyword in BOUNDS[wrong]:
            meant = BOUNDS[right][BOUNDS[wrong].index(keyword)]
            if meant not in parameter.keywords:
                at = parameter.pointer_of(keyword)
                edits = SetValue(at.removesuffix(keyword) + meant, parameter.keywords[keyword], keyword), Remove(at)
                return (Fix(WRITE.format(value=meant), edits, is_guess=True),)
    return ()


def digits_as_text_fix(parameter: Parameter, keyword: str) -> tuple[Fix, ...]:
    """An integer with a length or a pattern, such as a postcode, is often a string of digits."""
    says_number = not parameter.keywords.keys().isdisjoint({"enum", "const", "default", "format", *BOUNDS["number"]})
    if parameter.type != "integer" or says_number or keyword not in ("pattern", *BOUNDS["string"]):
        return ()
    return tuple(_set_type_fix(parameter, "string"))


def enum_fixes(parameter: Parameter) -> tuple[Fix, ...]:
    """Fixes for an `enum` with values of another type than the parameter's."""
    at, values = parameter.pointer_of("enum"), parameter.keywords["enum"]
    if parameter.type == "array":
        return _move_to_items_fix(parameter, at, values)
    fixes = []
    converted = list({inline(new): new for new in (_converted(value, parameter.type) for value in values)}.values())
    if not any(broken_type_or_bound(value, parameter) for value in converted):
        fixes.append(Fix(WRITE.format(value=shortened(inline(converted), 40)), (SetValue(at, converted),)))
    if len({type_name(value) for value in values}) == 1:
        fixes += _set_type_fix(parameter, type_name(values[0]))
    return tuple(fixes)


def default_fixes(parameter: Parameter, broken: str) -> tuple[Fix, ...]:
    """Fixes for a default that the keyword `broken` refuses."""
    at, default = parameter.pointer_of("default"), parameter.keywords["default"]
    if default in _EMPTY_DEFAULTS:
        return (Fix(_REMOVE_DEFAULT, (Remove(at),)),)
    fixes = []
    # Generators call a parameter a string when its code gives no type, and then the default shows the real one.
    is_plain_string = parameter.type == "string" and parameter.keywords.keys().isdisjoint({"enum", "pattern", "format"})
    if broken == "type" and is_plain_string:
        fixes += _set_type_fix(parameter, kind_of(type_name(default)))
    meant = _default_meant(default, parameter)
    if not broken_keyword(meant, parameter) and inline(meant) != inline(default):
        fixes.append(Fix(WRITE.format(value=shortened(inline(meant), 40)), (SetValue(at, meant),)))
    elif broken == "enum" and not broken_type_or_bound(default, parameter):
        edit = SetValue(parameter.pointer_of("enum"), [*parameter.keywords["enum"], default])
        fixes.append(Fix(_ADD_TO_ENUM.format(value=shortened(inline(default), 40)), (edit,), is_guess=True))
    return tuple(fixes)


def _default_meant(default: Json, parameter: Parameter) -> Json:
    """The default in the parameter's type, or as its `enum` spells it."""
    if parameter.type == "array" and not isinstance(default, list):
        # Text with a comma or a bracket is several values, in a notation that only the author knows.
        return default if re.search(r"[,\[]", str(default)) else [default]
    value = _converted(default, parameter.type)
    listed = [member for member in list_or_empty(parameter.keywords.get("enum")) if isinstance(member, str)]
    alike = [member for member in listed if isinstance(value, str) and member.lower() == value.lower()]
    return alike[0] if len(alike) == 1 else value


def _converted(value: Json, declared: str) -> Json:
    """The same value in the declared type, or the value unchanged if it has no such form."""
    if declared == "string" and is_number(value):
        return inline(value)
    if not isinstance(value, str):
        return value
    if declared == "boolean" and value.lower() in ("true", "false"):
        return value.lower() == "true"
    if declared in ("integer", "number") and (numeral := _NUMERAL.fullmatch(value)):
        return float(value) if numeral["fraction"] else int(value)
    return value


def _set_type_fix(parameter: Parameter, kind: str) -> list[Fix]:
    if not isinstance(parameter.keywords.get("type"), str) or not parameter.owns("type"):
        return []
    label = SET_TYPE.format(name=shortened(parameter.path), kind=kind)
    return [Fix(label, type_edits(parameter, kind), is_guess=True)]


def type_edits(parameter: Parameter, kind: str) -> tuple[SetValue, ...]:
    """Sets the type. An array also gets the items that its default shows, since providers refuse one without."""
    at = parameter.pointer_of("type")
    edit = SetValue(at, kind, after="")
    if kind != "array" or "items" in parameter.keywords:
        return (edit,)
    shown = {kind_of(type_name(member)) for member in list_or_empty(parameter.keywords.get("default"))}
    items = {"type": shown.pop()} if len(shown) == 1 else {}
    return edit, SetValue(at.removesuffix("type") + "items", items, after="type")


def _move_to_items_fix(parameter: Parameter, at: str, values: list[Json]) -> tuple[Fix, ...]:
    items, item = parameter.keywords.get("items", {}), parameter.item
    if not isinstance(items, dict) or any(isinstance(value, list) for value in values):
        return ()
    if item and (item.keywords.get("enum", values) != values or any(broken_keyword(value, item) for value in values)):
        return ()
    return (Fix(_MOVE_TO_ITEMS, (SetValue(parameter.pointer_of("items"), items | {"enum": values}), Remove(at))),)
