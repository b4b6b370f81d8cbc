"""A tool together with its half-written text, and merging two such versions.

Half-written JSON cannot take a change that is made to the tool meanwhile. That change is kept beside the text as
"missed", and is merged in when the text parses, so that finishing the text does not undo it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from editor.core.jsondoc.codec import compact, parse_json, same
from editor.core.jsondoc.values import JsonObject
from editor.core.merging.conflicts import Merger
from editor.core.tool import ERRORS

UNFINISHED = "/(unfinished text)"
"""The start of the pointer of a conflict between half-written texts."""
_MISSED = "(missed)"
_SCHEMA_KEYS = {"schema": "inputSchema", "output": "outputSchema"}
_KEYS_WITH_FIELDS = ("name", "title", "description", "annotations", ERRORS, *_SCHEMA_KEYS.values())
JSON_FIELDS = ("tool", "schema", "output", "extra")


class Version(NamedTuple):
    raw: JsonObject
    texts: dict[str, str]
    """The half-written text, by field."""
    missed: dict[str, list[JsonObject]]
    """By JSON field, the part of the tool that its text was written from, and that part as it is now."""

    @classmethod
    def from_stored(cls, raw: JsonObject, unfinished: Mapping[str, str]) -> "Version":
        texts = dict(unfinished)
        missed = parse_json(texts.pop(_MISSED, "{}"))
        return cls(raw, texts, missed)

    @property
    def unfinished(self) -> dict[str, str]:
        """The text and what it has missed, as a revision stores them."""
        return self.texts | {_MISSED: compact(self.missed)} if self.missed else self.texts

    def changed_to(self, raw: JsonObject) -> "Version":
        """Keeps the half-written texts, and records what they miss, when something else changes the tool."""
        missed = {}
        for field in self.texts:
            if field in JSON_FIELDS:
                old = self.missed[field][0] if field in self.missed else part_of(self.raw, field)
                if not same(old, part_of(raw, field)):
                    missed[field] = [old, part_of(raw, field)]
        return Version(raw, self.texts, missed)


def part_of(raw: JsonObject, field: str) -> JsonObject:
    """The members of a tool that a JSON field holds."""
    if field == "tool":
        return raw
    if field == "extra":
        return {key: value for key, value in raw.items() if key not in _KEYS_WITH_FIELDS}
    return {key: value for key, value in raw.items() if key == _SCHEMA_KEYS.get(field)}


def held_back(version: Version) -> Version:
    """Where half-written text has missed a change, the tool keeps that change, and not the text's last valid state."""
    raw = version.raw
    for field, (_, new) in version.missed.items():
        if field in version.texts:
            raw = _with_part(raw, field, new)
    return version._replace(raw=raw)


def caught_up(version: Version, merger: Merger) -> Version:
    """For each field whose text parses again, merges in the changes that it missed meanwhile."""
    raw, missed = version.raw, {}
    for field, (old, new) in version.missed.items():
        if field in version.texts:
            missed[field] = [old, new]
        else:
            raw = _with_part(raw, field, merger.merge(old, part_of(raw, field), new))
    return Version(raw, version.texts, missed)


def _with_part(raw: JsonObject, field: str, part: JsonObject) -> JsonObject:
    if field == "tool":
        return part
    replaced = part_of(raw, field)
    return {key: value for key, value in (raw | part).items() if key in part or key not in replaced}


def merged(base: Version, mine: Version, theirs: Version, merger: Merger) -> Version:
    raw = merger.merge(base.raw, mine.raw, theirs.raw)
    texts = merger.merge(base.texts, mine.texts, theirs.texts, UNFINISHED)
    if not _fit_one_form(texts):
        texts = merger.choose(UNFINISHED, mine.texts, theirs.texts)
    missed: dict[str, list[JsonObject]] = {}
    for side in (theirs, mine):
        own_texts = {field: text for field, text in texts.items() if side.texts.get(field) == text}
        missed |= side._replace(texts=own_texts).changed_to(raw).missed
    return Version(raw, texts, missed)


def is_in_a_row(field: str) -> bool:
    """Half-written text of a parameter's row is kept under the parameter's pointer."""
    return field.startswith("/")


def _fit_one_form(texts: dict[str, str]) -> bool:
    """The form shows the rows, the schema as JSON or the whole tool as JSON, but never two of these."""
    if "tool" in texts:
        return len(texts) == 1
    return "schema" not in texts or not any(map(is_in_a_row, texts))
