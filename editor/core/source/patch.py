"""From replacements to the files' new bytes, and to a patch that `git apply` takes."""

import codecs
import difflib
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.core.diff.in_place import Splice, apply_splices
from editor.core.errors import InputError
from editor.core.i18n import gettext
from editor.core.source.reader import Replacement, SourceFile

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class FileChange(NamedTuple):
    path: str
    before: bytes
    after: bytes

    def reversed(self) -> "FileChange":
        return FileChange(self.path, self.after, self.before)


def by_file(replacements: Iterable[Replacement]) -> dict[str, list[Replacement]]:
    """In the order of the text. Insertions at one offset keep the order that they were given in."""
    grouped = defaultdict(list)
    for replacement in sorted(replacements, key=lambda each: (each.path, each.start, each.end)):
        grouped[replacement.path].append(replacement)
    return grouped


def replaced(text: str, replacements: Iterable[Replacement]) -> str:
    return apply_splices(text, [Splice(each.start, each.end, each.text) for each in replacements])


def file_changes(folder: Path, files: Sequence[SourceFile], replacements: Iterable[Replacement]) -> list[FileChange]:
    texts = dict(files)
    changes = []
    for path, inside in by_file(replacements).items():
        before = current_bytes(folder, path)
        text = before.decode("utf-8-sig", errors="replace")
        if text.replace("\r\n", "\n") != texts[path]:
            raise changed_meanwhile(path)
        after = replaced(text, _with_own_line_ends(text, inside)).encode()
        if before.startswith(codecs.BOM_UTF8):
            after = codecs.BOM_UTF8 + after
        if after != before:
            changes.append(FileChange(path, before, after))
    return changes


def current_bytes(folder: Path, path: str) -> bytes:
    try:
        return (folder / path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def changed_meanwhile(path: str) -> InputError:
    return InputError(gettext("{path} has changed in the meantime, so no file was written.").format(path=path))


def _with_own_line_ends(text: str, replacements: list[Replacement]) -> Iterable[Replacement]:
    """Readers saw "\\n" alone. New lines end as the line that they are put into does."""
    # Where each CRLF stands in the text that the readers saw.
    crlfs = [match.start() - count for count, match in enumerate(re.finditer("\r\n", text))]
    for path, start, end, new_text in replacements:
        start += bisect_left(crlfs, start)
        end += bisect_left(crlfs, end)
        line_end = text.find("\n", start)
        if line_end < 0:
            line_end = text.rfind("\n")
        if line_end > 0 and text[line_end - 1] == "\r":
            new_text = new_text.replace("\n", "\r\n")
        yield Replacement(path, start, end, new_text)


def unified_diff(changes: Iterable[FileChange]) -> str:
    lines = []
    for path, before, after in changes:
        # Git reads a name that has spaces as far as a tab.
        name = f"{path}\t" if " " in path else path
        old_lines, new_lines = _LINE.findall(before.decode()), _LINE.findall(after.decode())
        for line in difflib.unified_diff(old_lines, new_lines, f"a/{name}", f"b/{name}"):
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines)
