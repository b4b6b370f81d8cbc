"""The spots in the code that hold a value or could hold one, and what is written there. See also `runs.py`."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass

from ast_grep_py import SgNode

from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.source.javascript.literals import literals_of, quoted
from editor.core.source.javascript.syntax import Module, arguments, callee, elements, end, parent, part, start
from editor.core.source.reader import COMMENTS_IN_LIST, CannotWrite, Replacement

_TAKES_A_METHOD = {"identifier", "call_expression", "member_expression", "parenthesized_expression"}


class Declaration(ABC):
    @abstractmethod
    def write(self, value: Json) -> list[Replacement]:
        """Raises `CannotWrite`."""


@dataclass(frozen=True)
class AtNode(Declaration):
    module: Module
    node: SgNode


@dataclass(frozen=True)
class NewMember(AtNode):
    """A key that an object literal does not have yet."""

    key: str

    def write(self, value: Json) -> list[Replacement]:
        module, members = self.module, elements(self.node)
        keys = [key for member in members if (key := member.field("key"))]
        key_quote = keys[0].text()[0] if keys and all(key.kind() == "string" for key in keys) else ""
        colon = ":" if keys and module.text[end(keys[0]) + 1] != " " else ": "
        member = key_quote + self.key + key_quote + colon + _code(value, module, _quote_in(self.node))
        if not members:
            return [module.insert(start(self.node) + 1, f" {member} ")]
        # It goes where people put it: after the name or the type. After a spread, that could overwrite it.
        leading = [parent(key) for key in keys if key.text().strip("\"'") in ("name", "type")]
        has_spread = any(each.kind() == "spread_element" for each in members)
        previous = leading[0] if leading and not has_spread else members[-1]
        if not module.starts_line(start(previous)):
            return [module.insert(end(previous), f",{colon[1:]}{member}")]
        line_break = "\n" + module.indent_at(start(previous))
        comma = previous.next()
        if comma and comma.kind() == ",":
            return [module.insert(_after_comment(comma), f"{line_break}{member},")]
        if _after_comment(previous) != end(previous):
            # Going before the last member leaves its comment where it is.
            return [module.insert(start(previous), f"{member},{line_break}")]
        return [module.insert(end(previous), f",{line_break}{member}")]


@dataclass(frozen=True)
class Member(AtNode):
    """A member of an object literal or an argument, which is there to be removed."""

    def write(self, value: Json) -> list[Replacement]:
        following, previous = self.node.next(), self.node.prev()
        if following and following.kind() == ",":
            before = len(self.module.text[: start(self.node)].rstrip())
            if self.module.starts_line(start(self.node)) or not (after := following.next()):
                return [self.module.replace(before, end(following), "")]
            return [self.module.replace(start(self.node), start(after), "")]
        first = start(previous if previous and previous.kind() == "," else self.node)
        return [self.module.replace(first, end(self.node), "")]


@dataclass(frozen=True)
class NewArgument(AtNode):
    """The description that `server.tool(name, …)` can take after this node, its first argument."""

    def write(self, value: Json) -> list[Replacement]:
        on_own_line = self.module.starts_line(start(self.node))
        gap = "\n" + self.module.indent_at(start(self.node)) if on_own_line else " "
        return [self.module.insert(end(self.node), f",{gap}{quoted(value, self.module, self.node.text()[0])}")]


@dataclass(frozen=True)
class NewCall(AtNode):
    """The end of a zod schema, where `.describe()` or `.meta()` can follow."""

    key: str

    def write(self, value: Json) -> list[Replacement]:
        module, node = self.module, self.node
        text = quoted(value, module)
        call = f".describe({text})" if self.key == "description" else f".meta({{ {self.key}: {text} }})"
        if node.kind() == "shorthand_property_identifier":
            return [module.insert(end(node), f": {node.text()}{call}")]
        if node.kind() not in _TAKES_A_METHOD:
            return [module.insert(start(node), "("), module.insert(end(node), f"){call}")]
        if node.kind() == "call_expression" and (method := callee(node).field("property")):
            dot = start(method) - 1
            if module.starts_line(dot):
                call = "\n" + module.indent_at(dot) + call
        return [module.insert(end(node), call)]


@dataclass(frozen=True)
class Call(AtNode):
    """A call of `.describe()`, which is there to be removed."""

    def write(self, value: Json) -> list[Replacement]:
        dot = start(part(callee(self.node), "property")) - 1
        before = self.module.text[:dot].rstrip()
        # A comment that ends the line before keeps its line break.
        ends_in_comment = any(child.kind() == "comment" for child in callee(self.node).children())
        return [self.module.replace(dot if ends_in_comment else len(before), end(self.node), "")]


@dataclass(frozen=True)
class ZodType(AtNode):
    """The call `z.string()`, which an enum replaces, or `z.enum()`, which `z.string()` replaces."""

    def write(self, value: Json) -> list[Replacement]:
        method, brackets = part(callee(self.node), "property"), part(self.node, "arguments")
        given = arguments(self.node)
        if value is MISSING:
            options = given[1].text() if len(given) > 1 else ""
            return [self.module.replace(start(method), end(brackets), f"string({options})")]
        values = _code(value, self.module, "") + (", " if given else "")
        return [self.module.replace(start(method), start(brackets) + 1, f"enum({values}")]


@dataclass(frozen=True)
class List(AtNode):
    """An array literal with the values of an enum."""

    def write(self, value: Json) -> list[Replacement]:
        module, items = self.module, elements(self.node)
        quote = _quote_in(self.node)
        if not items or not value:
            return [module.replace(start(self.node), end(self.node), _code(value, module, quote))]
        if any(child.kind() == "comment" for child in self.node.children()):
            raise CannotWrite(COMMENTS_IN_LIST)
        as_written = {literals_of(module, item)[0].text: item.text() for item in items if item.kind() == "string"}
        codes = [(isinstance(each, str) and as_written.get(each)) or _code(each, module, quote) for each in value]
        if len(items) > 1:
            gap = module.text[end(items[0]) : start(items[1])]
        else:
            gap = ",\n" + module.indent_at(start(items[0])) if module.starts_line(start(items[0])) else ", "
        return [module.replace(start(items[0]), end(items[-1]), gap.join(codes))]


def _code(value: Json, module: Module, quote: str) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(_code(each, module, quote) for each in value) + "]"
    return quoted(value, module, quote) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _quote_in(node: SgNode) -> str:
    string = node.find(kind="string")
    return string.text()[0] if string else ""


def _after_comment(node: SgNode) -> int:
    """The end of the node, or of a comment that follows it on its line."""
    following = node.next()
    if following and following.kind() == "comment" and following.range().start.line == node.range().end.line:
        return end(following)
    return end(node)
