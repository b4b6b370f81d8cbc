"""How each language writes a string."""

from typing import NamedTuple


class Quoting(NamedTuple):
    opener: str
    """A regular expression. The closer is the same quotes, and any `#` or tag, the other way round."""
    escapes: str = "all"
    """Which backslashes mean something: "all", "quote" for the quote and itself alone, or "none"."""
    interpolation: str = ""
    """A regular expression for what starts a computed part."""
    is_block: bool = False
    """Whether the text is usually laid out over real lines."""


class Language(NamedTuple):
    name: str
    """As ast-grep knows it."""
    suffixes: tuple[str, ...]
    kinds: tuple[str, ...]
    """The syntax tree's names for a string literal."""
    quotings: tuple[Quoting, ...]
    """Longer openers come first. The last can hold any text."""
    joiner: str = "+"
    unicode_escape: str = "\\u{:04x}"


_PLAIN = Quoting('"')
_BLOCK = Quoting('"""', is_block=True)
_RAW_BLOCK = Quoting('"""+', "none", is_block=True)
_BRACED = "\\u{{{:x}}}"
_DOLLAR = r"\$(?=[^\W\d]|[{`])"
_JAVASCRIPT = (Quoting("`", interpolation=r"\$(?=\{)", is_block=True), Quoting("'"), _PLAIN)

LANGUAGES = (
    Language(
        "go",
        (".go",),
        ("interpreted_string_literal", "raw_string_literal"),
        (Quoting("`", "none", is_block=True), _PLAIN),
    ),
    Language(
        "rust",
        (".rs",),
        ("string_literal", "raw_string_literal"),
        (Quoting('r#*"', "none", is_block=True), _PLAIN),
        unicode_escape=_BRACED,
    ),
    Language("java", (".java",), ("string_literal",), (_BLOCK, _PLAIN)),
    Language(
        "kotlin",
        (".kt", ".kts"),
        ("string_literal",),
        (_RAW_BLOCK._replace(interpolation=_DOLLAR), Quoting('"', interpolation=_DOLLAR)),
    ),
    Language("scala", (".scala",), ("string",), (_RAW_BLOCK, _PLAIN)),
    Language(
        "csharp",
        (".cs",),
        ("string_literal", "verbatim_string_literal", "raw_string_literal"),
        (_RAW_BLOCK, Quoting('@"', "none", is_block=True), _PLAIN),
    ),
    Language(
        "swift",
        (".swift",),
        ("line_string_literal", "multi_line_string_literal", "raw_string_literal"),
        (Quoting('#+"(?:"")?', "none", r"\\#"), _BLOCK, _PLAIN),
        unicode_escape=_BRACED,
    ),
    Language("ruby", (".rb",), ("string",), (Quoting("'", "quote"), Quoting('"', interpolation="#(?=[{$@])"))),
    Language(
        "php",
        (".php",),
        ("string", "encapsed_string"),
        (Quoting("'", "quote"), Quoting('"', interpolation=r"\$")),
        joiner=".",
        unicode_escape=_BRACED,
    ),
    Language(
        "elixir",
        (".ex", ".exs"),
        ("string",),
        (_BLOCK._replace(interpolation=r"#(?=\{)"), Quoting('"', interpolation=r"#(?=\{)")),
        joiner="<>",
    ),
    Language("lua", (".lua",), ("string",), (Quoting("'"), _PLAIN), joiner="..", unicode_escape=_BRACED),
    Language(
        "cpp",
        (".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"),
        ("string_literal", "raw_string_literal"),
        (Quoting(r'R"\w*\(', "none", is_block=True), _PLAIN),
    ),
    Language(
        "python",
        (".py",),
        ("string",),
        (_BLOCK, Quoting("'''", is_block=True), Quoting("'"), _PLAIN),
    ),
    Language("javascript", (".js", ".mjs", ".cjs", ".jsx"), ("string", "template_string"), _JAVASCRIPT),
    Language("typescript", (".ts", ".mts", ".cts"), ("string", "template_string"), _JAVASCRIPT),
    Language("tsx", (".tsx",), ("string", "template_string"), _JAVASCRIPT),
)
SUFFIXES = tuple(suffix for language in LANGUAGES for suffix in language.suffixes)


def language_of(path: str) -> Language | None:
    return next((language for language in LANGUAGES if path.endswith(language.suffixes)), None)
