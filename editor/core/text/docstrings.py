"""The parts of a description that was written as a docstring."""

import re
from functools import lru_cache

from editor.core.text.prose import Sentence

_ENTRY = re.compile(
    r"^([ \t]*+)(?:[-*•][ \t]*+|[:@]param[ \t]++)?[`*]{0,3}([A-Za-z_][\w-]{0,63}+)[`*]{0,3}"
    r"(?:[ \t]*+\([^)\n]{0,80}\))?[`*]{0,2}(?:[ \t]*+:|[ \t]++[—–-][ \t])[ \t*]*+",
    re.M,
)
_ARGUMENTS = re.compile(r"\b(?:Args|Arguments|Parameters|Params|Аргументы|Параметры):[ \t*\r]*+(?=\n)")
_LINE = re.compile(r"\n([ \t]*+)([^\n]*)")


@lru_cache(maxsize=256)
def argument_entries(description: str) -> dict[str, Sentence]:
    """Lines such as `limit: How many rows`, with their indented continuations, by the name that opens them."""
    entries: dict[str, Sentence] = {}
    if "\n" not in description:
        return entries
    for entry in _ENTRY.finditer(description):
        if entry[2] in entries:
            continue
        end = description.find("\n", entry.end())
        end = len(description) if end < 0 else end
        while (line := _LINE.match(description, end)) and line[2].strip() and len(line[1]) > len(entry[1]):
            end = line.end()
        entries[entry[2]] = Sentence(entry.end(), end)
    return entries


def argument_section(description: str) -> list[Sentence]:
    """Where the names stand that an `Args:` section lists."""
    heading = _ARGUMENTS.search(description) if "\n" in description else None
    names: list[Sentence] = []
    indent = None
    for line in _LINE.finditer(description, heading.end()) if heading else ():
        indent = line[1] if indent is None else indent
        entry = _ENTRY.match(description, line.start() + 1)
        if not line[2].strip() or len(line[1]) < len(indent) or (entry and entry[2][0].isupper()):
            break
        if entry and line[1] == indent:
            names.append(Sentence(*entry.span(2)))
    return names
