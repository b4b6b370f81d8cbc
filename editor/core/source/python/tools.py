"""Reads every field of one tool from its declaration."""

import ast

from editor.core.i18n import Message
from editor.core.jsondoc import pointer
from editor.core.jsondoc.values import object_or_empty
from editor.core.source.python.annotations import Attribute, by_alias, field_calls
from editor.core.source.python.candidates import INPUT_KEYS, Candidate
from editor.core.source.python.declarations import NewDocstring, NewField
from editor.core.source.python.docstrings import Sections, docstring_of
from editor.core.source.python.fields import Absent, Documented, Fixed, field_in
from editor.core.source.python.module import Function, is_none, last_name, parameters_of
from editor.core.source.python.records import record_of
from editor.core.source.python.schemas import SchemaWalk, bare_text
from editor.core.source.python.uses import Uses
from editor.core.source.python.values import Value
from editor.core.source.reader import FieldInCode
from editor.core.tool import Tool

_NO_TYPE = Message("The parameter has no type annotation to add this to.")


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
    return walk


def _read_options(candidate: Candidate, walk: SchemaWalk) -> None:
    record = candidate.record
    if not record:
        return
    description = candidate.entry("description")
    if not candidate.function or (description and not is_none(description.resolved().node)):
        walk.note("", "description", field_in(record, "description", walk.uses, walk.tool.get("description")))
    # Only the SDK's own calls are known to take a title.
    holder = record.holder.node
    takes_a_title = isinstance(holder, ast.Dict) or last_name(holder) in ("tool", "add_tool", "Tool", "from_function")
    if "title" in record.entries or takes_a_title:
        walk.note("", "title", field_in(record, "title", walk.uses))
    if (given := candidate.entry("annotations")) and (annotations := record_of(given)):
        if "title" in annotations.entries or isinstance(annotations.holder.node, ast.Dict) or last_name(annotations.holder.node) in ("dict", "ToolAnnotations"):
            walk.note("/annotations", "title", field_in(annotations, "title", walk.uses))


def _read_result(annotation: Value, walk: SchemaWalk) -> None:
    """The SDKs put a result that is not an object into a property of their own."""
    is_wrapped = list(object_or_empty(walk.schema_at("/outputSchema").get("properties"))) == ["result"]
    is_wrapped = is_wrapped and not isinstance(annotation.resolved().node, ast.ClassDef)
    walk.typed(annotation, "/outputSchema/properties/result" if is_wrapped else "/outputSchema", "/outputSchema")


class _FunctionReading:
    """What the SDK takes from a function shows in the tool that the server gives, so its version is not needed."""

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
        self.docstring = docstring_of(value.module, function.body[0])
        self.sections = self._moved_sections()

    def _moved_sections(self) -> Sections | None:
        """The docstring's sections, if the SDK moves their entries into the schema."""
        if not self.docstring or not (sections := Sections(self.docstring, self.parameters)).entries:
            return None
        if "/description" in self.walk.fields:
            return sections if self.described & sections.entries.keys() else None
        served = self.tool.description.split()
        has_heading = sections.heading in served
        is_moved = not has_heading and (self.value.project.uses_fastmcp or self.described & sections.entries.keys())
        return sections if is_moved else None

    def read(self, has_schema: bool) -> None:
        self.walk.note("", "description", self._description())
        if has_schema:
            return
        reads_bare_text = any(bare_text(self.attributes[name]) for name in self.described & self.attributes.keys())
        for name in self.tool.arguments:
            at = pointer.child("/inputSchema/properties", name)
            if attribute := self.attributes.get(name):
                node = attribute.annotation.node
                assert isinstance(node, ast.expr)
                is_bare = reads_bare_text and (bare_text(attribute) or last_name(attribute.annotation.resolved().node) != "Annotated")
                new_field = NewField(self.value.module, node, "", "bare text" if is_bare and not field_calls(attribute) else "annotated")
                self.walk.attribute(attribute, at, "/inputSchema", new_field, self._entry(name))
            elif name in self.parameters:
                place = self.walk.places[at] = self.value.at(self.parameters[name][0]).place
                self.walk.note(at, "description", self._entry(name) or Fixed(place, _NO_TYPE))
                self.walk.note(at, "enum", Fixed(place, _NO_TYPE))

    def _description(self) -> FieldInCode:
        if self.sections:
            return Documented(self.sections.heads(), ends_at_a_section=True)
        if self.docstring:
            return Documented([self.docstring])
        return Absent(self.value.place, NewDocstring(self.value.module, self.function))

    def _entry(self, name: str) -> FieldInCode | None:
        if self.sections and name in self.described and (text := self.sections.entry_text(name)):
            return Documented([text], lines=self.sections.entry_lines(name))
        return None
