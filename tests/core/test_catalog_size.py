"""The limits on a catalog's size, lowered here so that the inputs are small."""

import json

import pytest
import yaml

from editor.core import limits
from editor.core.catalog_size import size_of
from editor.core.errors import InputError
from editor.core.jsondoc.codec import pretty
from editor.core.parsing import read_text
from tests.support.builders import text, tool, toolset

TOOLS = [tool(f"get_{name}", 'Заказ "📦".\n', {"id": text(enum=[1.5, None, [], {}, [[True]]])}) for name in "ab"]
VALUES = 32


def test_the_size_is_that_of_the_indented_json():
    around_the_tools = len('{\n  "tools": [\n  ]\n}') + len(",")
    written = len(pretty({"tools": TOOLS}).encode())
    assert size_of(toolset(*TOOLS)) == (written - around_the_tools, VALUES, 2, (1, "get_b"))


@pytest.mark.parametrize(
    ("limit", "most", "write", "message"),
    [
        ("MAX_CATALOG_BYTES", size_of(toolset(*TOOLS)).bytes, json.dumps, "as indented JSON"),
        ("MAX_VALUES", VALUES, json.dumps, "at most 31 JSON values"),
        ("MAX_PARAMETERS", 2, json.dumps, "at most 1 parameters"),
        ("MAX_PARAMETERS_OF_A_TOOL", 1, json.dumps, "`get_b` has more than"),
        ("MAX_COMMAS_AND_BRACKETS", 36, json.dumps, "35 commas and opening brackets"),
        ("MAX_LINES", pretty(TOOLS).count("\n"), pretty, "lines"),
        ("MAX_VALUES_WITH_PLACES", VALUES + 1, repr, "Only plain JSON may hold more than 32"),
        ("MAX_VALUES_WITH_PLACES", VALUES + 1, yaml.dump, "Only plain JSON may hold more than 32"),
        ("MAX_CHARACTERS_WITH_PLACES", len(repr(TOOLS)), repr, "Only plain JSON may be longer.* Line 1, column 3"),
    ],
)
def test_one_past_a_limit_is_refused(monkeypatch, limit, most, write, message):
    monkeypatch.setattr(limits, limit, most)
    assert len(read_text(write(TOOLS)).toolset.tools) == 2
    monkeypatch.setattr(limits, limit, most - 1)
    with pytest.raises(InputError, match=message):
        read_text(write(TOOLS))


def test_what_stands_beside_the_tools_counts_too(monkeypatch):
    monkeypatch.setattr(limits, "MAX_VALUES", 100)
    with pytest.raises(InputError, match="JSON values"):
        read_text(json.dumps({"tools": TOOLS, "_meta": {"a": [0] * 100}}))
