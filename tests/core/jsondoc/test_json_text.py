import json

import pytest
from hypothesis import given

from editor.core.errors import InputError
from editor.core.jsondoc.codec import parse_json
from editor.core.jsondoc.positions import Node
from editor.core.jsondoc.values import check_size, strings_in
from tests.support.strategies import json_values


@pytest.mark.parametrize(
    ("source", "line", "column", "cause"),
    [
        ('{\n  "a": 1\n  "b": 2}', 3, 3, "comma"),
        ('{"a": [1,]}', 1, 10, "Remove the comma"),
        ('{"a": ', 1, 7, "ends before"),
        ('{"a": 1,\n "a": 2}', 2, 2, "appears twice"),
        ('{"a": NaN}', 1, 7, "not a number"),
        ('{"a": 1e999}', 1, 7, "not a number"),
        ('{"a": 0.12345678901234567890123}', 1, 7, "would be rounded"),
        ('{"a": "x\\ud83d"}', 1, 9, "half of a character"),
        ("[" + "9" * 5000 + "]", 1, 2, "digits"),
    ],
)
def test_a_fault_is_located(source, line, column, cause):
    with pytest.raises(InputError, match=cause) as raised:
        parse_json(source)
    assert (raised.value.line, raised.value.column) == (line, column)


def test_pairs_escaped_backslashes_and_large_integers_are_kept():
    assert parse_json('["\\ud83d\\ude00", "\\\\ud83d", 12345678901234567890123]') == [
        "😀",
        "\\ud83d",
        12345678901234567890123,
    ]


@pytest.mark.parametrize("depth", [70, 100_000])
def test_deep_nesting_names_the_limit(depth):
    with pytest.raises(InputError, match="64 levels"):
        check_size(parse_json("[" * depth + "]" * depth))


@given(json_values)
def test_every_string_is_found_in_its_source(value):
    source = json.dumps(value, indent=1)
    for at, string in strings_in(value):
        node, is_exact = Node.root(source).nearest(at)
        start, end = node.span_in_string(1, 3)
        assert is_exact
        assert json.loads(f'"{source[start:end]}"') == string[1:3]
