"""Users' names and text, as a message quotes them."""

from collections.abc import Iterable


def listed(names: Iterable[object], most: int = 8) -> str:
    """Names as code, separated by commas."""
    marked = [f"`{name}`" for name in names]
    return ", ".join(marked[:most]) + (f" (+{len(marked) - most})" if len(marked) > most else "")


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
