"""The largest input that Toolbrief accepts. tests/benchmarks/memory.py runs it under a cap of 1 GB."""

from editor.core.i18n import gettext, number

MAX_TOOLS = 10_000
MAX_FILE_BYTES = 20 * 1024 * 1024
# A catalog's size is that of its manifest. A file has room for wider indentation and for escapes.
MAX_CATALOG_BYTES = 16 * 1024 * 1024
MAX_VALUES = 350_000
# A parameter costs many times what a plain value does, above all as a row in the editor.
MAX_PARAMETERS = 70_000
MAX_PARAMETERS_OF_A_TOOL = 10_000
# These two can be counted before a text is parsed, and they bound what parsing it costs.
MAX_COMMAS_AND_BRACKETS = 1_500_000
MAX_LINES = 1_500_000
# In any notation but plain JSON, the place of every value is kept too.
MAX_VALUES_WITH_PLACES = 150_000
MAX_CHARACTERS_WITH_PLACES = 6_000_000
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


def catalog_too_large() -> str:
    message = gettext("A catalog holds at most {most} MB, as indented JSON. Split it into several.")
    return message.format(most=MAX_CATALOG_BYTES // 1024 // 1024)


def too_many_values() -> str:
    return gettext("A catalog holds at most {most} JSON values. Split it into several.").format(most=number(MAX_VALUES))


def too_many_parameters() -> str:
    message = gettext("A catalog holds at most {most} parameters. Split it into several.")
    return message.format(most=number(MAX_PARAMETERS))


def tool_too_large(name: str) -> str:
    message = gettext("`{name}` has more than the limit of {most} parameters.")
    return message.format(name=name, most=number(MAX_PARAMETERS_OF_A_TOOL))


def too_dense() -> str:
    message = gettext("The input has more than the limit of {most} commas and opening brackets.")
    return message.format(most=number(MAX_COMMAS_AND_BRACKETS))


def too_many_lines() -> str:
    return gettext("The input has more than the limit of {most} lines.").format(most=number(MAX_LINES))


def too_many_values_with_places() -> str:
    message = gettext("Only plain JSON may hold more than {most} values. Convert the input to JSON, or split it.")
    return message.format(most=number(MAX_VALUES_WITH_PLACES))


def too_long_with_places() -> str:
    message = gettext("Only plain JSON may be longer than {most} characters, and this is not plain JSON.")
    return message.format(most=number(MAX_CHARACTERS_WITH_PLACES))
