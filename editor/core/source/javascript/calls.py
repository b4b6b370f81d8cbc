"""The values of calls: of the server's own simple functions, and of the library functions that declarations use."""

import re
from typing import TYPE_CHECKING

from ast_grep_py import SgNode

from editor.core.source.javascript import names, texts, zod
from editor.core.source.javascript.syntax import FUNCTIONS, arguments, callee, callee_name, elements, part
from editor.core.source.javascript.values import Array, Expression, Function, Object, Text, Value, Zod, truth

if TYPE_CHECKING:
    from editor.core.source.javascript.evaluator import Evaluator

_DEDENTS = re.compile(r"_?(dedent|outdent|stripIndent)(_\d|\d)?(\.default)?$", re.IGNORECASE)
_IMPORT_HELPERS = {"__importStar", "__importDefault", "__toESM", "_interopRequireDefault"}
_COPIES = {"freeze", "structuredClone", "cloneDeep"}
# Converters to JSON Schema, and wrappers that tidy their result, go by many names.
_CONVERTS = re.compile("schema|json", re.IGNORECASE)


def result(code: "Evaluator", call: Expression) -> Value:
    function, name = callee(call.node), callee_name(call.node)
    template = part(call.node, "arguments")
    given = tuple(call.at(each) for each in arguments(call.node))
    if _DEDENTS.search(function.text()[-40:]):
        text = code.value(given[0] if given else call.at(template))
        return texts.dedented(text) if isinstance(text, Text) else None
    if template.kind() == "template_string":
        return None
    if given and (function.text() in ("require", "import")):
        return names.imported(code, given[0])
    if given and (name in _IMPORT_HELPERS or name in _COPIES):
        return code.value(given[0])
    owner = code.value(call.at(part(function, "object"))) if function.kind() == "member_expression" else None
    if isinstance(owner, Text | Array):
        return _built_in(code, owner, name, given)
    if function.kind() == "member_expression" and part(function, "object").text() == "Object":
        return _of_object(code, name, given)
    if isinstance(owner, Zod):
        return zod.method_call(owner, name, call, given)
    definition = code.value(call.at(function))
    value = returned(code, definition.definition, given) if isinstance(definition, Function) else None
    if isinstance(value, Text | Zod | Array):
        return value
    if given and _converts(name, given[0]) and isinstance(schema := code.value(given[0]), Zod):
        return value if isinstance(value, Object) and value.converted else schema
    return value or zod.library_call(code, owner or definition, name, call, given) or _passed_on(code, name, given)


def _converts(name: str, argument: Expression) -> bool:
    """Whether the function converts its argument to JSON Schema, or is handed what such a function gives."""
    is_converted = argument.node.kind() == "call_expression" and "jsonschema" in callee_name(argument.node).lower()
    return is_converted or _CONVERTS.search(name) is not None


def _passed_on(code: "Evaluator", name: str, given: tuple[Expression, ...]) -> Value:
    first = code.value(given[0]) if given and _CONVERTS.search(name) else None
    return first if isinstance(first, Object) else None


def instance(code: "Evaluator", construction: Expression) -> Value:
    made = code.value(construction.at(callee(construction.node)))
    return made if isinstance(made, Object) else None


def returned(code: "Evaluator", function: Expression, given: tuple[Expression, ...]) -> Value:
    """What a function gives, if it is certain which `return` is reached."""
    body = function.with_arguments(function.node, given).at(part(function.node, "body"))
    if body.node.kind() != "statement_block":
        return code.value(body)
    for statement in elements(body.node):
        if statement.kind() == "if_statement" and _returns(statement):
            holds = truth(code.value(body.at(part(statement, "condition"))))
            if holds is False and not statement.field("alternative"):
                continue
            if not holds:
                return None
            branch = part(statement, "consequence")
            statement = elements(branch)[-1] if branch.kind() == "statement_block" else branch
        if statement.kind() == "return_statement":
            return code.value(body.at(elements(statement)[0])) if elements(statement) else None
        if _returns(statement):
            return None
    return None


def _returns(node: SgNode) -> bool:
    if node.kind() in FUNCTIONS or node.kind().endswith(("expression", "declaration", "expression_statement")):
        return False
    return node.kind() == "return_statement" or any(_returns(child) for child in node.named_children())


def _built_in(code: "Evaluator", owner: Text | Array, name: str, given: tuple[Expression, ...]) -> Value:
    if isinstance(owner, Text):
        if name in ("trim", "trimStart", "trimEnd"):
            return texts.trimmed(owner, left=name != "trimEnd", right=name != "trimStart")
        return None
    if name == "join":
        separator = code.text(given[0]) if given else ","
        return None if separator is None else texts.joined(code, owner, separator)
    if name == "filter" and given and given[0].node.text() == "Boolean":
        return texts.without_empty_items(code, owner)
    return None


def _of_object(code: "Evaluator", name: str, given: tuple[Expression, ...]) -> Value:
    found = [value for each in given if isinstance(value := code.value(each), Object)]
    if name == "assign" and found:
        members = {key: member for each in found for key, member in each.members.items()}
        # A new key goes into the last object, where no other can overwrite it.
        return Object(members, tuple(literal for each in reversed(found) for literal in each.literals))
    if name == "values" and found:
        return Array(tuple(found[0].members.values()))
    return None
