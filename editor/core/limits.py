"""The largest input that Toolbrief accepts."""

MAX_TOOLS = 10_000
MAX_FILE_BYTES = 50 * 1024 * 1024
MAX_FIELD_CHARACTERS = 100_000
MAX_DEPTH = 64

FILE_TOO_LARGE = f"The input is larger than the limit of {MAX_FILE_BYTES // 1024 // 1024} MB."
TOO_DEEP = f"The input is nested deeper than the limit of {MAX_DEPTH} levels."
TOO_MANY_TOOLS = f"A catalog holds at most {MAX_TOOLS:,} tools."
FIELD_TOO_LONG = f"A field is longer than the limit of {MAX_FIELD_CHARACTERS:,} characters."
