"""Text for a terminal."""

import re
import sys
from collections.abc import Iterable

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """Escapes control characters, so that the text cannot move the cursor, change colours or start a new line."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def notice(text: str) -> None:
    """Prints one line on standard error, which keeps standard output for results."""
    print(one_line(text), file=sys.stderr, flush=True)


def print_result(text: str) -> None:
    """Prints the text exactly when it is piped. A terminal would obey control characters, so there they are escaped."""
    if sys.stdout.isatty():
        text = "\n".join(one_line(line) for line in text.expandtabs().split("\n"))
    sys.stdout.write(text)


def print_lines(lines: Iterable[str]) -> None:
    """Prints a result in which no user's text can start a line of its own."""
    print_result("".join(f"{one_line(line)}\n" for line in lines))
