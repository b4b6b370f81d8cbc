"""A docstring as the texts that SDKs take from it: the whole, the part above its sections, and each entry."""

import ast
import re
from collections.abc import Collection
from dataclasses import replace

from editor.core.source.lines import indent_of
from editor.core.source.python.declarations import Lines
from editor.core.source.python.literal_edits import changes, tokens
from editor.core.source.python.literals import Text, texts_of
from editor.core.source.python.module import Module
from editor.core.source.reader import same_words
from editor.core.text.docstring_layout import argument_sections

# What ends the description for an SDK that parses docstrings, in Google, NumPy and Sphinx style.
SECTION = re.compile(r"(?m)(?<=\n\n)\w[\w -]*:(?: +\S.*)?\n[ \t]+\S|^\w[\w ]*\n-{3,}$|^:(?:param|return|raise|r?type)")


def docstring_of(module: Module, statement: ast.stmt | None) -> Text | None:
    """The text of a statement that is only a string, without its margin."""
    if not isinstance(statement, ast.Expr) or not isinstance(node := statement.value, ast.Constant):
        return None
    if not isinstance(node.value, str):
        return None
    [text] = texts_of(module, node)
    indents = [indent_of(line) for line in node.value.split("\n")[1:] if line.strip()]
    margin = min([*indents, module.indent_at(module.start(node))], key=len)
    return replace(text.without_margin(margin).stripped(), wraps=True)


class Sections:
    """The entries that a function's docstring has for its parameters."""

    def __init__(self, whole: Text, parameters: Collection[str]) -> None:
        self.whole = whole
        self.text = whole.text
        self.lines = self.text.split("\n")
        sections = [
            each for each in argument_sections([line.rstrip() for line in self.lines], parameters) if each.entries
        ]
        self.entries = {entry.name: entry for section in sections for entry in section.entries}
        first_lines = [min(each.frame or each.entries[0].lines) for each in sections]
        headings = [found.start() for found in SECTION.finditer(self.text)]
        self._starts = sorted({*map(self._start_of, first_lines), *headings})

    def heads(self, served: str) -> list[Text]:
        """What stands above each section that the served description lacks. SDKs differ in where they stop."""
        words = " ".join(served.split())
        left_out = [start for start in self._starts if " ".join(self._heading_at(start).split()) not in words]
        return [self.whole.sliced(0, start).stripped() for start in left_out]

    def _heading_at(self, start: int) -> str:
        line, _, rest = self.text[start:].partition("\n")
        return f"{line} ---" if rest.startswith("---") else line.partition(" ")[0] if line.startswith(":") else line

    def entry_text(self, name: str) -> Text | None:
        entry = self.entries.get(name)
        if not entry or not entry.text:
            return None
        numbers = [number for number in entry.lines if not self.lines[number].lstrip().startswith(":type ")]
        start, end = self._start_of(numbers[0]), self._start_of(numbers[-1] + 1) - 1
        words = list(re.finditer(r"\S+", self.text[start:end]))[-len(entry.text.split()) :]
        # The first word may follow its colon without a space.
        text = self.whole.sliced(start + words[0].end() - len(entry.text.split()[0]), end).stripped()
        if not same_words(text.text, entry.text):
            return None
        following = [self.lines[number] for number in numbers[1:] if self.lines[number].strip()]
        indent = min(
            map(indent_of, following), key=len, default=indent_of(self.lines[numbers[0]]) + text.module.indent_step
        )
        return replace(text.without_margin(indent), start=text.characters[0].start)

    def entry_lines(self, name: str) -> Lines | None:
        """What to delete to remove an entry. The last one stays, since its section would be left empty."""
        if len(self.entries) < 2:
            return None
        entry = self.entries[name]
        characters = self.whole.characters
        start, end = self._start_of(entry.lines[0]) - 1, self._start_of(entry.lines[-1] + 1) - 2
        return Lines(self.whole.module, characters[start].start, characters[end].end)

    def _start_of(self, line: int) -> int:
        return sum(len(each) + 1 for each in self.lines[:line])


def respaced(written: str, old: str, new: str) -> str:
    """`written` with the edit from `old` to `new`, where `old` has the same words, indented by an SDK."""
    old, new = old.strip(), new.strip()
    lines, written_lines = ([line for line in text.split("\n")[1:] if line.strip()] for text in (old, written.strip()))
    margin = indent_of(lines[0]).removesuffix(indent_of(written_lines[0])) if lines and written_lines else ""
    new_lines = [line for line in new.split("\n")[1:] if line.strip()]
    outermost = {line for line in lines if indent_of(line) == margin}
    if outermost.intersection(new_lines) or all(line.startswith(margin) for line in new_lines):
        new = new.replace("\n" + margin, "\n")
    result = tokens(written.strip())
    old_tokens = tokens(old.replace("\n" + margin, "\n"))
    for start, end, added in reversed(list(changes(old_tokens, tokens(new)))):
        result[start:end] = [added]
    return indent_of(written) + "".join(result) + written[len(written.rstrip()) :] if written.strip() else new
