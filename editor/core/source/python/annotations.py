"""What a type annotation says, once aliases, `Annotated` and `Optional` are taken off it."""

import ast
from typing import NamedTuple

from editor.core.source.python.layout import subscript_items
from editor.core.source.python.module import is_none, last_name
from editor.core.source.python.values import MAX_STEPS, Value, lineage

_WRAPPERS = ("Annotated", "Required", "NotRequired", "ReadOnly", "Final")


class Annotation(NamedTuple):
    core: Value
    metadata: list[Value]
    """What `Annotated` adds, the one that counts first."""


class Attribute(NamedTuple):
    """A function's parameter, or a field of a model."""

    annotation: Value
    default: Value | None
    docstring: ast.stmt | None = None


def unwrapped(value: Value) -> Annotation:
    metadata: list[Value] = []
    value = value.resolved()
    for _ in range(MAX_STEPS):
        if not isinstance(value.node, ast.Subscript) or last_name(value.node) not in _WRAPPERS:
            break
        inner, *extras = subscript_items(value.node)
        metadata += [value.at(each) for each in reversed(extras)]
        value = value.at(inner).resolved()
    return Annotation(value, metadata)


def members_of(core: Value, depth: int = 0) -> list[Value]:
    """The alternatives of a union, without None. Any other type is its own only member."""
    node = core.resolved().node
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        items = [node.left, node.right]
    elif isinstance(node, ast.Subscript) and last_name(node) in ("Optional", "Union"):
        items = subscript_items(node)
    else:
        return [core]
    if depth > MAX_STEPS // 2:
        return []
    return [member for item in items if not is_none(item) for member in members_of(core.resolved().at(item), depth + 1)]


def base_names(cls: Value) -> set[str]:
    return {last_name(base) for each in lineage(cls) for base in getattr(each.node, "bases", [])}


def attributes_of(cls: Value) -> dict[str, Attribute]:
    """By the name that each has in the schema, inherited ones included."""
    attributes = {}
    for each in reversed(lineage(cls)):
        body = getattr(each.node, "body", [])
        for statement, following in zip(body, [*body[1:], None], strict=True):
            if isinstance(statement, ast.AnnAssign):
                default = each.at(statement.value) if statement.value else None
                attributes[last_name(statement.target)] = Attribute(each.at(statement.annotation), default, following)
    return by_alias(attributes)


def by_alias(attributes: dict[str, Attribute]) -> dict[str, Attribute]:
    aliased = {}
    for name, attribute in attributes.items():
        # An alias generator makes camel case, as a rule.
        first, *others = name.split("_")
        aliased[first + "".join(map(str.capitalize, others))] = attribute
        for call in field_calls(attribute):
            for keyword in getattr(call.node, "keywords", []):
                is_alias = keyword.arg in ("alias", "validation_alias")
                if is_alias and isinstance(alias := call.at(keyword.value).constant(), str):
                    aliased[alias] = attribute
    return aliased | attributes


def field_calls(attribute: Attribute) -> list[Value]:
    """Each `Field(…)`, the one that counts first."""
    values = [*([attribute.default] if attribute.default else []), *unwrapped(attribute.annotation).metadata]
    calls = [value.resolved() for value in values]
    return [
        call
        for call in calls
        if isinstance(call.node, ast.Call) and last_name(call.node).endswith(("Field", "Query", "Body"))
    ]


def bare_text(attribute: Attribute) -> Value | None:
    """The text in `Annotated[str, "text"]`."""
    metadata = unwrapped(attribute.annotation).metadata
    if len(metadata) == 1 and isinstance(metadata[0].resolved().node, ast.Constant | ast.JoinedStr | ast.BinOp):
        return metadata[0]
    return None


def has_description(attribute: Attribute) -> bool:
    keywords = (keyword for call in field_calls(attribute) for keyword in getattr(call.node, "keywords", []))
    return bool(bare_text(attribute)) or any(keyword.arg == "description" for keyword in keywords)
