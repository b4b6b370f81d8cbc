"""A tool as its raw JSON, which is never changed."""

import re
from typing import Any

from editor.core.caching import cached_property
from editor.core.jsondoc import pointer
from editor.core.jsondoc.codec import compact
from editor.core.jsondoc.values import Json, JsonObject, object_or_empty, text_or_empty
from editor.core.schema.parameters import Parameter, parameters_of
from editor.core.text.language import Language
from editor.core.text.phrases import phrases
from editor.core.text.prose import Prose, prose_of

DESCRIPTION = "/description"
SCHEMA_FIELDS = ("inputSchema", "outputSchema")
# A tool's own failure messages are stored and reviewed with it, under this key, and are sent to no client.
ERRORS = "toolbrief/errors"


class Tool:
    """Reads any JSON object, however broken: a field of the wrong type reads as empty."""

    def __init__(self, raw: JsonObject) -> None:
        self.raw = raw
        self.name = text_or_empty(raw.get("name"))
        self.description = text_or_empty(raw.get("description"))
        self.schema = object_or_empty(raw.get("inputSchema"))
        self.memo: dict[object, Any] = {}
        """The results of `@memoized` functions for this tool."""

    @cached_property
    def json(self) -> str:
        """The whole tool as text: one scan of this tells whether any field is worth a closer look."""
        return compact(self.raw)

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.description)

    @cached_property
    def parameters(self) -> list[Parameter]:
        """Every parameter, array item and alternative, each before its children."""
        return parameters_of(self.schema)

    @cached_property
    def properties(self) -> list[Parameter]:
        """The named parameters, at any depth."""
        return [parameter for parameter in self.parameters if parameter.kind == "property"]

    @cached_property
    def arguments(self) -> dict[str, Parameter]:
        """The top-level parameters, by name."""
        return {parameter.name: parameter for parameter in self.properties if parameter.path == parameter.name}

    @cached_property
    def texts(self) -> dict[str, Prose]:
        """The descriptions that a model reads, by pointer."""
        texts = {DESCRIPTION: self.prose} if self.description else {}
        for parameter in self.parameters:
            if parameter.description:
                texts[parameter.pointer_of("description")] = prose_of(parameter.description)
        return texts

    @cached_property
    def prefixes(self) -> set[str]:
        """The beginnings of all words in those descriptions."""
        return set().union(*(prose.prefixes for prose in self.texts.values()))

    def phrases_found(self, name: str) -> list[tuple[str, Prose, list[re.Match[str]]]]:
        """Each description that holds a phrase of the named list, with its pointer and the matches."""
        wanted = phrases(name)
        if not wanted.possible_in(self.prefixes):
            return []
        return [(at, prose, found) for at, prose in self.texts.items() if (found := wanted.all_in(prose))]

    @cached_property
    def language(self) -> Language:
        """The language of its first description, or English if it has none."""
        first = next(iter(self.texts.values()), None)
        return first.language if first else "en"

    @property
    def error_messages(self) -> dict[str, str]:
        """The tool's own failure messages, by pointer."""
        messages = self.raw.get(ERRORS)
        if not isinstance(messages, list):
            return {}
        at = pointer.child("", ERRORS)
        return {pointer.child(at, index): text for index, text in enumerate(messages) if isinstance(text, str)}

    def free_analyses(self) -> None:
        """Frees the larger cached analyses. The tool can still be compared with its siblings, but not checked again."""
        for parameter in self.__dict__.get("parameters", ()):
            parameter.children = []  # Breaking the cycle frees them without the garbage collector.
        self.forget_analyses()

    def forget_analyses(self) -> None:
        """Lets go of the larger cached analyses, which are made again if they are needed."""
        for name in ("json", "prose", "parameters", "properties", "arguments", "texts", "prefixes"):
            self.__dict__.pop(name, None)

    @property
    def annotations(self) -> JsonObject:
        return object_or_empty(self.raw.get("annotations"))

    def at(self, target: str) -> Json:
        """The value at a JSON pointer, or None."""
        return pointer.resolve(self.raw, target, None)
