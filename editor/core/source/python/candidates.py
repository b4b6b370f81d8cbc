"""Finds the places that may declare a tool, and chooses among them."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from editor.core.source.python.module import Function, Module, last_name, parameters_of
from editor.core.source.python.project import Project
from editor.core.source.python.records import Record, call_entries, record_of
from editor.core.source.python.texts import pieces_of
from editor.core.source.python.values import MAX_STEPS, Value
from editor.core.tool import Tool

INPUT_KEYS = ("inputSchema", "input_schema", "parameters", "schema", "args_schema", "input_model", "params")
_NAME_KEYS = ("name", "tool_name", "name_or_fn")
_FUNCTION_KEYS = ("fn", "func", "function", "handler", "name_or_fn")
# Prompts and resources have names and descriptions too.
_NOT_A_TOOL = re.compile(r"prompt|resource|argument|route|command|^(?:Fast|MCP)?(?:MCP|Server)$", re.I)
_STANDARD_DECORATORS = ("staticmethod", "classmethod", "abstractmethod", "override", "cache", "lru_cache", "wraps")
_MENTIONS_TOOLS = re.compile(r"(?<!func)(?<!iter)tool|Tool|TOOL")
_DEFINED_OR_QUOTED = re.compile(r"""(?:def |["'])([\w./-]+)(?=[("'\[])""")
_REGISTERS = re.compile(r"tool|register|from_function", re.I)


@dataclass
class Candidate:
    value: Value
    """The function, or else the call, dict or class that declares the tool."""
    record: Record | None
    """What is given beside the function: `name=`, `description=` and so on."""
    is_registered: bool = True
    name: str = ""

    @property
    def function(self) -> Function | None:
        return self.value.node if isinstance(self.value.node, Function) else None

    def entry(self, *keys: str) -> Value | None:
        entries = self.record.entries if self.record else {}
        return next((entries[key] for key in keys if key in entries), None)


class Candidates:
    def __init__(self, project: Project, tools: Sequence[Tool]) -> None:
        self.project = project
        self._names = {_plain(tool.name) for tool in tools}
        self._endings = {ending for tool in tools for ending in _endings(tool.name)}
        self._by_name: dict[str, list[Candidate]] = defaultdict(list)
        for file in project.files:
            named = map(_plain, _DEFINED_OR_QUOTED.findall(file.text))
            is_relevant = _MENTIONS_TOOLS.search(file.text) or not self._names.isdisjoint(named)
            if is_relevant and (module := project.module(file)):
                self._read(module)

    def best(self, tool: Tool) -> list[Candidate]:
        """Those that fit the tool equally well. Texts are not compared, since they are what gets edited."""
        for is_registered in (True, False):
            for ending in _endings(tool.name):
                is_whole_name = ending == _plain(tool.name)
                if not is_whole_name and ending in self._names and not is_registered:
                    continue
                found = [
                    each for each in self._by_name[ending] if each.is_registered == is_registered and _fits(each, tool)
                ]
                found = [each for each in found if is_registered or _may_be_registered(each)] or found
                if found:
                    return list({(each.value.node, each.value.steps): each for each in found}.values())
        return []

    def _read(self, module: Module) -> None:
        top = Value(module.tree, module, self.project)
        decorators: set[ast.AST] = set()
        functions: list[Function] = [*module.all(ast.FunctionDef), *module.all(ast.AsyncFunctionDef)]
        for function in functions:
            decorators.update(function.decorator_list)
            self._read_function(top.at(function), function)
        for call in module.all(ast.Call):
            if call not in decorators and not _NOT_A_TOOL.search(last_name(call)):
                self._read_call(top.at(call), call)
        for node in module.all(ast.Dict):
            if any(isinstance(key, ast.Constant) and key.value in INPUT_KEYS for key in node.keys):
                self._read_record(top.at(node))
        for row in module.all(ast.Tuple):
            self._read_row(top.at(row), row)
        for cls in module.all(ast.ClassDef):
            self._read_record(top.at(cls))

    def _read_function(self, value: Value, function: Function) -> None:
        if any(
            re.fullmatch("prompt|resource|call_tool|list_tools", last_name(each)) for each in function.decorator_list
        ):
            return
        for decorator in function.decorator_list:
            record = (
                Record(value.at(decorator), call_entries(value.at(decorator), decorator))
                if isinstance(decorator, ast.Call)
                else None
            )
            if _REGISTERS.search(last_name(decorator)) or (record and "description" in record.entries):
                self._add_function(value, record)
                return
        if ast.get_docstring(function, clean=False):
            self._add(function.name, Candidate(value, None, is_registered=False))

    def _add_function(self, value: Value, record: Record | None) -> None:
        candidate = Candidate(value, record)
        name = candidate.entry(*_NAME_KEYS)
        if not name and record and isinstance(call := record.holder.node, ast.Call):
            name = next((each for each in map(record.holder.at, call.args) if isinstance(each.constant(), str)), None)
        assert candidate.function
        self._add((_name_in(name) if name else "") or candidate.function.name, candidate)

    def _read_call(self, value: Value, call: ast.Call) -> None:
        """`Tool(name=…)`, `add_tool(function, …)`, `tool(…)(function)`, or a helper that is given a tool's name."""
        registers = _REGISTERS.search(last_name(call))
        if registers:
            options = call.func if isinstance(call.func, ast.Call) else call
            given = [*call.args, *(each.value for each in call.keywords if each.arg in _FUNCTION_KEYS)]
            for argument in map(value.at, given):
                functions = list(filter(None, map(_function_behind, _turns_of_loop(argument) or [argument])))
                if functions:
                    record = Record(value.at(options), call_entries(value.at(options), options))
                    for function in functions:
                        self._add_function(function, record)
                    return
        arguments = [*call.args[:2], *(each.value for each in call.keywords if each.arg in _NAME_KEYS)]
        has_name = any(
            isinstance(each, ast.Constant) and _plain(str(each.value)) in self._endings for each in arguments
        )
        if registers or has_name or any(each.arg in INPUT_KEYS for each in call.keywords):
            self._read_record(value)

    def _read_row(self, value: Value, row: ast.Tuple) -> None:
        """A row of a table that a loop registers: `(function, "name", "description")`, in any order."""
        texts = {
            each: each.value for each in row.elts if isinstance(each, ast.Constant) and isinstance(each.value, str)
        }
        names = [each for each, text in texts.items() if _plain(text) in self._names and " " not in text]
        descriptions = [each for each, text in texts.items() if " " in text]
        if len(names) != 1 or len(descriptions) != 1:
            return
        functions = [_function_behind(value.at(each)) for each in row.elts if each not in texts]
        if function := next(filter(None, functions), None):
            entries = {"name": value.at(names[0]), "description": value.at(descriptions[0])}
            self._add(texts[names[0]], Candidate(function, Record(value, entries), is_registered=False))

    def _read_record(self, value: Value) -> None:
        record = record_of(value)
        if not record:
            return
        candidate = Candidate(value, record)
        if not candidate.entry(*INPUT_KEYS) and isinstance(value.node, ast.Call):
            candidate.record = Record(value, call_entries(value, value.node))
        is_tool = isinstance(value.node, ast.Call | ast.ClassDef) and candidate.entry("description")
        if not candidate.entry(*INPUT_KEYS):
            if not is_tool or not re.search("Tool", last_name(value.node) or getattr(value.node, "name", "")):
                return
            candidate.is_registered = False
        name = candidate.entry(*_NAME_KEYS)
        if name and value.resolved().node is not value.node and name.resolved().steps[:1] == record.holder.steps[:1]:
            return  # The name is set inside the helper, so the declaration is read there.
        self._add(_name_in(name) if name else _key_of(value), candidate)

    def _add(self, name: str, candidate: Candidate) -> None:
        if _plain(name) in self._endings:
            self._by_name[_plain(name)].append(replace(candidate, name=name))


def _plain(name: str) -> str:
    """Servers turn `list_items` into `list-items` or `listItems`."""
    return name.lower().replace("_", "").replace("-", "").replace(".", "").replace("/", "")


def _endings(name: str) -> list[str]:
    """The name, and then what is left of it without each prefix that mounting a server may have added."""
    starts = [0, *(separator.end() for separator in re.finditer(r"[_./-]+", name))]
    return [ending for start in starts if (ending := _plain(name[start:]))]


def _name_in(value: Value) -> str:
    """The name, or its known end. Empty if nothing is known."""
    node = value.resolved().node
    if isinstance(node, ast.Attribute) and last_name(node.value) == "self" and (cls := value.module.class_around(node)):
        # `self.name`, which the class passes to `super().__init__`.
        calls = [each for each in ast.walk(cls) if isinstance(each, ast.Call) and last_name(each) == "__init__"]
        given = [
            each
            for call in calls
            for each in [*call.args[:1], *(k.value for k in call.keywords if k.arg in _NAME_KEYS)]
        ]
        return str(value.at(given[0]).constant() or "") if given else ""
    name = ""
    for piece in pieces_of(value):
        name = name + piece.text.text if piece.text else ""
    return name


def _key_of(value: Value) -> str:
    """The key in `{"tool_name": {…}}`."""
    parent = value.module.parents[value.node]
    if isinstance(parent, ast.Dict) and value.node in parent.values:
        key = next(key for key, item in zip(parent.keys, parent.values, strict=True) if item is value.node)
        return _name_in(value.at(key)) if key else ""
    return ""


def _turns_of_loop(value: Value) -> list[Value]:
    """What `tool` stands for inside `for tool in [search, fetch]`. Empty if it is not such a loop's variable."""
    if not isinstance(value.node, ast.Name):
        return []
    for node in value.module.ancestors(value.node):
        if isinstance(node, ast.For) and last_name(node.target) == value.node.id:
            listed = value.at(node.iter).resolved()
            return list(map(listed.at, listed.node.elts)) if isinstance(listed.node, ast.List | ast.Tuple) else []
    return []


def _function_behind(value: Value) -> Value | None:
    """Sees through a wrapper, as in `add_tool(logged(search))`."""
    node = value.node
    if isinstance(node, ast.Call):
        return (
            _function_behind(value.at(node.args[0])) if node.args and not _REGISTERS.search(last_name(node)) else None
        )
    found = value.resolved()
    if not isinstance(found.node, Function):
        return None
    # `@wraps(other)` gives a function the name, docstring and signature of the other.
    for decorator in found.node.decorator_list:
        if isinstance(decorator, ast.Call) and last_name(decorator) == "wraps" and decorator.args:
            return _function_behind(found.at(decorator.args[0])) if len(found.steps) < MAX_STEPS else None
    return Value(found.node, found.module, found.project)


def _may_be_registered(candidate: Candidate) -> bool:
    """A row in a table, or an unknown decorator, may be the server's own way to register a function."""
    if candidate.function and candidate.record:
        return True
    decorators = candidate.function.decorator_list if candidate.function else []
    return any(last_name(each) not in _STANDARD_DECORATORS for each in decorators)


def _fits(candidate: Candidate, tool: Tool) -> bool:
    """A function must have the tool's parameters, unless it has a schema beside it or takes a model."""
    function = candidate.function
    if not function or candidate.entry(*INPUT_KEYS):
        return True
    parameters = {_plain(name) for name in parameters_of(function)}
    has_aliases = any(isinstance(each, ast.keyword) and each.arg == "alias" for each in ast.walk(function.args))
    return has_aliases or all(_plain(name) in parameters for name in tool.arguments)
