"""Whether code other than the tools' fields uses a constant, which must then stay as it is."""

from collections.abc import Iterator

from ast_grep_py import SgNode

from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.fields import Reading
from editor.core.source.javascript.syntax import contains, enclosing, parent, part
from editor.core.source.javascript.values import Array, Expression, Text, Value, Zod
from editor.core.source.reader import Place

# Code that lists or registers tools reads these from each of them.
_TOOL_KEYS = {"description", "title", "enum"}
_NO_USE = {"import_specifier", "export_specifier", "import_clause", "export_statement", "type_query"}
_DECLARING_FIELDS = ("name", "left", "pattern", "key", "parameter")
_MAX_HOLDERS = 5


def other_use(code: Evaluator, reading: Reading, by_fields: set[SgNode]) -> Place | None:
    """`by_fields` are the names through which the fields of tools read it."""
    for step in reading.trail:
        for use in _uses_of_the_same_name(code, step):
            if use.node not in by_fields and _holds(code.value(use), reading.node):
                return use.module.place(use.node)
    return None


def _uses_of_the_same_name(code: Evaluator, step: Expression) -> Iterator[Expression]:
    name = _name(step.node)
    if name in _TOOL_KEYS and step.node.kind() == "member_expression":
        return
    names = {name}
    binding = code.scopes.binding(name, step.node)
    if binding and binding.path:
        names.add(str(binding.path[-1]))
    # A name that is declared inside a function means nothing outside it.
    local = binding.scope if binding and step.node.field("object") is None and binding.scope.parent() else None
    for module in [step.module] if local else code.scopes.modules:
        waiting = [each for each in names if each in module.text]
        for each in waiting:
            for node in module.names_in(local or module.root).get(each, ()):
                alias = parent(node).field("alias")
                if alias and alias.text() not in waiting:
                    waiting.append(alias.text())
                use = parent(node) if node.kind() == "property_identifier" else node
                if use.kind() != "pair" and not _is_declaration(use):
                    # Inside the helper that the field was read through, the same arguments hold.
                    yield Expression(use, module, step.given if module is step.module else ())


def _name(node: SgNode) -> str:
    return (node.field("property") or node.field("index") or node).text().strip("\"'")


def _is_declaration(use: SgNode) -> bool:
    """It declares, imports or exports the name, or names its type. None of that reads the value."""
    holder = parent(use)
    if holder.kind() in _NO_USE or holder.kind().endswith(("_pattern", "formal_parameters")):
        return True
    if holder.kind() != "binary_expression" and any(holder.field(name) == use for name in _DECLARING_FIELDS):
        return True
    # A helper tests whether it was given a value.
    if holder.kind() == "ternary_expression" and holder.field("condition") == use:
        return True
    if holder.kind() == "binary_expression" and part(holder, "operator").text() == "&&":
        return True
    assignment = holder if holder.kind() == "assignment_expression" else parent(holder)
    if assignment.kind() != "assignment_expression":
        return False
    return part(assignment, "left").text().startswith(("exports.", "module.exports"))


def _holds(value: Value, node: SgNode) -> bool:
    if isinstance(value, Text):
        return any(piece.literal and piece.literal.node == node for piece in value.pieces)
    if isinstance(value, Array):
        is_same = value.literal is not None and value.literal.node == node
        return is_same or any(item.node == node for item in value.items)
    return isinstance(value, Zod) and value.chain[-1].call.node == node


def may_be_reused(code: Evaluator, at: Expression, depth: int = 0) -> bool:
    """Whether the expression stands in a constant or a function that is used more than once."""
    holder = enclosing(at.node, {"variable_declarator", "function_declaration"})
    if holder is None:
        return False
    uses = [
        use
        for use in _uses_of_the_same_name(code, at.at(part(holder, "name")))
        if not (use.module is at.module and contains(holder, use.node)) and not _only_parses(use.node)
    ]
    return len(uses) > 1 or depth > _MAX_HOLDERS or any(may_be_reused(code, use, depth + 1) for use in uses)


def _only_parses(use: SgNode) -> bool:
    return parent(use).kind() == "member_expression" and "parse" in _name(parent(use)).lower()
