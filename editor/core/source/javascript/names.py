"""The values of variables, parameters, imports and exports."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ast_grep_py import SgNode

from editor.core.source.javascript import objects
from editor.core.source.javascript.scopes import Binding
from editor.core.source.javascript.syntax import Module, arguments, callee_name, contains, elements, part, unwrapped
from editor.core.source.javascript.values import (
    UNDEFINED,
    Expression,
    Namespace,
    Object,
    Package,
    Text,
    Value,
    read_through,
)

if TYPE_CHECKING:
    from editor.core.source.javascript.evaluator import Evaluator


def variable(code: "Evaluator", use: Expression) -> Value:
    name = use.node.text()
    binding = code.scopes.binding(name, use.node)
    if binding is None:
        is_exports = name == "exports"
        return Namespace(use.module) if is_exports else None
    value = _bound(code, name, binding, use)
    # If a helper uses its argument only once, edits should go to the argument and not to the helper's own text.
    is_argument = binding.position is not None and isinstance(value, Text)
    is_passed_on = is_argument and _uses_within(binding.scope, name, use.module) <= 2
    return read_through(value, use, -1 if is_passed_on else 1)


def _uses_within(scope: SgNode, name: str, module: Module) -> int:
    return sum(each.kind() != "property_identifier" for each in module.names_in(scope).get(name, ()))


def _bound(code: "Evaluator", name: str, binding: Binding, use: Expression) -> Value:
    # What is declared outside a function does not depend on its arguments, and so is worked out once.
    given = tuple(each for each in use.given if contains(each[0], binding.scope))
    here = Expression(binding.source, use.module, given)
    candidates = use.module.assignments_in(binding.scope).get(name, ())
    assigned = [each for each in candidates if code.scopes.binding(name, each) == binding]
    is_empty = binding.source.kind() == "variable_declarator" and not binding.source.field("value")
    if is_empty and len(assigned) == 1:
        value = code.value(here.at(assigned[0]))
    elif assigned and not all(_only_converts(each) for each in assigned):
        value = None
    else:
        value = _declared(code, binding, here)
    if value is None or isinstance(value, Object):
        return _with_assigned_members(code, value, name, binding, here)
    return value


def _only_converts(assignment: SgNode) -> bool:
    """As in `schema = z.object(schema)`, which wrappers do to take either form."""
    right = unwrapped(part(assignment, "right"))
    passed = [each.text() for each in arguments(right)]
    return passed == [part(assignment, "left").text()] and callee_name(right) == "object"


def _declared(code: "Evaluator", binding: Binding, here: Expression) -> Value:
    source = binding.source
    if binding.position is not None:
        given = here.arguments_of(source)
        if given is None:
            return code.value(here.at(binding.default)) if binding.default else None
        value = code.value(given[binding.position]) if binding.position < len(given) else UNDEFINED
    elif source.kind() == "import_statement":
        value = imported(code, here.at(part(source, "source")))
    elif source.kind() == "variable_declarator":
        initial = source.field("value")
        value = code.value(here.at(initial)) if initial else None
    else:
        value = code.value(here)
    for key in binding.path:
        value = objects.member(code, value, key)
    if binding.default and value in (UNDEFINED, None):
        return code.value(here.at(binding.default))
    return value


def _with_assigned_members(
    code: "Evaluator", value: Object | None, name: str, binding: Binding, at: Expression
) -> Value:
    """Adds each `name.key = …`. That is also how an enum is compiled, in a function whose parameter has its name."""
    members = {}
    for assignment in at.module.assignments_in(binding.scope).get(f"{name}.", ()):
        target = part(assignment, "left")
        is_enum_member = not (value and value.members) and part(target, "index").kind() == "string"
        if (is_enum_member or code.scopes.binding(name, assignment) == binding) and (
            key := objects.key_read(code, at.at(target))
        ):
            members[key] = at.at(assignment)
    if not members:
        return value
    return replace(value, members={**value.members, **members}) if value else Object(members)


def imported(code: "Evaluator", specifier: Expression) -> Value:
    name = code.text(specifier)
    if name is None:
        return None
    module = code.scopes.imported(name, specifier.module)
    return Namespace(module) if module else Package(name)


def exported(code: "Evaluator", module: Module, name: str, visited: tuple[Module, ...] = ()) -> Value:
    if module in visited:
        return None
    top = Expression(module.root, module)
    passed_on = []
    for statement in elements(module.root):
        if statement.kind() == "export_statement":
            if (value := _exported_by(code, top.at(statement), name)) is not None:
                return value
            if any(child.kind() == "*" for child in statement.children()):
                passed_on.append(imported(code, top.at(part(statement, "source"))))
        elif statement.text().startswith("__exportStar("):
            passed_on += [code.value(top.at(each)) for each in arguments(elements(statement)[0])[:1]]
    if (value := _exported_by_assignment(code, top, name)) is not None:
        return value
    for other in passed_on:
        if isinstance(other, Namespace) and (value := exported(code, other.module, name, (*visited, module))):
            return value
    return None


def _exported_by(code: "Evaluator", statement: Expression, name: str) -> Value:
    node = statement.node
    declaration, source = node.field("declaration"), node.field("source")
    if any(child.kind() == "default" for child in node.children()):
        return code.value(statement.at(declaration or part(node, "value"))) if name == "default" else None
    if declaration:
        binding = code.scopes.binding(name, node)
        return _bound(code, name, binding, statement) if binding and contains(node, binding.source) else None
    for clause in elements(node):
        if clause.kind() == "namespace_export" and source and elements(clause)[0].text() == name:
            return imported(code, statement.at(source))
        for specifier in elements(clause) if clause.kind() == "export_clause" else ():
            local = part(specifier, "name")
            if (specifier.field("alias") or local).text() == name:
                if source:
                    return objects.member(code, imported(code, statement.at(source)), local.text())
                return code.value(statement.at(local))
    return None


def _exported_by_assignment(code: "Evaluator", top: Expression, name: str) -> Value:
    """CommonJS. The compiler first sets every export to `void 0`, so the last assignment counts."""
    assignments = top.module.assignments_in(top.node)
    if named := assignments.get(f"exports.{name}") or assignments.get(f"module.exports.{name}"):
        value = code.value(top.at(named[-1]))
        # A compiled enum is exported while it is still empty.
        binding = code.scopes.binding(name, top.node)
        is_empty = isinstance(value, Object) and not value.members
        return _bound(code, name, binding, top) if binding and is_empty else value
    if whole := assignments.get("module.exports"):
        value = code.value(top.at(whole[-1]))
        return value if name == "default" else objects.member(code, value, name)
    for getter in top.module.root.find_all(pattern=f'Object.defineProperty(exports, "{name}", $_)'):
        if returned := getter.find(kind="return_statement"):
            return code.value(top.at(elements(returned)[0]))
    return None
