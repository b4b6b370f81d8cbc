"""A tool that stays in a server's memory among thousands of others, and so must be small."""

import json
import threading
from collections import deque
from sys import intern

from editor.core.caching import cached_property
from editor.core.jsondoc.values import Json, JsonObject
from editor.core.schema.parameters import Parameter, parameters_of
from editor.core.text.prose import Prose
from editor.core.tool import Tool

# A tool's description and its parameters count as one analysis each.
_MAX_ANALYSES_KEPT = 1000
_analysed: deque[Tool] = deque()
_analysed_lock = threading.Lock()


class StoredTool(Tool):
    """Keeps what the rules found, but its words, sentences and parameters only until newer ones push them out."""

    @classmethod
    def from_json(cls, content: str) -> "StoredTool":
        return cls(_decoder.decode(content))

    @cached_property
    def prose(self) -> Prose:
        _note_analysis(self)
        return Prose(self.description)

    @cached_property
    def parameters(self) -> list[Parameter]:
        _note_analysis(self)
        return parameters_of(self.schema)


def _note_analysis(tool: Tool) -> None:
    with _analysed_lock:
        _analysed.append(tool)
        if len(_analysed) > _MAX_ANALYSES_KEPT:
            _analysed.popleft().forget_analyses()


def _with_shared_strings(members: list[tuple[str, Json]]) -> JsonObject:
    """Tools repeat the same keys and types, and one copy of each is enough."""
    return {intern(key): intern(value) if key == "type" and isinstance(value, str) else value for key, value in members}


_decoder = json.JSONDecoder(object_pairs_hook=_with_shared_strings)
