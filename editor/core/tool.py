"""A tool as its raw JSON, and a catalog of tools. Neither is changed once made."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from editor.core import pointer
from editor.core.caching import cached_property
from editor.core.jsontext import Json, JsonObject, compact
from editor.core.schema.parameters import Parameter, parameters_of
from editor.core.text.language import Language
from editor.core.text.lexicon import phrases
from editor.core.text.prose import Prose, prose_of

DESCRIPTION = "/description"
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
    def keys(self) -> set[str]:
        """The beginnings of all words in those descriptions."""
        return set().union(*(prose.keys for prose in self.texts.values()))

    def phrases_found(self, name: str) -> list[tuple[str, Prose, list[re.Match[str]]]]:
        """Each description that holds a phrase of the named list, with its pointer and the matches."""
        wanted = phrases(name)
        if not wanted.possible_in(self.keys):
            return []
        return [(at, prose, found) for at, prose in self.texts.items() if (found := wanted.all_in(prose))]

    @cached_property
    def language(self) -> Language:
        for prose in self.texts.values():
            return prose.language
        return "en"

    @property
    def error_messages(self) -> dict[str, str]:
        """By pointer."""
        if not isinstance(messages := self.raw.get(ERRORS), list):
            return {}
        return {
            pointer.child(pointer.child("", ERRORS), i): text
            for i, text in enumerate(messages)
            if isinstance(text, str)
        }

    @property
    def annotations(self) -> JsonObject:
        return object_or_empty(self.raw.get("annotations"))

    def shed(self) -> None:
        """Let go of the bulkier analyses. The tool can still be compared with its siblings, but not checked again."""
        for parameter in self.__dict__.get("parameters", ()):
            parameter.children = []  # Without the cycle, no collector is needed to free them.
        for name in ("json", "prose", "parameters", "properties", "arguments", "texts", "keys"):
            self.__dict__.pop(name, None)

    def at(self, target: str) -> Json:
        return pointer.resolve(self.raw, target, None)


class Targets(NamedTuple):
    """Where a catalog must work, and what it may cost."""

    clients: tuple[str, ...] = ()
    token_budget: int = 0


class Toolset:
    def __init__(
        self,
        tools: Iterable[Tool],
        server: str = "",
        instructions: str = "",
        envelope: Mapping[str, Json] = {},
        targets: Targets = Targets(),  # noqa: B008
    ) -> None:
        self.targets = targets
        self.tools = tuple(tools)
        self.server = server
        self.instructions = instructions
        self.envelope = envelope
        """What stood around the tools in an imported manifest."""
        self.memo: dict[object, Any] = {}
        self.lineage: dict[object, Any] = {}
        """Shared by toolsets made from one another: the latest of each analysis that can be amended."""

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(map(attrgetter("name"), self.tools))

    def with_tools(self, tools: Iterable[Tool]) -> "Toolset":
        toolset = Toolset(tools, self.server, self.instructions, self.envelope, self.targets)
        toolset.lineage = self.lineage
        return toolset

    def aimed_at(self, targets: Targets) -> "Toolset":
        return Toolset(self.tools, self.server, self.instructions, self.envelope, targets)

    def replacing(self, index: int, tool: Tool) -> "Toolset":
        toolset = self.with_tools((*self.tools[:index], tool, *self.tools[index + 1 :]))
        if tool.name == self.tools[index].name:
            toolset.names = self.names
        return toolset


_Subject = TypeVar("_Subject", Tool, Toolset)
_Result = TypeVar("_Result")


def remembered(analyse: Callable[[_Subject], _Result]) -> Callable[[_Subject], _Result]:
    """Run an analysis once for each tool or toolset, and keep the result for as long as that lives."""

    @wraps(analyse)
    def once(subject: _Subject) -> _Result:
        try:
            result: _Result = subject.memo[analyse]
        except KeyError:
            result = subject.memo[analyse] = analyse(subject)
        return result

    return once


def text_or_empty(value: Json) -> str:
    return value if isinstance(value, str) else ""


def object_or_empty(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}


def list_or_empty(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []
