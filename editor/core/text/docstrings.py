"""The parts of a description that was written as a docstring."""

import re
from functools import lru_cache

from editor.core.text.prose import Sentence

# The start of an entry: `limit: `, `- limit (int): `, `:param limit: `.
_ENTRY = re.compile(
    r"^(?P<indent>[ \t]*+)(?:[-*•][ \t]*+|[:@]param[ \t]++(?:[^:\n]{1,80} (?=\w++:))?)?"
    r"[`*]{0,3}(?P<name>[A-Za-z_][\w-]{0,63}+)[`*]{0,3}"
    r"(?:[ \t]*+\([^)\n]{0,80}\))?[`*]{0,2}(?:[ \t]*+:|[ \t]++[—–-][ \t])[ \t*]*+",
    re.M,
)
# The heading of the section: `Args:`.
_ARGUMENTS = re.compile(r"\b(?:Args|Arguments|Parameters|Params|Аргументы|Параметры):[ \t*\r]*+(?=\n)")
# NumPy style may give a name without a type or a colon, with its text indented on the next line.
_BARE_NAME = re.compile(r"^(?P<indent>[ \t]*+)(?P<name>[a-z_]\w{0,63}+)(?=\r?\n(?P=indent)[ \t]++\S)", re.M)
_LINE = re.compile(r"\n(?P<indent>[ \t]*+)(?P<text>[^\n]*)")


@lru_cache(maxsize=256)
def argument_entries(description: str) -> dict[str, Sentence]:
    """Lines such as `limit: How many rows`, with their indented continuations, by the name that opens them."""
    entries: dict[str, Sentence] = {}
    if "\n" not in description:
        return entries
    bare_names = _BARE_NAME.finditer(description) if "---" in description else ()
    for entry in (*_ENTRY.finditer(description), *bare_names):
        if entry["name"] not in entries:
            entries[entry["name"]] = Sentence(entry.end(), _entry_end(description, entry))
    return entries


def _entry_end(description: str, entry: re.Match[str]) -> int:
    end = description.find("\n", entry.end())
    if end < 0:
        return len(description)
    for line in _LINE.finditer(description, end):
        if not line["text"].strip() or len(line["indent"]) <= len(entry["indent"]):
            break
        end = line.end()
    return end


def argument_section(description: str) -> list[Sentence]:
    """The positions of the names that an `Args:` section lists."""
    heading = _ARGUMENTS.search(description) if "\n" in description else None
    if not heading:
        return []
    names = []
    indent = None
    for line in _LINE.finditer(description, heading.end()):
        if indent is None:
            indent = line["indent"]
        entry = _ENTRY.match(description, line.start() + 1)
        is_next_heading = entry and entry["name"][0].isupper()
        if not line["text"].strip() or len(line["indent"]) < len(indent) or is_next_heading:
            break
        if entry and line["indent"] == indent:
            names.append(Sentence(*entry.span("name")))
    return names
