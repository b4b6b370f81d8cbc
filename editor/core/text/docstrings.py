"""The parts of a description that was written as a docstring."""

import re
from functools import lru_cache

from editor.core.text.prose import Sentence

_ENTRY = re.compile(
    r"^([ \t]*+)(?:[-*•][ \t]*+|[:@]param[ \t]++)?[`*]{0,3}([A-Za-z_][\w-]{0,63}+)[`*]{0,3}"
    r"(?:[ \t]*+\([^)\n]{0,80}\))?[`*]{0,2}(?:[ \t]*+:|[ \t]++[—–-][ \t])[ \t*]*+",
    re.M,
)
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
