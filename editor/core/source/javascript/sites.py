"""The places where tools are declared: a call, an object, a class or a file that has a tool's name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ast_grep_py import SgNode

from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.syntax import (
    FUNCTIONS,
    Module,
    arguments,
    callee,
    callee_name,
    elements,
    enclosing,
    parent,
    part,
)
from editor.core.source.javascript.values import Array, Expression, Function, Object, Text
from editor.core.source.joined_text import Part, texts_in

_NAME_KEYS = ("name", "toolName", "tool_name", "tool", "id", "method", "key")
_TELLING_KEY = re.compile("desc|schema|param|^args$|^input$", re.IGNORECASE)
_NOT_TOOLS = re.compile("prompt|resource|^(log|debug|info|warn|error|it|test|describe|command|option)$", re.IGNORECASE)
_REGISTERS = re.compile("tool|register|define|^add|^super$", re.IGNORECASE)
# How many helpers and loops a name is followed out of.
_MAX_LEVELS = 3
# How many calls and turns of loops are tried for one site. Nested helpers multiply them.
_MAX_TURNS = 2000
_MIN_KNOWN_CHARACTERS = 3


class Site(NamedTuple):
    at: Expression
    name: Expression
    settings: Object
    """The object with the description and the schemas. It has no members where they are separate arguments."""
    loose: tuple[Expression, ...] = ()
    """The arguments after the name."""


class _Candidate(NamedTuple):
    """Code that has the form of a declaration. Its name may not be a tool's."""

    at: Expression
    name: SgNode | None
    """The argument or key with the name. None if the name is a member of the object or class."""


