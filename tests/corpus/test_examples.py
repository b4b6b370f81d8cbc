from editor.core.hints.example_call import use_as_example
from editor.core.jsondoc.edits import edited
from editor.core.tool import Tool
from tests.corpus.shared import each_catalog, load, needs_shared

pytestmark = needs_shared


@each_catalog
def test_a_second_example_takes_the_place_of_the_first(path):
    tools = [Tool(raw) for raw in load(path)["tools"]]
    names = [tool.name for tool in tools]

    def with_example(tool, value):
        return Tool(edited(tool.raw, use_as_example(tool, dict.fromkeys(tool.arguments, value), names).edits))

    for tool in tools:
        assert with_example(with_example(tool, "one"), "two").raw == with_example(tool, "two").raw
