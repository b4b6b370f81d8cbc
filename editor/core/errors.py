"""The error that is raised for any input that cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager

from editor.core.i18n import gettext


class InputError(Exception):
    """Names the cause and, where there is one, the place in the text."""

    def __init__(self, cause: str, text: str | None = None, offset: int | None = None) -> None:
        self.cause = cause
        self.offset = offset
        self.line: int | None = None
        self.column: int | None = None
        if text is not None and offset is not None:
            self.line, self.column = line_and_column(text, offset)
            cause = gettext("Line {line}, column {column}: {cause}").format(
                line=self.line, column=self.column, cause=cause
            )
        super().__init__(cause)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Puts a file's name, or another place, before any InputError from inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
