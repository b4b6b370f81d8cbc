"""Users' names and text, as a message quotes them."""

from collections.abc import Iterable


def listed(names: Iterable[object], most: int = 8) -> str:
    """The first names as code, separated by commas, and a count of the rest."""
    marked = [f"`{name}`" for name in names]
    text = ", ".join(marked[:most])
    if len(marked) > most:
        text += f" (+{len(marked) - most})"
    return text


def shortened(text: str, most: int = 60) -> str:
    """The text on one line of at most this many characters."""
    start = text[: most * 4]  # This leaves room for white space to collapse, without reading all of a long text.
    line = " ".join(start.split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
