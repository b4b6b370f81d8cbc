"""Takes away a `Field(…)` whose last keyword is removed, and the imports that only it needed."""

import ast
from collections.abc import Collection, Iterator

from editor.core.source.python.layout import edit_items, item_spans, subscript_items
from editor.core.source.python.module import Module, last_name
from editor.core.source.reader import Replacement


def without_calls(module: Module, calls: Collection[ast.Call]) -> dict[ast.Call, list[Replacement]]:
    """The edits that remove each call. One that cannot simply go is not among them."""
    removals = {}
    for call in calls:
        parent = module.parents[call]
        if isinstance(parent, ast.Tuple):
            removals[call] = _out_of_annotated(module, module.parents[parent], call, calls)
        elif annotation := _annotation_of_default(parent, call):
            removals[call] = _default_removed(module, annotation, call)
    return {call: edits for call, edits in removals.items() if edits}


def _out_of_annotated(module: Module, node: ast.AST, call: ast.Call, calls: Collection[ast.Call]) -> list[Replacement]:
    if not isinstance(node, ast.Subscript) or last_name(node) != "Annotated":
        return []
    items = subscript_items(node)
    if sum(item in calls for item in items) > 1:
        return []
    if len(items) > 2:
        return edit_items(module, node, [items.index(call)], [])
    start, end = item_spans(module, node)[0]
    around = module.text[module.start(node) : start] + module.text[end : module.start(call)]
    # A type of several lines needs the brackets, and a comment is not ours to remove.
    if "\n" in module.text[start:end] or "#" in around + module.text[module.end(call) : module.end(node)]:
        return []
    return [
        Replacement(module.path, module.start(node), start, ""),
        Replacement(module.path, end, module.end(node), ""),
    ]


def _annotation_of_default(parent: ast.AST, call: ast.Call) -> ast.expr | None:
    """None unless the call is a default that can go. A parameter needs one if a parameter before it has one."""
    if isinstance(parent, ast.AnnAssign):
        return parent.annotation
    if not isinstance(parent, ast.arguments):
        return None
    if call in parent.kw_defaults:
        return parent.kwonlyargs[parent.kw_defaults.index(call)].annotation
    if call is parent.defaults[0]:
        return [*parent.posonlyargs, *parent.args][-len(parent.defaults)].annotation
    return None


def _default_removed(module: Module, annotation: ast.expr, call: ast.Call) -> list[Replacement]:
    start = module.end(annotation)
    if module.text[start : module.start(call)].strip() != "=":
        return []
    return [Replacement(module.path, start, module.end(call), "")]


def unused_imports(module: Module, removals: list[Replacement], needed: Collection[str]) -> Iterator[Replacement]:
    """Removes `Field` and `Annotated` from the imports, if all their uses go. `needed` packages get new uses."""
    for statement in module.tree.body:
        if not isinstance(statement, ast.ImportFrom) or statement.module in needed:
            continue
        for index, alias in enumerate(statement.names):
            if alias.name in ("Field", "Annotated") and _all_uses_go(module, alias.asname or alias.name, removals):
                yield from _import_removed(module, statement, index)
                break


def _all_uses_go(module: Module, name: str, removals: list[Replacement]) -> bool:
    starts = [module.start(use) for use in module.mentions.get(name, [])]
    is_quoted = any(f"{quote}{name}" in module.text for quote in "'\"")
    are_removed = all(any(edit.start <= start < edit.end for edit in removals) for start in starts)
    return bool(starts) and are_removed and not is_quoted


def _import_removed(module: Module, statement: ast.ImportFrom, index: int) -> Iterator[Replacement]:
    start, end, names = module.start(statement), module.end(statement), statement.names
    if "#" in module.source(statement) or module.before(start) or module.after(end).strip():
        return
    if len(names) == 1:
        yield Replacement(module.path, start, end + 1, "")
    elif index == 0:
        yield Replacement(module.path, module.start(names[0]), module.start(names[1]), "")
    else:
        yield Replacement(module.path, module.end(names[index - 1]), module.end(names[index]), "")
