"""The largest input that Toolbrief accepts."""

from editor.core.i18n import gettext, number

MAX_TOOLS = 10_000
MAX_FILE_BYTES = 50 * 1024 * 1024
MAX_FIELD_CHARACTERS = 100_000
MAX_DEPTH = 64
# A tool lies a few levels down in whatever carries it.
MAX_DOCUMENT_DEPTH = MAX_DEPTH + 10
MAX_PATTERN_CHARACTERS = 5000


def file_too_large() -> str:
    return gettext("The input is larger than the limit of {most} MB.").format(most=MAX_FILE_BYTES // 1024 // 1024)


def too_deep() -> str:
    return gettext("The input is nested deeper than the limit of {most} levels.").format(most=MAX_DEPTH)


def too_many_tools() -> str:
    return gettext("A catalog holds at most {most} tools.").format(most=number(MAX_TOOLS))


def field_too_long() -> str:
    return gettext("A field is longer than the limit of {most} characters.").format(most=number(MAX_FIELD_CHARACTERS))
