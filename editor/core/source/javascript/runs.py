"""Literals that stand side by side, in a `+` chain or in a joined array, and how their text is rewritten."""

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise

from editor.core.i18n import Message
from editor.core.jsondoc.values import Json
from editor.core.source.javascript.declarations import Declaration
from editor.core.source.javascript.literals import Literal, quoted, written
from editor.core.source.javascript.syntax import end, parent, start
from editor.core.source.joined_text import unchanged_blocks
from editor.core.source.reader import CannotWrite, Replacement

_COMMENT_IN_THE_WAY = Message("A comment stands inside the text that the edit replaces.")
_BACKSLASH_IN_TAG = Message("The template's tag decides what a backslash means.")
_MIN_WIDTH = 60


@dataclass(frozen=True)
class Run(Declaration):
    literals: tuple[Literal, ...]
    separator: str = ""

    @property
    def text(self) -> str:
        return self.separator.join(literal.text for literal in self.literals)

    def write(self, value: Json) -> list[Replacement]:
        first = self.literals[0]
        if not first.quote:
            added = quoted(value, first.module)
            return [
                first.module.insert(first.start, f" + {added}" if first.start == end(first.node) else f"{added} + ")
            ]
        if parent(first.node).kind() == "call_expression" and value.count("\\") > self.text.count("\\"):
            raise CannotWrite(_BACKSLASH_IN_TAG)
        origins = _origins(self.text, value)
        replacements = []
        for indexes, begin, finish in self._groups(origins):
            group = [self.literals[index] for index in indexes]
            if self.separator.join(literal.text for literal in group) != value[begin:finish]:
                replacements.append(self._rewrite(group, value[begin:finish], origins[begin:finish]))
        return replacements

    def _groups(self, origins: list[int | None]) -> list[tuple[range, int, int]]:
        """Which literals hold which stretch of the new text. Two are taken together if the edit covers their seam."""
        moved_to = {old: new for new, old in enumerate(origins) if old is not None}
        width = len(self.separator)
        starts = list(accumulate(len(literal.text) + width for literal in self.literals[:-1]))
        groups = []
        first = begin = 0
        for index, old_start in enumerate(starts, 1):
            if width:
                seam = moved_to.get(old_start - width)
                seam = seam if seam is not None and moved_to.get(old_start - 1) == seam + width - 1 else None
            else:
                seam = moved_to[old_start - 1] + 1 if old_start - 1 in moved_to else moved_to.get(old_start)
            # With no separator, a literal that would be left empty goes into the next.
            if seam is not None and (seam >= begin if width else begin < seam < len(origins)):
                groups.append((range(first, index), begin, seam))
                first, begin = index, seam + width
        return [*groups, (range(first, len(self.literals)), begin, len(origins))]

    def _rewrite(self, group: list[Literal], text: str, origins: list[int | None]) -> Replacement:
        first, last = group[0], group[-1]
        module = first.module
        if any("/" in module.text[one.end : other.start] for one, other in pairwise(group)):
            raise CannotWrite(_COMMENT_IN_THE_WAY)
        # A template with substitutions must stay a template.
        style = first if last.is_whole else last
        old_codes = self._codes(style.quote)
        kept = [None if origin is None else old_codes[origin] for origin in origins]
        lines = [written(text[begin:finish], style, kept[begin:finish]) for begin, finish in self._lines(text, group)]
        code = (style.quote + self._gap() + style.quote).join(lines)
        if first.quote != style.quote:
            return module.replace(start(first.node), last.end, style.quote + code)
        if last.quote != style.quote:
            return module.replace(first.start, end(last.node), code + style.quote)
        return module.replace(first.start, last.end, code)

    def _codes(self, quote: str) -> list[str | None]:
        """How each character of the old text is written, where that holds between these quotes too."""
        codes: list[str | None] = []
        for literal in self.literals:
            codes += literal.codes if literal.quote == quote else [None] * len(literal.codes)
            codes += [None] * len(self.separator)
        return codes

    def _gap(self) -> str:
        """What stands between two literals that are on lines of their own. Empty if none are."""
        for one, other in reversed(list(pairwise(self.literals))):
            gap = one.module.text[end(one.node) : start(other.node)]
            if "\n" in gap and "/" not in gap:
                return gap
        return ""

    def _lines(self, text: str, group: list[Literal]) -> list[tuple[int, int]]:
        """The stretches of the text that get a literal each, so that it is wrapped as it was."""
        if not self._gap() or self.separator.strip() or any(literal.margin is not None for literal in group):
            return [(0, len(text))]
        if "\n" in self.separator:
            seams = [found.start() for found in re.finditer(re.escape(self.separator), text)]
        elif self.separator in ("", " "):
            seams = self._wrapped(text)
        else:
            seams = []
        return list(zip([0, *(seam + len(self.separator) for seam in seams)], [*seams, len(text)], strict=True))

    def _wrapped(self, text: str) -> list[int]:
        width = max(_MIN_WIDTH, *(len(literal.text) for literal in self.literals))
        # The space between two words ends a literal, starts the next, or is the separator.
        space_leads = self.separator == " " or any(re.match(r" \S", literal.text) for literal in self.literals[1:])
        seams = []
        line_start = 0
        for word in re.finditer(r"(?<=[ \n])\S+", text):
            after_break = text[word.start() - 1] == "\n"
            seam = word.start() - (space_leads and not after_break)
            is_due = not self.separator if after_break else word.end() - line_start > width
            if is_due and text[line_start:seam].strip():
                seams.append(seam)
                line_start = seam
        return seams


def _origins(old: str, new: str) -> list[int | None]:
    """For each character of the new text, its index in the old one if it stays."""
    origins: list[int | None] = [None] * len(new)
    for old_start, old_end, new_start in unchanged_blocks(old, new):
        origins[new_start : new_start + old_end - old_start] = range(old_start, old_end)
    return origins
