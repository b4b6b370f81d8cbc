"""Named values, whether the code writes them as a dict, as the arguments of a call or as a class's attributes."""

import ast
from typing import NamedTuple

from editor.core.source.python.module import last_name, parameters_of
from editor.core.source.python.values import MAX_STEPS, ExtraKeywords, Value, arguments_by_name, binding_of, lineage


class Record(NamedTuple):
    holder: Value
    """The dict, call or class. A new entry goes there."""
    entries: dict[str, Value]


def record_of(value: Value, depth: int = 0) -> Record | None:
    holder = value.resolved()
    node = holder.node
    if depth > MAX_STEPS // 4:
        return None
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        left, right = record_of(holder.at(node.left), depth + 1), record_of(holder.at(node.right), depth + 1)
        return Record(right.holder, (left.entries if left else {}) | right.entries) if right else left
    if isinstance(node, ast.Call) and (copied := _copied(node)):
        record = record_of(holder.at(copied), depth + 1)
    elif isinstance(node, ast.Call):
        record = Record(holder, call_entries(holder, node, depth))
    elif isinstance(node, ExtraKeywords):
        entries = call_entries(holder, node.call, depth)
        record = Record(holder.at(node.call), {key: entries[key] for key in entries if key not in node.taken})
    elif isinstance(node, ast.Dict):
        record = Record(holder, _dict_entries(holder, node, depth))
    elif isinstance(node, ast.ClassDef):
        return Record(holder, _class_entries(holder))
    else:
        return None
    return Record(record.holder, record.entries | _later_entries(holder, depth)) if record else None


def _copied(call: ast.Call) -> ast.expr | None:
    if last_name(call) not in ("dict", "copy", "deepcopy", "cast", "MappingProxyType") or call.keywords:
        return None
    if call.args:
        return call.args[-1]
    return call.func.value if isinstance(call.func, ast.Attribute) else None


def _spread(value: Value, depth: int) -> dict[str, Value]:
    record = record_of(value, depth + 1)
    return record.entries if record else {}


def _dict_entries(holder: Value, node: ast.Dict, depth: int) -> dict[str, Value]:
    entries: dict[str, Value] = {}
    for key, item in zip(node.keys, node.values, strict=True):
        if key is None:
            entries |= _spread(holder.at(item), depth)
        elif isinstance(name := holder.at(key).constant(), str):
            entries[name] = holder.at(item)
    return entries


def call_entries(holder: Value, call: ast.Call, depth: int = 0) -> dict[str, Value]:
    entries = _spread(holder.at(call.args[0]), depth) if call.args and last_name(call) == "dict" else {}
    for keyword in call.keywords:
        if not keyword.arg:
            entries |= _spread(holder.at(keyword.value), depth)
    return entries | arguments_by_name(holder, call, _positional_names(holder.at(call.func)) if call.args else [])


def _positional_names(callee: Value) -> list[str]:
    """What a function or a class of the project calls its positional arguments."""
    binding = binding_of(callee)
    if not binding:
        return []
    function: ast.AST | None = binding.node
    if isinstance(binding.node, ast.ClassDef):
        body = [each for cls in reversed(lineage(binding)) for each in getattr(cls.node, "body", [])]
        methods = {each.name: each for each in body if isinstance(each, ast.FunctionDef)}
        if not (function := methods.get("__init__")):
            return [last_name(each.target) for each in body if isinstance(each, ast.AnnAssign)]
    if not isinstance(function, ast.FunctionDef):
        return []
    return [name for name in parameters_of(function) if name not in ("self", "cls")]


def _class_entries(holder: Value) -> dict[str, Value]:
    """Attributes, and methods that only return a value: `get_name` counts as `name`."""
    entries = {}
    for cls in reversed(lineage(holder)):
        for statement in getattr(cls.node, "body", []):
            if isinstance(statement, ast.Assign):
                entries[last_name(statement.targets[0])] = cls.at(statement.value)
            elif isinstance(statement, ast.AnnAssign) and statement.value:
                entries[last_name(statement.target)] = cls.at(statement.value)
            elif isinstance(statement, ast.FunctionDef):
                *before, last = statement.body
                if isinstance(last, ast.Return) and last.value and all(isinstance(each, ast.Expr) for each in before):
                    entries[statement.name.removeprefix("get_")] = cls.at(last.value)
    return entries


def _later_entries(holder: Value, depth: int) -> dict[str, Value]:
    """What `schema["key"] = …` and `schema.update(…)` add after `schema = {…}`, in the same scope."""
    module = holder.module
    statement = module.parents.get(holder.node)
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return {}
    target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
    scope = next(module.scopes_of(statement))
    entries = {}
    for mention in reversed(module.mentions.get(last_name(target), [])):
        use = module.parents[mention]
        outer = module.parents[use]
        if not isinstance(mention, ast.Name) or next(module.scopes_of(mention)) is not scope:
            continue
        if isinstance(use, ast.Subscript) and isinstance(outer, ast.Assign) and use in outer.targets:
            if isinstance(key := holder.at(use.slice).constant(), str):
                entries[key] = holder.at(outer.value)
        elif isinstance(use, ast.Attribute) and use.attr == "update" and isinstance(outer, ast.Call) and outer.args:
            entries |= _spread(holder.at(outer.args[0]), depth)
    return entries
