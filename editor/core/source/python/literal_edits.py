"""Gives string literals a new text, and leaves the quoting, escapes and line breaks of the words that stay."""

import re
from collections.abc import Iterator

from editor.core.diff.matching import Budget, shared_runs
from editor.core.i18n import Message
from editor.core.source.python.layout import broken_at_spaces, escaped
from editor.core.source.python.literals import Segment, Text
from editor.core.source.reader import CannotWrite, Replacement

_RAW = Message("A raw string cannot hold the new text.")
_TOKEN = re.compile(r"\s+|\w+|.")
# Code, tables and headings mean something else when they are broken.
_NOT_PROSE = re.compile(r"\s*(?:[|#>{\[]|```)")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def changes(old: list[str], new: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each range of old tokens that goes, with the text that takes its place."""
    old_start = new_start = 0
    for run in shared_runs(old, new, Budget()):
        if (old_start, new_start) != (run.a, run.b):
            yield old_start, run.a, "".join(new[new_start : run.b])
        old_start, new_start = run.a + run.size, run.b + run.size


def rewritten(text: Text, new: str) -> list[Replacement]:
    """Raises `CannotWrite`."""
    old = tokens(text.text)
    edits = [
        (len("".join(old[:start])), len("".join(old[:end])), added) for start, end, added in changes(old, tokens(new))
    ]
    filled = [segment for segment in text.segments if segment.characters] or text.segments[-1:]
    replacements = []
    offset = 0
    for segment in filled:
        length = len(segment.characters)
        inside = []
        for start, end, added in edits:
            # New words go to the literal in which the old ones began.
            begins_here = offset <= start < offset + length or (segment is filled[-1] and start == offset + length)
            if begins_here or start < offset < end:
                inside.append((max(start - offset, 0), min(end - offset, length), added if begins_here else ""))
        if inside:
            replacements += _rewritten_segment(text, segment, inside, may_vanish=bool(new))
        offset += length
    return replacements


def _rewritten_segment(
    text: Text, segment: Segment, edits: list[tuple[int, int, str]], may_vanish: bool
) -> list[Replacement]:
    module, characters = text.module, segment.characters
    start, end = (characters[0].start, characters[-1].end) if characters else (segment.start, segment.start)
    body, position = "", start
    for first, last, added in edits:
        cut = characters[first].start if first < len(characters) else end
        body += module.text[position:cut] + _encoded(added, text, segment)
        position = characters[last - 1].end if last > first else cut
    body += module.text[position:end]
    if len(segment.quote) == 3:
        body = _with_safe_quotes(body, segment, is_last=end == segment.end)
        return [Replacement(module.path, start, end, _wrapped(text, start, end, body) if text.wraps else body)]
    if not body and may_vanish and segment.is_whole_literal and (line := _own_line(text, segment)):
        return [Replacement(module.path, *line, "")]
    return [Replacement(module.path, start, end, body)]


def _encoded(added: str, text: Text, segment: Segment) -> str:
    is_triple = len(segment.quote) == 3
    if segment.doubles_braces:
        added = added.replace("{", "{{").replace("}", "}}")
    if "r" not in segment.prefix.lower():
        added = escaped(added, "" if is_triple else segment.quote, keeps_line_breaks=is_triple)
    elif not (added.replace("\n", "") if is_triple else added).isprintable() or segment.quote in added:
        raise CannotWrite(_RAW)
    return re.sub(r"\n(?!\n)", "\n" + text.margin, added)


def _with_safe_quotes(body: str, segment: Segment, is_last: bool) -> str:
    """Three quotes in a row, or one before the closing three, would end the literal."""
    quote = segment.quote[0]
    closing = f"{quote}(?={quote * 2})" + (rf"|{quote}\Z" if is_last else "")
    safe = re.sub(rf"(?s)(\\.)|{closing}", lambda found: found[1] or "\\" + quote, body)
    if "r" in segment.prefix.lower() and (safe != body or body.endswith("\\")):
        raise CannotWrite(_RAW)
    return safe


def _wrapped(text: Text, start: int, end: int, body: str) -> str:
    """Breaks the changed lines of a docstring that have grown too long."""
    module = text.module
    before, after = module.before(start), module.after(end)
    old_lines = (before + module.text[start:end] + after).split("\n")
    if max(map(len, old_lines)) > module.width:
        return body
    lines: list[str] = []
    in_code = False
    for number, line in enumerate((before + body).split("\n")):
        in_code ^= line.lstrip().startswith("```")
        if in_code or line in old_lines or _NOT_PROSE.match(line):
            lines.append(line)
            continue
        lead = line.removesuffix(line.lstrip().removeprefix("- ").removeprefix("* "))
        indent = re.sub(r"\S", " ", lead) if number else text.margin
        kept = len(before) if number == 0 else len(lead)
        first, *rest = broken_at_spaces(line[kept:], module.width - kept, module.width - len(indent))
        # A line that opens with `word:` would be read as an entry or a heading.
        if any(re.match(r"\S+:(?: |$)", each) for each in rest) and indent == module.indent_at(text.segments[0].start):
            lines.append(line)
        else:
            pieces = [line[:kept] + first, *(indent + each for each in rest)]
            lines += [*map(str.rstrip, pieces[:-1]), pieces[-1]]
    body = "\n".join(lines)[len(before) :]
    if "\n" in body and len(old_lines) == 1 and after.startswith(text.segments[0].quote):
        # A docstring of several lines has its closing quotes on a line of their own.
        body += "\n" + module.indent_at(text.segments[0].literal_start)
    return body


def _own_line(text: Text, segment: Segment) -> tuple[int, int] | None:
    """The range to delete for a literal that has a line to itself, among others."""
    module = text.module
    before = module.before(segment.literal_start)
    if before.strip() or len(text.segments) == 1:
        return None
    if not module.after(segment.literal_end).strip():
        return segment.literal_start - len(before), segment.literal_end + len(module.after(segment.literal_end)) + 1
    return None
