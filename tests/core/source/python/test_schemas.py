import pytest

from editor.core.jsondoc.pointer import MISSING
from tests.support.python_source import STRING, at, code, edited, reason_left, text, tool

SHARED = """
    PAGE = {"page": {"type": "string"}}
    def string(description):
        return {"type": "string", "description": description}
    def make(name, description, **properties):
        return Tool(name=name, description=description, inputSchema={"properties": {**PAGE, **properties}})
    TOOLS = [make("search", "Search.", q=string("Words")), make("count", "Count.", q=string("Words"))]
"""
SHARERS = [tool(q=text("Words"), page=dict(STRING)), tool("count", "Count.", q=text("Words"), page=dict(STRING))]


def test_the_arguments_of_helpers_are_edited():
    new = edited(SHARED, SHARERS, {at("q"): "Terms", "count/description": "Add up."})
    assert new == code(SHARED).replace("Words", "Terms", 1).replace("Count.", "Add up.")


def test_a_shared_dict_changes_only_for_all():
    assert "shared with `count`" in reason_left(SHARED, SHARERS, {at("page"): "Page"})
    new = edited(SHARED, SHARERS, {at("page"): "Page", at("page", name="count"): "Page"})
    assert new == code(SHARED).replace('"string"}}', '"string", "description": "Page"}}')


def test_a_dict_that_an_unfound_tool_may_share_is_left():
    source = SHARED.replace('make("count"', "make(computed()")
    assert "`count` has the same parameter" in reason_left(source, SHARERS, {at("page"): "Page"})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('{"description": "Old", "type": "string"}', '{"type": "string", "enum": ["a", "b"]}'),
        ('{"type": "string", "description": ("Old")}', '{"type": "string", "enum": ["a", "b"]}'),
        ('dict(description="Old")', 'dict(enum=["a", "b"])'),
        (
            '{\n  "description": "Old",\n  "type": "string",  # why\n}',
            '{\n  "type": "string",  # why\n  "enum": ["a", "b"],\n}',
        ),
    ],
)
def test_keys_are_removed_and_added(old, new):
    source = 'T = {"name": "search", "inputSchema": {"properties": {"q": %s}}}\n'
    assert edited(source % old, [tool(q=text("Old"))], {at("q"): MISSING, at("q", "enum"): ["a", "b"]}) == source % new


MODELS = '''
    from pydantic import BaseModel, Field

    class Range(TypedDict):
        """A range."""
        low: NotRequired[str]

    class Paged(BaseModel):
        page: str = "1"

    class Search(Paged):
        price: Range = Field(description="Price")
        order: Order

    class Order(str, Enum):
        NEW = "new"

    Tool(name=Names.SEARCH.value, description="Search.", inputSchema=Search.model_json_schema())

    class Names(str, Enum):
        SEARCH = "search"
'''


def model_tools():
    search = tool(page=STRING, price={"$ref": "#/$defs/Range", "description": "Price"}, order={"$ref": "#/$defs/Order"})
    range_ = {"description": "A range.", "properties": {"low": dict(STRING)}}
    search["inputSchema"]["$defs"] = {"Range": range_, "Order": {"enum": ["new"]}}
    return [search]


def test_models_with_bases_and_definitions():
    definition = "search/inputSchema/$defs/Range"
    edits = {at("page"): "Page", at("price"): "Cost", f"{definition}/description": "Limits."}
    new = edited(MODELS, model_tools(), edits | {f"{definition}/properties/low/description": "Low"})
    expected = code(MODELS).replace('"1"', 'Field(default="1", description="Page")').replace("Price", "Cost")
    expected = expected.replace("A range.", "Limits.").replace("[str]", '[Annotated[str, Field(description="Low")]]')
    assert new == "from typing import Annotated\n\n" + expected


def test_the_members_of_an_enum_class_are_left():
    assert "`Order`" in reason_left(MODELS, model_tools(), {"search/inputSchema/$defs/Order/enum": ["new", "old"]})


def test_a_class_that_passes_its_name_to_its_base():
    source = """
        class Search(Handler):
            def __init__(self):
                super().__init__("search")

            def describe(self):
                return Tool(name=self.name, description="Search.", inputSchema={})
    """
    assert edited(source, [tool()], {"search/description": "Find."}) == code(source).replace("Search.", "Find.")


def test_comments_in_an_enum_are_never_lost():
    source = 'T = {"name": "search", "inputSchema": {"properties": {"q": {"enum": [\n  "a",  # why\n  "b",\n]}}}}\n'
    tools = [tool(q={"enum": ["a", "b"]})]
    assert "comments" in reason_left(source, tools, {at("q", "enum"): ["b", "a"]})
    assert edited(source, tools, {at("q", "enum"): ["a", "b", "c"]}) == source.replace('"b",', '"b",\n  "c",')
