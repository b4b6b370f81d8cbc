"""The last resort, for any language: a field is found by its text, with no knowledge of the framework."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import cast

from ast_grep_py import SgRoot

from editor.core.caching import cached_property
from editor.core.i18n import Message
from editor.core.jsondoc import pointer as pointers
from editor.core.jsondoc.values import Json, strings_in
from editor.core.source.literals.languages import SUFFIXES, language_of
from editor.core.source.literals.surroundings import Surroundings, plain, surroundings_of
from editor.core.source.literals.texts import Text, WholeFile, texts_in
from editor.core.source.reader import (
    CannotWrite,
    Declaration,
    Field,
    FieldInCode,
    Place,
    Reader,
    Replacement,
    SourceFile,
    same_words,
)
from editor.core.tool import DESCRIPTION, Tool

_ONLY_TEXT = Message("Here a text can only be replaced by another; add or remove this one by hand.")
_UNCERTAIN = Message("The code has this text, but it is not certain which string belongs to this field.")
_USED_ELSEWHERE = Message("`{tool}` has this text too, and may take it from the same string.")
# A text of fewer words could be anything, unless the code around it says what it is.
_MIN_TELLING_WORDS = 4
_WORD = re.compile(r"[A-Za-z]{3,}")
# These have readers of their own, which may be using a string for a field that this reader is never asked about.
_READ_BY_OTHERS = ("python", "javascript", "typescript", "tsx")


class _LiteralField(FieldInCode):
    def __init__(self, reader: "LiteralReader", field: Field, text: Text) -> None:
        self.reader, self.field, self.text = reader, field, text
        self.place, self.declarations = text.place, [text]

    def gives(self, value: Json) -> bool:
        return isinstance(value, str) and same_words(self.text.value, value)

    def new_values(self, old: Json, new: Json) -> Mapping[Declaration, Json]:
        if not isinstance(new, str):
            raise CannotWrite(_ONLY_TEXT)
        if other := self.reader.hidden_user_of(self.text, self.field):
            raise CannotWrite(_USED_ELSEWHERE.format(tool=other))
        return {self.text: self.text.rewritten(old, new)}


class LiteralReader(Reader):
    suffixes = (*SUFFIXES, ".md", ".txt")

    def __init__(self, files: Sequence[SourceFile], tools: Sequence[Tool]) -> None:
        super().__init__(files, tools)
        self.by_name = {tool.name: tool for tool in tools}
        self.names = {plain(name): name for name in self.by_name} | {name: name for name in self.by_name}
        self._parsed: dict[str, dict[str, list[Text]]] = {}
        self._found: dict[str, list[Text]] = {}
        self._surroundings: dict[Text, Surroundings] = {}

    def place_of(self, tool: str, pointer: str) -> Place | None:
        """The text that the pointer names; failing that, the description or the name of what it is in."""
        if tool not in self.by_name:
            return None
        at = pointer
        while True:
            for field in (Field(tool, at), Field(tool, at + DESCRIPTION)):
                value = self.by_name[tool].at(field.pointer)
                if _is_prose(field.pointer) and isinstance(value, str) and (text := self.certain_text(field, value)):
                    return text.place
            if place := self._place_of_name(tool, at):
                return place
            if not at:
                return None
            at = "" if at.count("/") == 1 else pointers.parent_and_key(at)[0]

    def find(self, field: Field) -> FieldInCode | None:
        old = self._prose.get(field)
        if not old:
            return None
        if text := self.certain_text(field, old):
            return _LiteralField(self, field, text)
        if self.possible_texts(field, old):
            raise CannotWrite(_UNCERTAIN)
        return None

    def find_written(self, field: Field, value: Json) -> FieldInCode | None:
        text = self.certain_text(field, value) if isinstance(value, str) and value.strip() else None
        # If another field already had this text, the string may be that field's.
        if not text or (not self._around(text).tool and " ".join(value.split()) in self._prose.values()):
            return None
        return _LiteralField(self, field, text)

    def replacements(self, values: Mapping[Declaration, Json]) -> list[Replacement]:
        texts = cast(Mapping[Text, str], values)
        return [Replacement(text.file.path, text.start, text.end, code) for text, code in texts.items()]

    def parses(self, file: SourceFile) -> bool:
        """A grammar may lag behind its language, so only an error that the edit brought counts."""
        before = next((each for each in self.files if each.path == file.path), None)
        return _errors_in(file) <= (_errors_in(before) if before else 0)

    def possible_texts(self, field: Field, value: str) -> list[Text]:
        texts = [text for text in self._texts_with(value) if self.rank(field, text) >= 0]
        own = [text for text in texts if self._around(text).tool]
        return own if own or not texts or self._has_its_own_text(field) else texts

    def certain_text(self, field: Field, value: str) -> Text | None:
        possible = self.possible_texts(field, value)
        best = max((self.rank(field, text) for text in possible), default=0)
        chosen = [text for text in possible if self.rank(field, text) == best]
        if len(chosen) != 1:
            return None
        around = self._around(chosen[0])
        is_introduced = around.keyword == pointers.parent_and_key(field.pointer)[1]
        is_name = plain(value) in self.names or plain(value) in self._parameters
        has_context = best > 1 or around.parameter == _parameter_of(field) is not None
        if len(value.split()) >= _MIN_TELLING_WORDS or (has_context and (is_introduced or not is_name)):
            return chosen[0]
        return None

    def rank(self, field: Field, text: Text) -> int:
        """How closely the code ties the text to the field. It is negative if the text is another field's."""
        around, parameter = self._around(text), _parameter_of(field)
        is_for_another = around.parameter not in (None, parameter)
        if around.tool is None:
            return 1 if parameter and around.parameter == parameter else 0
        is_other_kind = around.keyword not in (None, pointers.parent_and_key(field.pointer)[1])
        if around.tool != field.tool or is_for_another or is_other_kind:
            return -1
        return 3 if around.parameter == parameter else 2

    def hidden_user_of(self, text: Text, field: Field) -> str | None:
        """The tool of another field that contains this text and may be built from the same string."""
        if self._around(text).tool:
            return None
        words = " ".join(text.value.split())
        language = language_of(text.file.path)
        is_read_by_others = language and language.name in _READ_BY_OTHERS
        for other, value in self._prose.items():
            if other != field and words in value:
                own = self.certain_text(other, value)
                if own is None or (own is text and is_read_by_others):
                    return other.tool
        return None

    def _has_its_own_text(self, field: Field) -> bool:
        """Whether the tool's declaration spells the field out, in which case no string elsewhere is the field's."""
        wanted = Surroundings(field.tool, _parameter_of(field), pointers.parent_and_key(field.pointer)[1])
        files = {text.file for text in self._texts_with(field.tool)}
        prose = (texts for file in files for words, texts in self._texts_of(file).items() if " " in words)
        return any(self._around(text) == wanted for texts in prose for text in texts)

    @cached_property
    def _prose(self) -> dict[Field, str]:
        return {
            Field(tool.name, at): " ".join(value.split())
            for tool in self.tools
            for at, value in strings_in(tool.raw)
            if _is_prose(at)
        }

    @cached_property
    def _parameters(self) -> frozenset[str]:
        return frozenset(plain(parameter.name) for tool in self.tools for parameter in tool.properties)

    @cached_property
    def _words(self) -> list[tuple[SourceFile, set[str]]]:
        """Each file's words, so that only the files which may hold a text are parsed."""
        return [
            (file, {*_WORD.findall(file.text), *_WORD.findall(re.sub(r"\\(?:u[0-9a-fA-F]{4}|.)", " ", file.text))})
            for file in self.files
        ]

    def _texts_with(self, value: str) -> list[Text]:
        words = " ".join(value.split())
        if words not in self._found:
            needed = set(sorted(_WORD.findall(words), key=len)[-4:])
            files = [file for file, has in self._words if needed <= has]
            self._found[words] = [text for file in files for text in self._texts_of(file).get(words, [])]
        return self._found[words]

    def _texts_of(self, file: SourceFile) -> dict[str, list[Text]]:
        if file.path not in self._parsed:
            texts: list[Text] = [WholeFile(file, 0, len(file.text), file.text, None)]
            if language := language_of(file.path):
                texts = list(texts_in(file, language, SgRoot(file.text, language.name).root()))
            by_words = self._parsed[file.path] = {}
            for text in texts:
                by_words.setdefault(" ".join(text.value.split()), []).append(text)
        return self._parsed[file.path]

    def _around(self, text: Text) -> Surroundings:
        if text not in self._surroundings:
            if text.node is None:
                around = Surroundings(self.names.get(plain(PurePosixPath(text.file.path).stem)), None, None)
            else:
                around = surroundings_of(text, self.names, self._parameters)
            self._surroundings[text] = around
        return self._surroundings[text]

    def _place_of_name(self, tool: str, at: str) -> Place | None:
        """The one string that is the tool's name, or a parameter's name inside the tool's declaration."""
        keys = pointers.split(at)
        if keys in ([], ["name"]):
            found = self._texts_with(tool)
        elif keys[-2:-1] == ["properties"]:
            found = [text for text in self._texts_with(keys[-1]) if self._around(text).tool == tool]
        else:
            return None
        return found[0].place if len(found) == 1 or (found and keys[1:]) else None


def _errors_in(file: SourceFile) -> int:
    language = language_of(file.path)
    return len(SgRoot(file.text, language.name).root().find_all(kind="ERROR")) if language else 0


def _is_prose(at: str) -> bool:
    return at.endswith(("/description", "/title"))


def _parameter_of(field: Field) -> str | None:
    names = re.findall(r"/properties/([^/]+)", field.pointer)
    return plain(names[-1]) if names else None
