"""JSON as people have it: with comments and spare commas, as a JavaScript or Python literal, or as the SDK prints it.

One parser reads them all, because pasted text mixes them and each value's place is needed.
Nothing is evaluated.
"""

import re
from collections.abc import Iterator

from editor.core import limits
from editor.core.errors import InputError
from editor.core.i18n import gettext, gettext_noop
from editor.core.jsondoc.codec import number_problem, repeated_key_problem
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import Json
from editor.core.parsing.documents import Document, ParsedNode, Repairs
from editor.core.parsing.strings import OPENER, UnreadableError, read_string

_SPACE = re.compile(r"[\s\ufeff\u200b]*+")
_COMMENT = re.compile(r"(?://|#)[^\n]*+|/\*.*?\*/", re.S)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*+)(\.[0-9]++)?([eE][-+]?[0-9]++)?(?![\w.])")
_WORD = re.compile(r"[A-Za-z_$][\w$.]*+")
_WORDS = {"true": True, "false": False, "null": None, "True": True, "False": False, "None": None}
_CLOSERS = {"{": "}", "[": "]", "(": ")"}


class Parser:
    def __init__(self, text: str, repairs: Repairs) -> None:
        self.text, self.repairs, self.at = text, repairs, 0
        self.saw_python = False
        self.values_read = 0
        self.last_comment_end = text.rfind("*/")

    def document(self, start: int) -> Document:
        self.at = start
        document = self._value(0)
        self._count()
        return document

    def _count(self) -> None:
        """Counts a value, or a comment, whose place is kept as well."""
        self.values_read += 1
        if self.values_read > limits.MAX_VALUES_WITH_PLACES:
            raise InputError(limits.too_many_values_with_places())

    def skip(self) -> str:
        """Moves to the next token, and gives its first character."""
        while True:
            if space := _SPACE.match(self.text, self.at):
                self.at = space.end()
            never_closes = self.at > self.last_comment_end and self.text.startswith("/*", self.at)
            if never_closes or not (comment := _COMMENT.match(self.text, self.at)):
                return self.text[self.at : self.at + 1]
            self.repairs.note(gettext_noop("Left out comments"), self.at)
            self._count()
            self.at = comment.end()

    def _value(self, depth: int) -> Document:
        first, start = self.skip(), self.at
        if depth > limits.MAX_DOCUMENT_DEPTH:
            raise InputError(limits.too_deep(), self.text, start)
        if first == "{":
            return self._members(start, depth, ":")
        if first and first in "[(":
            return self._items(start, depth)
        if OPENER.match(self.text, start):
            return self._string()
        if number := _NUMBER.match(self.text, start):
            if problem := number_problem(number[0]):
                raise InputError(problem, self.text, start)
            return self._scalar(float(number[0]) if number[1] or number[2] else int(number[0]), number)
        if word := _WORD.match(self.text, start):
            return self._word(word, depth)
        raise self._unreadable(gettext("Expected a value."))

    def _word(self, match: re.Match[str], depth: int) -> Document:
        word = match[0]
        if word in ("NaN", "Infinity"):
            cause = gettext("Expected a number that JSON clients can read, not {word}.")
            raise self._unreadable(cause.format(word=word))
        if word in _WORDS:
            self.saw_python |= word.istitle()
            return self._scalar(_WORDS[word], match)
        is_class_name = word.rpartition(".")[2][:1].isupper()
        if is_class_name and self.text.startswith("(", match.end()):
            return self._constructor(match, depth)
        cause = gettext("Expected a value, but {value} is a name. Put text in quotes; code is never run.")
        raise self._unreadable(cause.format(value=word[:40]))

    def _scalar(self, value: Json, match: re.Match[str]) -> Document:
        self.at = match.end()
        return Document(value, ParsedNode(self.text, *match.span()))

    def _string(self) -> Document:
        start = self.at
        value, self.at, body, repairs = read_string(self.text, start)
        for repair in repairs:
            self.repairs.note(repair, start)
        self.saw_python |= self.text[start] == "'"
        is_json = self.text[start] == '"' and not repairs and not self.text.startswith('"""', start)
        return Document(
            value, Node(self.text, start, self.at) if is_json else ParsedNode(self.text, start, self.at, body=body)
        )

    def _entries(self) -> Iterator[None]:
        """Stops at each entry between the bracket here and its partner."""
        closer = _CLOSERS[self.text[self.at]]
        self.at += 1
        while self.skip() != closer:
            yield
            self._count()
            if self.skip() == ",":
                comma, self.at = self.at, self.at + 1
                if self.skip() == closer and closer != ")":
                    self.repairs.note(gettext_noop("Left out a comma before a closing bracket"), comma)
            elif self.skip() != closer:
                raise self._unreadable(gettext("Expected a comma or {closer}.").format(closer=closer))
        self.at += 1

    def _items(self, start: int, depth: int) -> Document:
        if self.text[start] == "(" and (joined := self._joined_strings()):
            return joined
        items = [self._value(depth + 1) for _ in self._entries()]
        nodes = {str(index): item.root for index, item in enumerate(items)}
        return Document([item.value for item in items], ParsedNode(self.text, start, self.at, nodes))

    def _joined_strings(self) -> Document | None:
        """Python's way to continue a long string: `("one " "two")`."""
        start, parts, made = self.at, [], len(self.repairs.made)
        self.at += 1
        while self.skip() and OPENER.match(self.text, self.at):
            literal = read_string(self.text, self.at)
            parts.append(literal.value)
            self.at = literal.end
        if parts and self.skip() == ")":
            self.at += 1
            return Document("".join(parts), ParsedNode(self.text, start, self.at))
        self.at = start
        del self.repairs.made[made:]
        return None

    def _members(self, start: int, depth: int, separator: str) -> Document:
        values: dict[str, Json] = {}
        nodes: dict[str, Node] = {}
        for _ in self._entries():
            key_start, key = self.at, self._key(separator)
            key_span = (key_start, self.at)
            if self.skip() != separator:
                raise self._unreadable(
                    gettext("Expected a colon after the key.") if separator == ":" else gettext("Expected name=value.")
                )
            self.at += 1
            if key in values:
                raise InputError(repeated_key_problem(key), self.text, key_start)
            value, node = self._value(depth + 1)
            # The SDK prints every field that it has, with None for those that the server never sent.
            if separator == ":" or value is not None:
                values[key], nodes[key], node.key_span = value, node, key_span
        return Document(values, ParsedNode(self.text, start, self.at, nodes))

    def _key(self, separator: str) -> str:
        if OPENER.match(self.text, self.at):
            return str(self._string().value)
        if not (word := _WORD.match(self.text, self.at)):
            raise self._unreadable(gettext("Expected a key in quotes."))
        if separator == ":":
            self.repairs.note(gettext_noop("Put quotes around a key"), self.at)
        self.at = word.end()
        return word[0] if separator == ":" else protocol_name(word[0])

    def _constructor(self, name: re.Match[str], depth: int) -> Document:
        self.saw_python, self.at = True, name.end()
        if name[0].endswith("Url") and (address := self._joined_strings()):
            return address
        return self._members(name.start(), depth, "=")

    def _unreadable(self, cause: str) -> UnreadableError:
        ended = self.at >= len(self.text)
        return UnreadableError(gettext("The text ends before the JSON is complete.") if ended else cause, self.at)


def protocol_name(python_name: str) -> str:
    """The SDK's `input_schema` and `meta` are `inputSchema` and `_meta` on the wire."""
    if python_name == "meta":
        return "_meta"
    return re.sub(r"(?<=[a-z])_([a-z])", lambda found: found[1].upper(), python_name)
