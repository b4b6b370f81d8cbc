"""Users' text inside Markdown that we write, where it must stay text."""

import re

_ACTIVE = re.compile(r"[\\`*_\[\]|#!]|^[ \t]*+(?:[-+]|\d+[.)](?= ))", re.M)
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "$": "&#36;", "@": "&#64;", "=": "&#61;"}
)


def escaped(text: str) -> str:
    """One paragraph or table cell, with its line breaks kept."""
    inert = _ACTIVE.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", text).translate(_ENTITIES)
    return "<br>".join(line.strip() for line in inert.strip().splitlines())


def code(text: str) -> str:
    line = " ".join(text.splitlines())
    ticks = "`" * (1 + _longest_run(line))
    # In a table, a bar would end the cell even inside backticks.
    return (
        escaped(line) if "|" in line or not line.strip() else f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"
    )


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + _longest_run(text))
    return f"{fence}{language}\n{text}\n{fence}"


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
