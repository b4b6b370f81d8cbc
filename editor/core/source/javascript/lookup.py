"""Finds each field of each tool in the code."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import Json
from editor.core.source.javascript import keywords, tools
from editor.core.source.javascript.declarations import Member, NewArgument
from editor.core.source.javascript.evaluator import Evaluator
from editor.core.source.javascript.fields import Absent, Found, InBranches, TextField
from editor.core.source.javascript.schemas import Schema
from editor.core.source.javascript.sites import Site, Sites
from editor.core.source.javascript.syntax import callee_name, contains, enclosing
from editor.core.source.javascript.values import Expression, Object
from editor.core.source.reader import COMPUTED, DECLARED_TWICE, CannotWrite, Field
from editor.core.tool import SCHEMA_FIELDS, Tool


class Lookup:
    def __init__(self, code: Evaluator, tools: Sequence[Tool]) -> None:
        self.code = code
        self.tools = {tool.name: tool for tool in tools}
        self._all_sites = Sites(code, list(self.tools))
        self._sites: dict[tuple[str, str], list[Site]] = {}
        self._schemas: dict[tuple[str, Expression, str], Schema | None] = {}
        self._found: dict[Field, Found | Message | None] = {}

    def find(self, field: Field) -> Found | Message | None:
        """A message says why a field that is in this code cannot be edited."""
        if field not in self._found:
            try:
                self._found[field] = self._at_all_sites(field)
            except CannotWrite as error:
                self._found[field] = error.reason
        return self._found[field]

    def nearest(self, field: Field) -> Expression | None:
        """The expression that is closest to any pointer into the tool."""
        sites, part = self.sites_of(field), _part(field)
        if not sites:
            return None
        if part in SCHEMA_FIELDS and (schema := self._schema(sites[0], field)):
            return schema.nearest(field.pointer.removeprefix(f"/{part}"))
        return sites[0].settings.members.get(part, sites[0].name)

    def is_followed(self, field: Field) -> bool:
        """Whether it is known which code makes the subschema that the field belongs to."""
        if _part(field) not in SCHEMA_FIELDS or not (at := _subschema_pointer(field)):
            return True
        schemas = [self._schema(site, field) for site in self.sites_of(field)]
        return any((found := schema.find(at)) and found.value is not None for schema in schemas if schema)

    def given(self, field: Field) -> Json:
        """What the server gives."""
        return pointer.resolve(self.tools[field.tool].raw, field.pointer)

    def sites_of(self, field: Field) -> list[Site]:
        key = (field.tool, _part(field) or "description")
        if key not in self._sites:
            tool = self.tools.get(field.tool)
            self._sites[key] = tools.best_sites(self.code, self._all_sites, tool, key[1]) if tool else []
        return self._sites[key]

    def _schema(self, site: Site, field: Field) -> Schema | None:
        tool, part = self.tools[field.tool], _part(field)
        key = (tool.name, site.at, part)
        if key not in self._schemas:
            expression = tools.schema(self.code, site, tool, part)
            self._schemas[key] = Schema(self.code, expression, tool.raw.get(part)) if expression else None
        return self._schemas[key]

    def _at_all_sites(self, field: Field) -> Found | None:
        found = [(site, each) for site in self.sites_of(field) if (each := self._at_site(site, field))]
        if len(found) < 2:
            return found[0][1] if found else None
        # A list of tools and the loop that registers them are two sites of one declaration.
        first_site, first = found[0]
        for site, other in found[1:]:
            both_get_the_edit = _are_branches(first_site, site) or _are_builds_of_one_file(first_site, site)
            if other.declarations[:1] != first.declarations[:1] and not both_get_the_edit:
                raise CannotWrite(DECLARED_TWICE.format(one=first.place, other=other.place))
        return InBranches([each for _, each in found])

    def _at_site(self, site: Site, field: Field) -> Found | None:
        if _part(field) in SCHEMA_FIELDS:
            return self._in_schema(site, field)
        if field.pointer == "/description":
            return self._description(site, field)
        if field.pointer == "/title":
            return self._title(site, field)
        return self._annotation_title(site, field) if field.pointer == "/annotations/title" else None

    def _description(self, site: Site, field: Field) -> Found | None:
        is_sdk_call = tools.is_sdk_call(site)
        if "description" not in site.settings.members and (at := tools.description(self.code, site)):
            return keywords.in_value(self.code, at, "description", Member(at.module, at.node) if is_sdk_call else None)
        if site.loose and is_sdk_call and callee_name(site.at.node) == "tool":
            # An argument whose value is not known could be the description.
            if self.given(field) is not MISSING and self.code.value(site.loose[0]) is None:
                raise CannotWrite(COMPUTED)
            return Absent(site.name, [NewArgument(site.name.module, site.name.node)])
        # The type of a server's own wrapper usually demands a description.
        if (at := site.settings.members.get("description")) and site.at.module.is_typescript and not is_sdk_call:
            return keywords.in_value(self.code, at, "description", None)
        return keywords.in_object(self.code, site.settings, "description", may_add=True)

    def _title(self, site: Site, field: Field) -> Found | None:
        # SDKs and wrappers often take the title from the annotations.
        in_annotations = self._annotation_title(site, field) if self.given(field) is not MISSING else None
        if "title" not in site.settings.members and isinstance(in_annotations, TextField):
            return in_annotations
        may_add = tools.is_sdk_call(site) or "inputSchema" in site.settings.members
        return keywords.in_object(self.code, site.settings, "title", may_add=may_add)

    def _annotation_title(self, site: Site, field: Field) -> Found | None:
        candidates = [site.settings.members.get("annotations"), *site.loose]
        for holder in map(self.code.value, candidates):
            if not isinstance(holder, Object) or not tools.is_annotations(self.code, holder):
                continue
            if "title" in holder.members or self.given(field) is MISSING:
                return keywords.in_object(self.code, holder, "title", may_add=True)
        # Wrappers often copy the tool's title there.
        is_copied = self.given(field) is not MISSING
        return keywords.in_object(self.code, site.settings, "title", may_add=False) if is_copied else None

    def _in_schema(self, site: Site, field: Field) -> Found | None:
        schema, at = self._schema(site, field), _subschema_pointer(field)
        subschema = schema.find(at) if schema else None
        if schema is None or subschema is None:
            return None
        # The keys of a bare shape are the names of parameters.
        if not at and isinstance(subschema.value, Object) and not tools.is_json_schema(self.code, subschema.value):
            return None
        keyword = field.pointer.rpartition("/")[2]
        return keywords.in_subschema(self.code, subschema, keyword, is_reused=schema.is_reused(at))


def _part(field: Field) -> str:
    return field.pointer[1:].partition("/")[0]


def _subschema_pointer(field: Field) -> str:
    """From the root of the schema."""
    return field.pointer.removeprefix(f"/{_part(field)}").rpartition("/")[0]


def _are_branches(one: Site, other: Site) -> bool:
    """One helper or loop registers the tool in one of two ways, as with and without annotations."""
    condition = enclosing(one.at.node, {"if_statement"})
    is_same_turn = bool(one.at.given) and one.at.given == other.at.given
    return is_same_turn and condition is not None and contains(condition, other.at.node)


def _are_builds_of_one_file(one: Site, other: Site) -> bool:
    """As `index.js` and `index.cjs` are."""
    paths = PurePosixPath(one.at.module.path), PurePosixPath(other.at.module.path)
    return paths[0] != paths[1] and paths[0].with_suffix("") == paths[1].with_suffix("")
