"""Follows names, attributes and calls of simple helpers to the expression that they stand for."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from editor.core.source.python.module import Function, Located, Module, last_name, parameters_of
from editor.core.source.python.project import Project
from editor.core.source.reader import Place

# Ends a circle of names or imports.
MAX_STEPS = 24


class Step(NamedTuple):
    """A name that was followed: where it is used, and the node that binds it."""

    mention: ast.AST
    binding: ast.AST
    name: str


@dataclass(frozen=True, eq=False)
class Value:
    node: ast.AST
    module: Module
    project: Project
    steps: tuple[Step, ...] = ()
    arguments: Mapping[ast.AST, "Value"] = field(default_factory=dict)
    """Inside a helper, what its parameters were given."""

    def at(self, node: ast.AST) -> "Value":
        return Value(node, self.module, self.project, self.steps, self.arguments)

    @property
    def place(self) -> Place:
        return Place(self.module.path, self.node.lineno if isinstance(self.node, Located) else 1)

    def resolved(self) -> "Value":
        """As far as it can be followed with certainty."""
        value = self
        for _ in range(MAX_STEPS):
            following = _follow(value) if len(value.steps) < MAX_STEPS else None
            if not following:
                break
            value = following
        return value

    def constant(self) -> object:
        """None if it is not a constant."""
        node = self.resolved().node
        return node.value if isinstance(node, ast.Constant) else None


def _follow(value: Value) -> Value | None:
    node = value.node
    if isinstance(node, ast.Name | ast.Attribute):
        if isinstance(node, ast.Attribute) and node.attr == "value":
            member = value.at(node.value).resolved()
            if isinstance(member.node, ast.Constant):
                return member  # The value of an Enum's member.
        binding = binding_of(value)
        if binding and binding.node in value.arguments:
            return value.arguments[binding.node]
        if not binding or not (bound := _bound_value(binding)):
            return None
        steps = (*value.steps, Step(node, binding.node, last_name(node)))
        return Value(bound, binding.module, value.project, steps, value.arguments)
    if isinstance(node, ast.Call):
        return _returned(value, node)
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
        holder = value.at(node.value).resolved()
        if isinstance(holder.node, ast.Dict):
            for key, item in reversed(list(zip(holder.node.keys, holder.node.values, strict=True))):
                if key is None:
                    break
                if isinstance(key, ast.Constant) and key.value == node.slice.value:
                    return holder.at(item)
    return None


def binding_of(value: Value, depth: int = 0) -> Value | None:
    """The node that binds a name or an attribute, in whichever module. None unless there is exactly one."""
    node, module = value.node, value.module
    if isinstance(node, ast.Name):
        scope = next((each for each in module.scopes_of(node) if (each, node.id) in module.bindings), module.tree)
        return _member(value.at(scope), node.id, depth)
    if not isinstance(node, ast.Attribute) or depth > MAX_STEPS:
        return None
    if isinstance(node.value, ast.Name) and node.value.id in ("self", "cls"):
        around = module.class_around(node)
        return _member(value.at(around), node.attr, depth) if around else None
    owner = binding_of(value.at(node.value), depth + 1)
    if owner and isinstance(made := _bound_value(owner), ast.Call):
        owner = binding_of(owner.at(made.func), depth + 1)  # An instance has the attributes of its class.
    if owner and isinstance(owner.node, ast.Module | ast.ClassDef):
        return _member(owner, node.attr, depth + 1)
    return None


def _member(scope: Value, name: str, depth: int) -> Value | None:
    module, project = scope.module, scope.project
    bindings = module.bindings.get((scope.node, name), [])
    if depth > MAX_STEPS:
        return None
    if bindings and all(isinstance(each, ast.alias) for each in bindings):
        # `try: from .x import y` and `except ImportError: from x import y` name the same thing.
        found = [each for alias in bindings if (each := _imported(scope.at(alias), depth + 1))]
        return found[0] if len({each.node for each in found}) == 1 else None
    if bindings:
        return scope.at(bindings[0]) if len(bindings) == 1 else None
    outer: Iterator[Value | None] = iter(())
    if isinstance(scope.node, ast.ClassDef):
        outer = (binding_of(scope.at(base), depth + 1) for base in scope.node.bases)
    elif isinstance(scope.node, ast.Module):
        outer = (Value(each.tree, each, project) for each in project.star_imports(module))
    return next((found_in for each in outer if each and (found_in := _member(each, name, depth + 4))), None)


def _imported(value: Value, depth: int) -> Value | None:
    alias, project = value.node, value.project
    statement = value.module.parents[alias]
    assert isinstance(alias, ast.alias)
    if not isinstance(statement, ast.ImportFrom):
        module = project.imported(value.module, alias.name if alias.asname else alias.name.partition(".")[0])
        return Value(module.tree, module, project) if module else None
    package = project.imported(value.module, statement.module or "", statement.level)
    if package and package is not value.module:
        member = _member(Value(package.tree, package, project), alias.name, depth)
        if member:
            return member
    module = project.imported(value.module, f"{statement.module or ''}.{alias.name}", statement.level)
    is_there = module and alias.name in module.path
    return Value(module.tree, module, project) if module and is_there else None


def _bound_value(binding: Value) -> ast.AST | None:
    if isinstance(binding.node, Function | ast.ClassDef | ast.Module):
        return binding.node
    statement = binding.module.parents[binding.node]
    return statement.value if isinstance(statement, ast.Assign | ast.AnnAssign) else None


def _returned(value: Value, call: ast.Call) -> Value | None:
    """What a helper with a single `return` gives."""
    if not isinstance(call.func, ast.Name | ast.Attribute) or not (binding := binding_of(value.at(call.func))):
        return None
    function = binding.node
    if not isinstance(function, ast.FunctionDef) or not isinstance(last := function.body[-1], ast.Return):
        return None
    if not last.value or sum(isinstance(each, ast.Return) for each in ast.walk(function)) > 1:
        return None
    steps = (*value.steps, Step(call.func, function, function.name))
    inside = replace(value, node=last.value, module=binding.module, steps=steps)
    parameters = parameters_of(function)
    given = arguments_by_name(value, call, [name for name in parameters if name not in ("self", "cls")])
    is_open = any(isinstance(each, ast.Starred) for each in call.args) or any(not each.arg for each in call.keywords)
    arguments = dict(value.arguments)
    for name, (parameter, default) in parameters.items():
        if name in given:
            arguments[parameter] = given[name]
        elif default and not is_open:
            arguments[parameter] = inside.at(default)
    if function.args.kwarg:
        arguments[function.args.kwarg] = value.at(ExtraKeywords(call, list(parameters)))
    return replace(inside, arguments=arguments)


class ExtraKeywords(ast.AST):
    """What `**kwargs` holds inside a helper: the keywords of a call, but for those that have a parameter."""

    def __init__(self, call: ast.Call, taken: list[str]) -> None:
        self.call = call
        self.taken = taken


def arguments_by_name(value: Value, call: ast.Call, names: list[str]) -> dict[str, Value]:
    given = {}
    for name, argument in zip(names, call.args, strict=False):
        if isinstance(argument, ast.Starred):
            break
        given[name] = value.at(argument)
    return given | {keyword.arg: value.at(keyword.value) for keyword in call.keywords if keyword.arg}


def lineage(cls: Value) -> list[Value]:
    """A class and those of its bases that are in the project, the nearest first."""
    found = [cls]
    for each in found:
        bases = each.node.bases if isinstance(each.node, ast.ClassDef) else []
        for base in bases:
            parent = each.at(base.value if isinstance(base, ast.Subscript) else base).resolved()
            if isinstance(parent.node, ast.ClassDef) and all(parent.node is not known.node for known in found):
                found.append(parent)
    return found
