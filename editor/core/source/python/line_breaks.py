"""Breaks the lines that an edit has made too long, much as a formatter would."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from editor.core.diff.in_place import Splice, apply_splices
from editor.core.source.python.layout import broken_at_spaces
from editor.core.source.python.literals import STRING
from editor.core.source.python.module import Module
from editor.core.source.reader import Replacement

_TOKEN = re.compile(rf"\#.*|{STRING}|[()\[\]{{}},]|\b(?:lambda|for)\b")
_NAMED_STRING = re.compile(rf"""(?P<name>["']?\w+["']?(?:: \w+)?(?: = |=|: ))?{STRING}(?P<comma>,?)""")
_IMPORT = re.compile(r"(from [\w.]+ import )([\w, ]+)")
_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")


class _Line(NamedTuple):
    indent: str
    code: str
    in_brackets: bool
    is_last: bool
    """Whether the closing bracket comes next."""


def with_short_lines(module: Module, edits: list[Replacement]) -> Iterator[Replacement]:
    """`edits` are in order. Those that share a line come back as one, if that line is broken."""
    tokens = _TOKEN.finditer(module.parsed_text)
    token, depth = next(tokens, None), 0
    for group in _by_line(module, edits):
        start = group[0].start - len(module.before(group[0].start))
        end = group[-1].end + len(module.after(group[-1].end))
        while token and token.end() <= start:
            depth += (token[0] in _OPENERS) - (token[0] in _CLOSERS)
            token = next(tokens, None)
        old = module.text[start:end]
        new = apply_splices(old, [Splice(each.start - start, each.end - start, each.text) for each in group])
        is_in_a_string = (token and token.start() < start) or '"""' in new or "'''" in new
        is_unusual = (
            old != module.parsed_text[start:end] or module.text.endswith("\\\n", 0, start) or "\\\n" in new + "\n"
        )
        if is_in_a_string or is_unusual or max(map(len, old.split("\n"))) > module.width:
            yield from group
        elif (broken := _broken_lines(module, new, depth, module.text[end:].lstrip())) != new:
            yield Replacement(module.path, start, end, broken)
        else:
            yield from group


def _by_line(module: Module, edits: list[Replacement]) -> list[list[Replacement]]:
    groups: list[list[Replacement]] = []
    for edit in edits:
        if not groups or "\n" in module.text[groups[-1][-1].end : edit.start]:
            groups.append([])
        groups[-1].append(edit)
    return groups


def _broken_lines(module: Module, text: str, depth: int, following: str) -> str:
    lines = []
    for line, next_line in pairwise([*text.split("\n"), following]):
        code = line.lstrip()
        indent = line.removesuffix(code)
        lines += _broken(module, _Line(indent, code, depth > 0, next_line.lstrip().startswith(_CLOSERS)))
        depth += sum((token[0] in _OPENERS) - (token[0] in _CLOSERS) for token in _TOKEN.finditer(code))
    return "\n".join(lines)


def _broken(module: Module, line: _Line) -> list[str]:
    indent, code, in_brackets, is_last = line
    if len(indent + code) <= module.width:
        return [indent + code]
    if statement := _IMPORT.fullmatch(code):
        code = f"{statement[1]}({statement[2]})"
    commas, brackets = _outline(code)
    if in_brackets and commas:
        items = [code[start + 1 : end].strip() for start, end in pairwise([-1, *commas, len(code)])]
        items = [f"{item}," for item in items[:-1]] + [items[-1] + ("," if is_last and items[-1][-1] != "," else "")]
        return [each for item in items for each in _broken(module, _Line(indent, item, True, is_last))]
    if brackets:
        start, end = max(brackets, key=lambda pair: pair[1] - pair[0])
        inner = _broken(module, _Line(indent + module.indent_step, code[start + 1 : end].strip(), True, True))
        if len(inner) > 1 and code[start] == "(" and code.startswith(("def ", "async def ")):
            inner[-1] = inner[-1].removesuffix(",") + ","
        return [indent + code[: start + 1], *inner, indent + code[end:]]
    return _broken_string(module, line) or [indent + code]


def _outline(code: str) -> tuple[list[int], list[tuple[int, int]]]:
    """Where the commas between the line's own items are, and its outermost brackets that have something in them."""
    commas, brackets, opened = [], [], []
    has_plain_items = True
    for token in _TOKEN.finditer(code):
        if token[0] in _OPENERS:
            opened.append(token.start())
        elif token[0] in _CLOSERS and opened:
            start = opened.pop()
            if not opened and code[start + 1 : token.start()].strip():
                brackets.append((start, token.start()))
        elif token[0] == "," and not opened:
            commas += [token.start()] if code[token.end() :].strip() else []
        elif not token["quote"] and not opened:
            has_plain_items = False  # A comment, the end of a list, or a comma that may not divide items.
    return commas if has_plain_items and not opened else [], brackets


def _broken_string(module: Module, line: _Line) -> list[str] | None:
    found = _NAMED_STRING.fullmatch(line.code)
    if not found or sum(bool(token["quote"]) for token in _TOKEN.finditer(line.code, found.start("prefix"))) > 1:
        return None
    name, prefix, quote, comma = found["name"] or "", found["prefix"], found["quote"], found["comma"]
    if not name and not line.in_brackets:
        return None
    # Parentheses cannot go around a literal that the next line carries on.
    gets_parentheses = name and (comma or line.is_last or not line.in_brackets)
    indent = line.indent + module.indent_step if gets_parentheses else line.indent
    room = module.width - len(indent + prefix + quote * 2 + ("" if gets_parentheses else comma))
    pieces = broken_at_spaces(found["body"], room if gets_parentheses else room - len(name), room, whole_braces=True)
    literals = [
        (prefix if re.search("[{}]", each) else re.sub("[fF]", "", prefix)) + quote + each + quote for each in pieces
    ]
    if gets_parentheses:
        return [f"{line.indent}{name}(", *(indent + each for each in literals), f"{line.indent}){comma}"]
    literals[0] = name + literals[0]
    literals[-1] += comma
    return [indent + each for each in literals]
