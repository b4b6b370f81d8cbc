"""Works out what an expression gives by reading the code around it. Nothing is run."""

from collections.abc import Sequence

from editor.core.source.javascript import calls, names, objects, texts
from editor.core.source.javascript.scopes import Scopes
from editor.core.source.javascript.syntax import CLASSES, FUNCTIONS, Module, part, unwrapped
from editor.core.source.javascript.values import Expression, Function, Primitive, Text, Value, truth

# Deeper than real declarations go, and well within Python's stack. It also ends a function that calls itself.
_MAX_DEPTH = 50
# Functions that call each other several times over could otherwise take for ever.
_MAX_STEPS = 20_000

_BY_KIND = {
    "string": texts.literal,
    "template_string": texts.literal,
    "identifier": names.variable,
    "shorthand_property_identifier": names.variable,
    "this": objects.this,
    "member_expression": objects.member_read,
    "subscript_expression": objects.member_read,
    "object": objects.object_literal,
    "enum_declaration": objects.enum,
    "array": objects.array_literal,
    "call_expression": calls.result,
    "new_expression": calls.instance,
    **dict.fromkeys(CLASSES, objects.class_members),
}


class Evaluator:
    def __init__(self, modules: Sequence[Module]) -> None:
        self.scopes = Scopes(modules)
        self._values: dict[Expression, Value] = {}
        self._depth = 0
        self._steps = 0

    def value(self, expression: Expression | None) -> Value:
        if expression is None:
            return None
        if expression in self._values:
            return self._values[expression]
        self._steps = self._steps + 1 if self._depth else 0
        if self._depth > _MAX_DEPTH or self._steps > _MAX_STEPS:
            return None
        # An expression that needs its own value finds it unknown.
        self._values[expression] = None
        self._depth += 1
        value = self._values[expression] = self._evaluate(expression.at(unwrapped(expression.node)))
        self._depth -= 1
        return value

    def text(self, expression: Expression | None) -> str | None:
        """The expression's text, if all of it is known."""
        value = self.value(expression)
        return value.known if isinstance(value, Text) else None

    def call(self, function: Function, given: tuple[Expression, ...]) -> Value:
        return calls.returned(self, function.definition, given)

    def _evaluate(self, expression: Expression) -> Value:
        node = expression.node
        kind = node.kind()
        if kind in _BY_KIND:
            return _BY_KIND[kind](self, expression)
        if kind in ("undefined", "null", "true", "false", "number"):
            return Primitive(node.text())
        if kind == "method_definition" and any(child.kind() == "get" for child in node.children()):
            return calls.returned(self, expression, ())
        if kind in FUNCTIONS:
            return Function(expression)
        if kind == "assignment_expression":
            return self.value(expression.at(part(node, "right")))
        if kind == "ternary_expression":
            holds = truth(self.value(expression.at(part(node, "condition"))))
            branch = "consequence" if holds else "alternative"
            return None if holds is None else self.value(expression.at(part(node, branch)))
        return self._binary(expression) if kind == "binary_expression" else None

    def _binary(self, expression: Expression) -> Value:
        operator = part(expression.node, "operator").text()
        if operator == "+":
            return texts.concatenation(self, expression)
        if operator not in ("??", "||", "&&"):
            return None
        left = self.value(expression.at(part(expression.node, "left")))
        holds = truth(left)
        if operator == "&&":
            takes_left = holds is False
        elif operator == "??" and isinstance(left, Primitive):
            takes_left = not left.is_nullish
        else:
            takes_left = holds is True or (operator == "??" and isinstance(left, Text))
        # Where the left side is unknown, the right is a guess, which is then compared with what the server gives.
        return left if takes_left else self.value(expression.at(part(expression.node, "right")))
