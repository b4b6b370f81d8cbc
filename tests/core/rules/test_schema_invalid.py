import socket

import pytest
from hypothesis import given

from editor.core.schema.validity import explained_violations, violations
from tests.support.builders import fixed, hints, number, text, tool
from tests.support.strategies import broken_tools

RULE = "schema-invalid"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"type": "str"}, text()),
        ("int", number()),
        (number(minimum=0, exclusiveMinimum=True), number(exclusiveMinimum=0)),
        (number(maximum="5"), number(maximum=5)),
        ({"type": "string", "description": None}, text()),
        (True, {}),
    ],
)
def test_common_mistakes_get_one_hint_and_a_fix(before, after):
    raw = tool(properties={"a": before})
    assert len(hints(RULE, raw)) == 1
    assert fixed(RULE, raw) == tool(properties={"a": after})


def test_required_on_a_property_moves_to_the_list():
    assert fixed(RULE, tool(properties={"a": text(required=True)})) == tool(properties={"a": text()}, required=["a"])


@pytest.mark.parametrize(
    "schema",
    [
        {"properties": {"a": text(pattern=r"^\p{L}+(?<n>x)$"), "b": text(pattern=r"^[\w\-\_]+$")}},
        {
            "$schema": "http://json-schema.org/draft-04/schema#",
            "properties": {"a": number(minimum=0, exclusiveMinimum=True)},
        },
        {"$schema": "https://json-schema.org/draft-07/schema", "properties": {"a": {"items": [text()]}}},
        {"properties": {"a": text()}, "anyOf": [{"required": ["a"]}]},
        {"properties": {"a": {"$ref": "#top"}, "b": {"$ref": "#/$defs/a%20b"}}, "$defs": {"a b": {"$anchor": "top"}}},
        {"properties": {"$ref": text(), "a": {"default": {"$ref": "nowhere"}}}},
    ],
)
def test_valid_schemas_are_left_alone(schema):
    assert hints(RULE, tool(inputSchema={"type": "object", **schema})) == []


def test_a_remote_reference_is_reported_and_never_fetched():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/schema.json"
        found = hints(RULE, tool(inputSchema={"$schema": url, "type": "object", "properties": {"a": {"$ref": url}}}))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert [hint.pointer for hint in found] == ["/inputSchema/properties/a/$ref"]


@given(broken_tools.map(lambda raw: raw["inputSchema"]).filter(lambda schema: isinstance(schema, dict)))
def test_the_fast_validator_hides_nothing_that_jsonschema_finds(schema):
    assert violations(schema) == explained_violations(schema)
