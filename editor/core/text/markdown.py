"""Users' text inside Markdown that we write, where it must stay text."""

import re

# Characters that Markdown would act on, and list markers at the start of a line: `*`, `- `, `1. `.
_ACTIVE = re.compile(r"[\\`*_\[\]|#!]|^[ \t]*+(?:[-+]|\d+[.)](?= ))", re.M)
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "$": "&#36;", "@": "&#64;", "=": "&#61;"}
)


def escaped(text: str) -> str:
    """One paragraph or table cell, with its line breaks kept."""
    inert = _ACTIVE.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", text).translate(_ENTITIES)
    return "<br>".join(line.strip() for line in inert.strip().splitlines())


def code(text: str) -> str:
    """The text as inline code."""
    line = " ".join(text.splitlines())
    # In a table, a bar would end the cell even inside backticks.
    if "|" in line or not line.strip():
        return escaped(line)
    if "`" not in line:
        return f"`{line}`"
    ticks = "`" * (1 + _longest_backtick_run(line))
    return f"{ticks} {line} {ticks}"


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + _longest_backtick_run(text))
    return f"{fence}{language}\n{text}\n{fence}"


def _longest_backtick_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
