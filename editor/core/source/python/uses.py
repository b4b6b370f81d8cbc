"""Whether a name that gives a tool's field is also used by other code."""

import ast
from collections.abc import Iterable, Iterator

from editor.core.i18n import Message
from editor.core.source.python.project import Project
from editor.core.source.python.values import Step, Value, binding_of
from editor.core.source.reader import CannotWrite

_USED_ELSEWHERE = Message("`{name}` is also used by other code, at {path}:{line}.")


class Uses:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._by_tools: set[ast.AST] = set()
        self._mentions: dict[ast.AST, list[Value]] = {}

    def add(self, steps: Iterable[Step]) -> None:
        """Notes the names that were followed on the way to a field."""
        self._by_tools.update(step.mention for step in steps)

    def require_only_tools(self, steps: Iterable[Step]) -> None:
        """Raises `CannotWrite`. All tools must have been read."""
        for step in steps:
            if step.binding not in self._mentions:
                self._mentions[step.binding] = list(self._mentions_of(step))
            mentions = self._mentions[step.binding]
            key = next((_key(each) for each in mentions if each.node is step.mention), None)
            for mention in mentions:
                is_other_key = key is not None and _key(mention) not in (None, key)
                if mention.node not in self._by_tools and not is_other_key:
                    path, line = mention.place
                    raise CannotWrite(_USED_ELSEWHERE.format(name=step.name, path=path, line=line))

    def _mentions_of(self, step: Step) -> Iterator[Value]:
        name = getattr(step.binding, "id", step.name)
        for module in self.project.modules_with(name):
            aliases = {alias.asname for alias in module.all(ast.alias) if alias.name == name and alias.asname}
            for node in (node for each in (name, *aliases) for node in module.mentions.get(each, [])):
                mention = Value(node, module, self.project)
                binding = binding_of(mention)
                # An attribute of an unknown object may be this one.
                if binding.node is step.binding if binding else isinstance(node, ast.Attribute) and name.isupper():
                    yield mention


def _key(mention: Value) -> object:
    """The key in `TEXTS["key"]`."""
    use = mention.module.parents[mention.node]
    return use.slice.value if isinstance(use, ast.Subscript) and isinstance(use.slice, ast.Constant) else None