class Sites:
    def __init__(self, code: Evaluator, names: Sequence[str]) -> None:
        self.code = code
        self._names = set(names)
        self._named: dict[str, list[Site]] = defaultdict(list)
        self._partly_named: list[tuple[list[Part], Site]] = []
        self._turns_left = 0
        for module in code.scopes.modules:
            if self._may_declare(module):
                for candidate in self._candidates_in(module):
                    self._turns_left = _MAX_TURNS
                    self._add(candidate, _MAX_LEVELS)
                self._add_module(module)

    def named(self, name: str) -> list[Site]:
        return self._named.get(name, [])

    def partly_named(self, name: str) -> list[Site]:
        """Those whose name is computed in part, and could be this one."""
        return [site for parts, site in self._partly_named if texts_in(parts, name) is not None]

    def _may_declare(self, module: Module) -> bool:
        text = module.text
        if module.path.endswith((".d.ts", ".d.mts", ".d.cts")):
            return False
        return any(word in text for word in ("tool", "Tool", "TOOL", "escription", *self._names))

    def _candidates_in(self, module: Module) -> Iterator[_Candidate]:
        for node in module.all("object", "class", "class_declaration"):
            if node.kind() == "object":
                yield from self._candidates_in_object(Expression(node, module))
            elif "escription" in node.text():
                yield _Candidate(Expression(node, module), None)
        for called, calls in module.calls.items():
            if not _is_for_something_else(called):
                registers = _REGISTERS.search(called) is not None
                for call in calls:
                    if name := self._name_argument(call, registers):
                        yield _Candidate(Expression(call, module), name)

    def _candidates_in_object(self, literal: Expression) -> Iterator[_Candidate]:
        keys = []
        for member in literal.node.named_children():
            key = member.field("key")
            keys.append((key or member).text().strip("\"'") if member.kind() != "method_definition" else "")
            if key and (key.kind() == "computed_property_name" or keys[-1] in self._names):
                yield _Candidate(literal.at(member), key)
        has_more = any(key.startswith("...") or _TELLING_KEY.search(key) for key in keys)
        if has_more and any(key in _NAME_KEYS for key in keys):
            yield _Candidate(literal, None)

    def _name_argument(self, call: SgNode, registers: bool) -> SgNode | None:
        given = arguments(call)
        if len(given) < 2:
            return None
        for argument in given[:-1][:3]:
            if argument.kind() == "string" and argument.text()[1:-1] in self._names:
                return argument
        if not registers:
            return None
        # A wrapper often takes the server first.
        return given[1] if given[0].text().lower().endswith(("server", "mcp")) else given[0]

    def _add(self, candidate: _Candidate, levels: int) -> None:
        name = self._name_of(candidate)
        if name is None:
            return
        known = self._text_of_name(name)
        if known in self._names:
            if site := self._site(candidate, name):
                self._named[known].append(site)
            return
        if known is not None:
            return
        for each in self._with_arguments(candidate.at) if levels else ():
            if not self._turns_left:
                break
            self._turns_left -= 1
            self._add(candidate._replace(at=each), levels - 1)
        value = self.code.value(name)
        if isinstance(value, Text) and sum(len(piece.text or "") for piece in value.pieces) >= _MIN_KNOWN_CHARACTERS:
            parts = [Part("computed") if each.text is None else Part("literal", each.text) for each in value.pieces]
            if site := self._site(candidate, name):
                self._partly_named.append((parts, site))

    def _add_module(self, module: Module) -> None:
        """A file may be a tool, whose name, description and schema it exports as constants."""
        constants = _exported_constants(module)
        if "description" not in constants:
            return
        for name in (constants[key] for key in _NAME_KEYS if key in constants):
            if (text := self.code.text(name)) in self._names:
                self._named[text].append(Site(Expression(module.root, module), name, Object(constants)))
                return

    def _name_of(self, candidate: _Candidate) -> Expression | None:
        if candidate.name:
            is_computed = candidate.name.kind() == "computed_property_name"
            return candidate.at.at(candidate.name.named_children()[0] if is_computed else candidate.name)
        settings = self.code.value(candidate.at)
        members = settings.members if isinstance(settings, Object) else {}
        names = [members[key] for key in _NAME_KEYS if key in members]
        return next((name for name in names if self.code.text(name) in self._names), names[0] if names else None)

    def _text_of_name(self, name: Expression) -> str | None:
        return name.node.text() if name.node.kind() == "property_identifier" else self.code.text(name)

    def _site(self, candidate: _Candidate, name: Expression) -> Site | None:
        at, node = candidate.at, candidate.at.node
        if node.kind() == "pair":
            return self._site_with(at, name, (at.at(part(node, "value")),))
        if candidate.name:
            given = arguments(node)
            return self._site_with(at, name, tuple(map(at.at, given[given.index(candidate.name) + 1 :])))
        settings = self.code.value(at)
        is_argument = parent(node).kind() == "arguments"
        if not isinstance(settings, Object) or (
            is_argument and _is_for_something_else(callee_name(parent(parent(node))))
        ):
            return None
        return None if _is_prompt(settings.members) else Site(at, name, settings)

    def _site_with(self, at: Expression, name: Expression, loose: tuple[Expression, ...]) -> Site:
        first = self.code.value(loose[0]) if loose else None
        if isinstance(first, Object) and (self._is_settings(first) or _takes_settings(at.node)):
            return Site(at, name, first)
        return Site(at, name, Object(), loose)

    def _is_settings(self, candidate: Object) -> bool:
        """A zod shape can have a parameter that is called `description`, too."""
        if "inputSchema" in candidate.members:
            return True
        texts = [candidate.members.get(key) for key in ("description", "title")]
        return "properties" not in candidate.members and any(isinstance(self.code.value(each), Text) for each in texts)

    def _with_arguments(self, at: Expression) -> Iterator[Expression]:
        """The site once for each call of the function that it stands in, or for each turn of the loop."""
        around = enclosing(at.node, FUNCTIONS | {"for_in_statement"})
        while around and at.arguments_of(around) is not None:
            around = enclosing(around, FUNCTIONS | {"for_in_statement"})
        if around is None:
            return
        for given in self._turns(at.at(around)) or self._calls(at.at(around)):
            yield at.with_arguments(around, given)

    def _turns(self, loop: Expression) -> list[tuple[Expression, ...]]:
        node, call = loop.node, parent(parent(loop.node))
        if node.kind() == "for_in_statement":
            source = node.field("right")
        elif call.kind() == "call_expression" and callee_name(call) in ("forEach", "map", "flatMap"):
            source = callee(call).field("object")
        else:
            return []
        items = self.code.value(loop.at(source)) if source else None
        return [(item,) for item in items.items] if isinstance(items, Array) else []

    def _calls(self, function: Expression) -> Iterator[tuple[Expression, ...]]:
        name = function.node.field("name") or parent(function.node).field("name")
        parameters = function.node.field("parameters") or function.node.field("parameter")
        if not name or not parameters or parameters.text() == "()":
            return
        for module in self.code.scopes.modules:
            for call in module.calls.get(name.text(), ()) if name.text() in module.text else ():
                called = self.code.value(Expression(callee(call), module))
                if isinstance(called, Function) and called.definition.node == function.node:
                    yield tuple(Expression(each, module) for each in arguments(call))


def _exported_constants(module: Module) -> dict[str, Expression]:
    constants = {}
    for statement in elements(module.root):
        declaration = statement.field("declaration") if statement.kind() == "export_statement" else None
        for each in elements(declaration) if declaration else ():
            if each.kind() == "variable_declarator" and (value := each.field("value")):
                constants[part(each, "name").text()] = Expression(value, module)
    return constants


def _is_for_something_else(name: str) -> bool:
    return "tool" not in name.lower() and _NOT_TOOLS.search(name) is not None


def _takes_settings(node: SgNode) -> bool:
    function = node.field("function")
    return function is not None and function.text().endswith(".registerTool")


def _is_prompt(members: Mapping[str, Expression]) -> bool:
    return "inputSchema" not in members and any(key in members for key in ("argsSchema", "uri", "uriTemplate"))
