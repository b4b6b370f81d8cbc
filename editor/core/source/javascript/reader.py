"""Reads tools from JavaScript and TypeScript."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from ast_grep_py import SgNode

from editor.core.caching import cached_property
from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.source import reader
from editor.core.source.edits import wording_pointers
from editor.core.source.javascript import keywords, tools
from editor.core.source.javascript.declarations import AtNode, Declaration, Member, NewArgument
from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.fields import Absent, Found
from editor.core.source.javascript.other_uses import may_be_reused, other_use
from editor.core.source.javascript.schemas import Schema
from editor.core.source.javascript.sites import Site, Sites
from editor.core.source.javascript.syntax import JAVASCRIPT, TYPESCRIPT, Module, callee_name, contains
from editor.core.source.javascript.values import Expression, Object
from editor.core.source.reader import CannotWrite, Field, Place, Reader, Replacement, SourceFile
from editor.core.tool import Tool

_DECLARED_TWICE = Message("The tool is declared both at {one} and at {other}.")
_USED_ELSEWHERE = Message("The constant that holds this is also used at {place}.")
_MAYBE_SHARED = Message("`{tool}` was not found at {pointer}, and may share this declaration.")
_SCHEMAS = ("inputSchema", "outputSchema")


class JavaScriptReader(Reader):
    suffixes = (*TYPESCRIPT, *JAVASCRIPT)

    def __init__(self, files: Sequence[SourceFile], tools: Sequence[Tool]) -> None:
        super().__init__(files, tools)
        self._modules = {file.path: Module(file) for file in files}
        self._code = Evaluator(list(self._modules.values()))
        self._tools = {tool.name: tool for tool in tools}
        self._sites = Sites(self._code, list(self._tools))
        self._best_sites: dict[tuple[str, str], list[Site]] = {}
        self._schemas: dict[tuple[str, SgNode, object, str], Schema | None] = {}
        self._found: dict[Field, list[Found] | CannotWrite] = {}

    def place_of(self, tool: str, pointer: str) -> Place | None:
        part, _, inner = pointer[1:].partition("/")
        sites = self._sites_of(tool, part or "description")
        if not sites:
            return None
        found = self._lookup(Field(tool, pointer)) if pointer.endswith(("/description", "/title", "/enum")) else []
        if isinstance(found, list) and found:
            return found[0].place
        site = sites[0]
        nearest = site.settings.members.get(part, site.name)
        if part in _SCHEMAS and (schema := self._schema(site, tool, part)):
            path, _ = schema.path(f"/{inner}" if inner else "")
            nearest = [each.expression for each in path if each.expression][-1]
        return nearest.module.place(nearest.node)

    def find(self, field: Field) -> Found | None:
        found = self._lookup(field)
        if isinstance(found, CannotWrite):
            raise CannotWrite(found.reason)
        return found[0] if found else None

    def replacements(self, values: Mapping[reader.Declaration, Json]) -> list[Replacement]:
        declarations = {key: value for key, value in values.items() if isinstance(key, Declaration)}
        written = [each for declaration, value in declarations.items() for each in declaration.write(value)]
        return _with_insertions_joined(written)

    def parses(self, file: SourceFile) -> bool:
        return not Module(file).has_errors

    def _sites_of(self, tool: str, part: str) -> list[Site]:
        if (tool, part) not in self._best_sites:
            known = self._tools.get(tool)
            self._best_sites[tool, part] = tools.best_sites(self._code, self._sites, known, part) if known else []
        return self._best_sites[tool, part]

    def _schema(self, site: Site, name: str, part: str) -> Schema | None:
        key = (name, site.at.node, site.at.given, part)
        if key not in self._schemas:
            tool = self._tools[name]
            expression = tools.schema(self._code, site, tool, part)
            self._schemas[key] = Schema(self._code, expression, tool.raw.get(part)) if expression else None
        return self._schemas[key]

    def _lookup(self, field: Field) -> list[Found] | CannotWrite:
        """The field as each of the tool's sites gives it. They all lead to the same declarations."""
        if field not in self._found:
            try:
                self._found[field] = self._at_all_sites(field)
            except CannotWrite as error:
                self._found[field] = error
        return self._found[field]

    def _at_all_sites(self, field: Field) -> list[Found]:
        sites = self._sites_of(field.tool, pointer.split(field.pointer)[0])
        found = [each for site in sites if (each := self._at_site(site, field))]
        # A list of tools and the loop that registers them are two sites of one declaration.
        for other in found[1:]:
            if not set(other.declarations) & set(found[0].declarations) and other.place != found[0].place:
                raise CannotWrite(_DECLARED_TWICE.format(one=_shown(found[0].place), other=_shown(other.place)))
        for each in found:
            each.check = partial(self._check, field)
        return found

    def _at_site(self, site: Site, field: Field) -> Found | None:
        part, *inner = pointer.split(field.pointer)
        if part in _SCHEMAS:
            return self._in_schema(site, field, part)
        code, settings = self._code, site.settings
        if part == "annotations" and inner == ["title"]:
            holders = [settings.members.get(part)] if settings.members else site.loose[2:]
            holder = next((value for each in holders if isinstance(value := code.value(each), Object)), None)
            if holder and (
                "title" in holder.members or pointer.resolve(self._tools[field.tool].raw, field.pointer) is MISSING
            ):
                return keywords.in_object(code, holder, "title", may_add=True)
            # Wrappers often copy the title there.
            return keywords.in_object(code, settings, "title", may_add=False) if self._has(field) else None
        if part == "description" and part not in settings.members and (at := tools.description(code, site)):
            return keywords.in_value(code, at, part, Member(at.module, at.node) if tools.is_sdk_call(site) else None)
        if part == "description" and site.loose and tools.is_sdk_call(site) and callee_name(site.at.node) == "tool":
            return Absent(site.name, [NewArgument(site.name.module, site.name.node)]) if not self._has(field) else None
        may_add = part == "description" or tools.is_sdk_call(site) or "inputSchema" in settings.members
        return keywords.in_object(code, settings, part, may_add=may_add) if not inner else None

    def _has(self, field: Field) -> bool:
        return pointer.resolve(self._tools[field.tool].raw, field.pointer) is not MISSING

    def _in_schema(self, site: Site, field: Field, part: str) -> Found | None:
        schema = self._schema(site, field.tool, part)
        if schema is None:
            return None
        at, keyword = pointer.parent_and_key(field.pointer.removeprefix(f"/{part}"))
        path, is_found = schema.path(at)
        value = path[-1].value
        if not is_found or (not at and isinstance(value, Object) and not tools.is_json_schema(self._code, value)):
            return None
        is_reused = at in schema.references or at in schema.references.values()
        return keywords.in_subschema(self._code, path[-1], keyword, is_reused=is_reused)

    @cached_property
    def _census(self) -> tuple[dict[SgNode, set[SgNode]], dict[tuple[str, ...], list[Field]]]:
        """The names through which fields read each node, and the fields that were not found, by their last keys."""
        read_through = defaultdict(set)
        unfound = defaultdict(list)
        for tool in self.tools:
            for field in (Field(tool.name, at) for at in wording_pointers(tool)):
                found = self._lookup(field)
                for each in found if isinstance(found, list) else ():
                    for reading in (reading for readings in each.readings.values() for reading in readings):
                        read_through[reading.node].update(name.node for name in reading.trail)
                if not self._is_followed(field):
                    unfound[_last_keys(field)].append(field)
        return read_through, unfound

    def _is_followed(self, field: Field) -> bool:
        """Whether it is known which code makes the subschema that the field belongs to."""
        part = pointer.split(field.pointer)[0]
        if part not in _SCHEMAS:
            return True
        at, _ = pointer.parent_and_key(field.pointer.removeprefix(f"/{part}"))
        schemas = [self._schema(site, field.tool, part) for site in self._sites_of(field.tool, part)]
        paths = [schema.path(at) for schema in schemas if schema]
        return not at or any(is_found and path[-1].value is not None for path, is_found in paths)

    def _check(self, field: Field, declaration: Declaration) -> None:
        read_through, unfound = self._census
        found = self._lookup(field)
        readings = (
            [each for one in found for each in one.readings.get(declaration, ())] if isinstance(found, list) else []
        )
        for reading in readings:
            if place := other_use(self._code, reading, read_through[reading.node]):
                raise CannotWrite(_USED_ELSEWHERE.format(place=_shown(place)))
        # Fields with the same text are compared by the planner. These have none, or have an enum.
        if isinstance(declaration, AtNode) and not self._is_written_in_place(field, declaration):
            old = pointer.resolve(self._tools[field.tool].raw, pointer.parent_and_key(field.pointer)[0])
            for other in unfound.get(_last_keys(field), ()):
                theirs = pointer.resolve(self._tools[other.tool].raw, pointer.parent_and_key(other.pointer)[0])
                if theirs == old and may_be_reused(self._code, Expression(declaration.node, declaration.module)):
                    raise CannotWrite(_MAYBE_SHARED.format(tool=other.tool, pointer=other.pointer))

    def _is_written_in_place(self, field: Field, declaration: AtNode) -> bool:
        site = self._sites_of(field.tool, pointer.split(field.pointer)[0])[0].at
        return site.module is declaration.module and not site.given and contains(site.node, declaration.node)


def _last_keys(field: Field) -> tuple[str, ...]:
    return tuple(pointer.split(field.pointer)[-2:])


def _shown(place: Place) -> str:
    return f"{place.path}:{place.line}"


def _with_insertions_joined(replacements: list[Replacement]) -> list[Replacement]:
    """Two keys that are added after the same member become one insertion."""
    joined: dict[tuple[str, int, int], Replacement] = {}
    for each in replacements:
        key = (each.path, each.start, each.end)
        joined[key] = each._replace(text=joined[key].text + each.text) if key in joined else each
    return list(joined.values())
