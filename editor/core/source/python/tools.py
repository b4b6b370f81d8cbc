"""Reads every field of one tool from its declaration."""

import ast

from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.pointer import MISSING
from editor.core.jsondoc.values import object_or_empty
from editor.core.source.python.annotations import Attribute, bare_text, by_alias, field_calls, has_description
from editor.core.source.python.candidates import INPUT_KEYS, Candidate
from editor.core.source.python.declarations import NewDocstring, NewField
from editor.core.source.python.docstrings import SECTION, Sections, docstring_of
from editor.core.source.python.fields import Absent, Documented, Doubtful, Fixed, field_in
from editor.core.source.python.module import Function, is_none, last_name, parameters_of
from editor.core.source.python.records import Record, record_of
from editor.core.source.python.schemas import SchemaWalk
from editor.core.source.python.uses import Uses
from editor.core.source.python.values import Value
from editor.core.source.reader import FieldInCode
from editor.core.tool import Tool

_ONLY_A_LIKE_NAME = Message("This code has a similar name but another description, so it may not declare the tool.")
_OWN_SCHEMAS = Message("The server makes schemas with code of its own, which may not read this from a signature.")
_NO_TYPE = Message("The parameter has no type annotation to add this to.")
# A server's own functions may not take this keyword.
_TAKE_A_TITLE = ("tool", "add_tool", "from_function", "Tool", "ToolAnnotations", "dict")


def read_tool(candidate: Candidate, tool: Tool, uses: Uses) -> SchemaWalk:
    walk = SchemaWalk(tool.raw, uses)
    walk.places[""] = candidate.value.place
    _read_options(candidate, walk)
    if schema := candidate.entry(*INPUT_KEYS):
        walk.written_out(schema, "/inputSchema")
    if output := candidate.entry("outputSchema", "output_schema"):
        walk.written_out(output, "/outputSchema")
    if function := candidate.function:
        _FunctionReading(candidate.value, function, tool, walk).read(has_schema=bool(schema))
        if function.returns and not output:
            _read_result(candidate.value.at(function.returns), walk)
    description = walk.fields.get("/description")
    is_guess = not candidate.is_registered or candidate.name != tool.name
    if is_guess and not (description and description.gives(tool.description)):
        walk.fields = {at: Doubtful(found, _ONLY_A_LIKE_NAME) for at, found in walk.fields.items()}
    return walk


def _read_options(candidate: Candidate, walk: SchemaWalk) -> None:
    record = candidate.record
    if not record:
        return
    description = candidate.entry("description")
    if not candidate.function or (description and not is_none(description.resolved().node)):
        walk.note("", "description", field_in(record, "description", walk.uses, walk.tool.get("description")))
    _read_title(record, "", walk)
    if (given := candidate.entry("annotations")) and (annotations := record_of(given)):
        _read_title(annotations, "/annotations", walk)


def _read_title(record: Record, at: str, walk: SchemaWalk) -> None:
    holder = record.holder.node
    if "title" in record.entries or isinstance(holder, ast.Dict) or last_name(holder) in _TAKE_A_TITLE:
        walk.note(at, "title", field_in(record, "title", walk.uses, walk.schema_at(at).get("title", MISSING)))


def _read_result(annotation: Value, walk: SchemaWalk) -> None:
    """The SDKs put a result that is not an object into a property of their own."""
    is_wrapped = list(object_or_empty(walk.schema_at("/outputSchema").get("properties"))) == ["result"]
    is_wrapped = is_wrapped and not isinstance(annotation.resolved().node, ast.ClassDef)
    walk.typed(annotation, "/outputSchema/properties/result" if is_wrapped else "/outputSchema", "/outputSchema")


class _FunctionReading:
    """Reads a decorated function. The served tool shows what the SDK took from it, whichever version that is."""

    def __init__(self, value: Value, function: Function, tool: Tool, walk: SchemaWalk) -> None:
        self.value, self.function, self.tool, self.walk = value, function, tool, walk
        self.parameters = parameters_of(function)
        self.attributes = by_alias(
            {
                name: Attribute(value.at(parameter.annotation), value.at(default) if default else None)
                for name, (parameter, default) in self.parameters.items()
                if parameter.annotation
            }
        )
        self.described = {name for name, parameter in tool.arguments.items() if parameter.description}
        self.has_own_description = "/description" in walk.fields
        self.docstring = docstring_of(value.module, function.body[0])
        self.sections = Sections(self.docstring, self.parameters) if self.docstring else None

    def _reads_sections(self) -> bool:
        """Whether the SDK takes the docstring apart. If not, its entries are only a part of the description."""
        if not self.sections:
            return False
        documented = self.described & self.sections.entries.keys()
        has_moved_entries = any(
            name not in self.attributes or not has_description(self.attributes[name]) for name in documented
        )
        if self.has_own_description:
            return has_moved_entries
        return bool(self.sections.heads(self.tool.description)) and (
            has_moved_entries or self.value.project.uses_fastmcp
        )

    def read(self, has_schema: bool) -> None:
        if not self.has_own_description:
            self.walk.note("", "description", self._description())
        if has_schema:
            return
        reads_bare_text = any(bare_text(self.attributes[name]) for name in self.described & self.attributes.keys())
        for name in self.tool.arguments:
            at = pointer.child("/inputSchema/properties", name)
            if name in self.parameters and not self.value.project.uses_pydantic:
                self._without_annotation(name, at, _OWN_SCHEMAS)
            elif attribute := self.attributes.get(name):
                node = attribute.annotation.node
                assert isinstance(node, ast.expr)
                is_bare = reads_bare_text and (
                    bare_text(attribute) or last_name(attribute.annotation.resolved().node) != "Annotated"
                )
                new_field = NewField(
                    self.value.module, node, "", "bare text" if is_bare and not field_calls(attribute) else "annotated"
                )
                self.walk.attribute(attribute, at, "/inputSchema", new_field, self._entry(name))
            elif name in self.parameters:
                self._without_annotation(name, at, _NO_TYPE)

    def _without_annotation(self, name: str, at: str, reason: Message) -> None:
        place = self.walk.places[at] = self.value.at(self.parameters[name][0]).place
        self.walk.note(at, "description", self._entry(name) or Fixed(place, reason))
        self.walk.note(at, "enum", Fixed(place, reason))

    def _description(self) -> FieldInCode:
        if self.sections and self._reads_sections():
            return Documented(
                [*self.sections.heads(self.tool.description), self.sections.whole], ends_at_a_section=True
            )
        if self.docstring:
            may_be_cut = self.value.project.uses_fastmcp and not SECTION.search(self.docstring.text)
            return Documented([self.docstring], ends_at_a_section=may_be_cut)
        return Absent(self.value.place, NewDocstring(self.value.module, self.function))

    def _entry(self, name: str) -> FieldInCode | None:
        is_read = name in self.described and self._reads_sections()
        if self.sections and is_read and (text := self.sections.entry_text(name)):
            return Documented([text], lines=self.sections.entry_lines(name))
        return None
