"""Text for a terminal."""

import re
import sys

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """Users' text, unable to move the cursor, change colours or start a line of its own."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def notice(text: str) -> None:
    print(one_line(text), file=sys.stderr, flush=True)


def print_result(text: str) -> None:
    """Exact when piped. A terminal would obey control characters, so there they are spelt out."""
    sys.stdout.write("\n".join(map(one_line, text.expandtabs().split("\n"))) if sys.stdout.isatty() else text)
