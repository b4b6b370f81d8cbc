"""The values of objects, arrays, classes and enums, and of reading from them."""

from typing import TYPE_CHECKING

from ast_grep_py import SgNode

from editor.core.source.javascript import names, zod
from editor.core.source.javascript.syntax import (
    CLASSES,
    FUNCTIONS,
    arguments,
    contains,
    elements,
    enclosing,
    parent,
    part,
    unwrapped,
)
from editor.core.source.javascript.values import (
    UNDEFINED,
    Array,
    Expression,
    Namespace,
    Object,
    Package,
    Primitive,
    Value,
    Zod,
    read_through,
)

if TYPE_CHECKING:
    from editor.core.source.javascript.evaluator import Evaluator


def object_literal(code: "Evaluator", literal: Expression) -> Value:
    members: dict[str, Expression] = {}
    literals = [literal]
    converted = None
    for node in elements(literal.node):
        if node.kind() == "spread_element":
            for spread in _spread_values(code, literal.at(elements(node)[0])):
                if isinstance(spread, Object):
                    members |= spread.members
                    literals += spread.literals
                    converted = spread.converted or converted
                elif isinstance(spread, Zod):
                    converted = spread
        elif node.kind() == "shorthand_property_identifier":
            members[node.text()] = literal.at(node)
        elif (key := _key(code, literal.at(node.field("key") or part(node, "name")))) is not None:
            members[key] = literal.at(node.field("value") or node)
    return Object(members, tuple(literals), converted)


def _spread_values(code: "Evaluator", spread: Expression) -> list[Value]:
    """Both sides of a condition that is not known. Only the keys that the tool has are looked up."""
    node = unwrapped(spread.node)
    if code.value(spread) is None and node.kind() == "ternary_expression":
        return [code.value(spread.at(part(node, side))) for side in ("alternative", "consequence")]
    return [code.value(spread)]


def _key(code: "Evaluator", key: Expression) -> str | None:
    if key.node.kind() == "computed_property_name":
        return code.text(key.at(elements(key.node)[0]))
    return code.text(key) if key.node.kind() == "string" else key.node.text()


def array_literal(code: "Evaluator", literal: Expression) -> Value:
    items: list[Expression] = []
    is_plain = is_complete = True
    for node in elements(literal.node):
        if node.kind() != "spread_element":
            items.append(literal.at(node))
            continue
        spread = code.value(literal.at(elements(node)[0]))
        items += spread.items if isinstance(spread, Array) else ()
        is_plain = False
        is_complete = is_complete and isinstance(spread, Array) and spread.is_complete
    return Array(tuple(items), literal if is_plain else None, is_complete=is_complete)


def enum(code: "Evaluator", declaration: Expression) -> Value:
    assignments = [each for each in elements(part(declaration.node, "body")) if each.kind() == "enum_assignment"]
    return Object({part(each, "name").text().strip("\"'"): declaration.at(part(each, "value")) for each in assignments})


def class_members(code: "Evaluator", declaration: Expression) -> Value:
    """A class and its instances are taken for one object."""
    members: dict[str, Expression] = {}
    for heritage in (each for each in elements(declaration.node) if each.kind() == "class_heritage"):
        clause = elements(heritage)[0]
        base = code.value(declaration.at(clause.field("value") or clause))
        if isinstance(base, Object):
            members |= _inherited(base, declaration)
    for node in elements(part(declaration.node, "body")):
        name = node.field("name") or node.field("property")
        value = node if node.kind() == "method_definition" else node.field("value")
        if name and value:
            members[name.text()] = declaration.at(value)
    for assignment in declaration.module.assignments_in(declaration.node).get("this.", ()):
        if key := key_read(code, declaration.at(part(assignment, "left"))):
            members[key] = declaration.at(assignment)
    return Object(members)


def _inherited(base: Object, subclass: Expression) -> dict[str, Expression]:
    """The base's members. Those that its constructor sets get the arguments of the subclass's `super(…)`."""
    members = dict(base.members)
    constructor = members.get("constructor")
    calls = [call for call in subclass.module.calls.get("super", ()) if enclosing(call, CLASSES) == subclass.node]
    if constructor is None or len(calls) != 1:
        return members
    given = tuple(map(subclass.at, arguments(calls[0])))
    for name, member in members.items():
        if member.module is constructor.module and contains(constructor.node, member.node):
            members[name] = member.with_arguments(constructor.node, given)
    return members


def this(code: "Evaluator", use: Expression) -> Value:
    for ancestor in use.node.ancestors():
        if ancestor.kind() in CLASSES:
            return code.value(use.at(ancestor))
        if ancestor.kind() in FUNCTIONS - {"arrow_function"} and parent(ancestor).kind() != "class_body":
            return code.value(use.at(parent(ancestor))) if parent(ancestor).kind() == "object" else None
    return None


def key_read(code: "Evaluator", read: Expression) -> str | None:
    """`b`, for both `a.b` and `a["b"]`."""
    if name := read.node.field("property"):
        return name.text()
    index = read.at(part(read.node, "index"))
    value = code.value(index)
    return value.code if isinstance(value, Primitive) else code.text(index)


def member_read(code: "Evaluator", read: Expression) -> Value:
    owner = code.value(read.at(part(read.node, "object")))
    key = key_read(code, read) if owner else None
    return None if key is None else read_through(member(code, owner, key), read)


def member(code: "Evaluator", owner: Value, key: str | int) -> Value:
    key = str(key)
    if isinstance(owner, Object):
        if key in owner.members:
            return code.value(owner.members[key])
        if owner.converted:
            return member(code, owner.converted, key)
        is_plain = len(owner.literals) == 1 and not _has_spread(owner.literals[0].node)
        return UNDEFINED if is_plain else None
    if isinstance(owner, Array) and key.isdecimal() and owner.is_complete and int(key) < len(owner.items):
        return code.value(owner.items[int(key)])
    if isinstance(owner, Namespace):
        return names.exported(code, owner.module, key)
    if isinstance(owner, Zod):
        return zod.member(code, owner, key)
    if isinstance(owner, Package):
        # Workspaces often hand zod on from a package of their own.
        return Package("zod") if key == "z" and "mini" not in owner.name else owner
    return None


def _has_spread(literal: SgNode) -> bool:
    return any(child.kind() == "spread_element" for child in literal.children())
