"""From a string literal to its value, and back."""

import re
from typing import NamedTuple

from editor.core.source.literals.languages import Language, Quoting

_ESCAPE = re.compile(r"\\(?:u\{(?P<braced>[0-9a-fA-F]{1,6})\}|u(?P<four>[0-9a-fA-F]{4})|\n\s*|.)", re.S)
_NAMED = {"n": "\n", "t": "\t", "r": "\r"}
_SPELLED = {character: f"\\{name}" for name, character in _NAMED.items()}
# Compilers take some of these for the end of a line, and refuse the marks of direction.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]")


class Literal(NamedTuple):
    language: Language
    quoting: Quoting
    opener: str
    body: str
    closer: str

    @property
    def source(self) -> str:
        return self.opener + self.body + self.closer

    @property
    def value(self) -> str:
        """With the indentation that the language may remove. Raises ValueError if the text is computed or unclear."""
        if self.quoting.interpolation:
            unescaped = self.body if self.quoting.escapes == "none" else _ESCAPE.sub(" ", self.body)
            if re.search(self.quoting.interpolation, unescaped):
                raise ValueError(self.body)
        if self.quoting.escapes == "none":
            return self.body.replace('""', '"') if self.opener == '@"' else self.body
        if self.quoting.escapes == "quote":
            return re.sub(r"\\([\\'])", r"\1", self.body)
        # Two escapes may be the halves of one character.
        return _ESCAPE.sub(_character, self.body).encode("utf-16", "surrogatepass").decode("utf-16")

    def holding(self, value: str) -> "Literal | None":
        """The same kind of literal with another value, or None if it cannot hold that."""
        if self.quoting.escapes == "all":
            return self._replace(body=self._escaped(value))
        if _UNPRINTABLE.search(value) or ("\n" in value and not self._takes_line_breaks):
            return None
        if self.quoting.escapes == "quote":
            return self._replace(body=re.sub(r"[\\']", r"\\\g<0>", value))
        if self.opener == '@"':
            return self._replace(body=value.replace('"', '""'))
        if self.language.name == "rust":
            opener, closer = self.opener, self.closer
            while closer in value:
                opener, closer = "r#" + opener[1:], closer + "#"
            return self._replace(opener=opener, body=value, closer=closer)
        touches_a_quote = self.closer.startswith('"') and '"' in (value[:1], value[-1:])
        is_computed = self.quoting.interpolation and re.search(self.quoting.interpolation, value)
        return None if self.closer in value or touches_a_quote or is_computed else self._replace(body=value)

    def ordinary(self, value: str) -> "Literal":
        """The language's everyday literal, which can hold anything."""
        empty = Literal(self.language, self.language.quotings[-1], '"', "", '"')
        return empty._replace(body=empty._escaped(value))

    @property
    def _takes_line_breaks(self) -> bool:
        """Three quotes that open and close on one line are another construct in some languages."""
        return "\n" in self.body or (self.quoting.is_block and '"""' not in self.opener)

    def _escaped(self, value: str) -> str:
        body = value.replace("\\", "\\\\")
        quote = self.closer[0]
        if len(self.closer) == 1:
            body = body.replace(quote, f"\\{quote}")
        else:
            body = re.sub(f"{quote}(?={quote}{quote}|\\Z)", rf"\\{quote}", body)
        if self.quoting.interpolation:
            body = re.sub(self.quoting.interpolation, r"\\\g<0>", body)
        if not (self.quoting.is_block and self._takes_line_breaks):
            body = body.translate(str.maketrans(_SPELLED))
        return _UNPRINTABLE.sub(lambda found: _SPELLED.get(found[0]) or self._code_of(found[0]), body)

    def _code_of(self, character: str) -> str:
        return self.language.unicode_escape.format(ord(character))


def read_literal(source: str, language: Language) -> Literal | None:
    """None for a kind of literal that is not known, such as one of bytes."""
    for quoting in language.quotings:
        if opener := re.match(quoting.opener, source):
            closer = _closer(opener[0])
            if source.endswith(closer) and len(source) >= len(opener[0]) + len(closer):
                return Literal(language, quoting, opener[0], source[len(opener[0]) : -len(closer)], closer)
    return None


def _closer(opener: str) -> str:
    if opener.startswith('R"'):
        return f'){opener[2:-1]}"'
    return opener.lstrip("r@")[::-1]


def _character(escape: re.Match[str]) -> str:
    if digits := escape["braced"] or escape["four"]:
        return chr(int(digits, 16))
    letter = escape[0][1]
    if letter == "\n":
        return ""
    if letter in "\\\"'`$#":
        return letter
    if letter not in _NAMED:
        raise ValueError(escape[0])
    return _NAMED[letter]
