import json

from editor.core.lint.engine import check_catalog
from editor.core.stored_tool import StoredTool
from editor.core.tool import Tool
from editor.core.toolset import Toolset
from tests.core.rules.test_every_rule import EXAMPLE_TOOLS


def test_tools_that_have_lost_their_analyses_get_the_same_hints():
    stored = Toolset(StoredTool.from_json(json.dumps(raw)) for raw in EXAMPLE_TOOLS)
    expected = check_catalog(Toolset(map(Tool, EXAMPLE_TOOLS)))
    assert check_catalog(stored) == expected
    for _ in range(1000):
        assert StoredTool({"description": "Newer."}).prose.words == ["newer"]
    assert not any({"prose", "parameters", "texts"} & vars(tool).keys() for tool in stored.tools)
    assert check_catalog(Toolset(stored.tools)) == expected
