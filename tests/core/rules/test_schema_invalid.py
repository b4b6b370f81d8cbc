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


SOUND = {"type": "object", "properties": {"inn": text("The inn.")}, "required": ["inn"], "additionalProperties": False}


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "object", "properties": SOUND},
        {"parameters": SOUND},
        {"inn": text("The inn."), "required": ["inn"], "additionalProperties": False},
        {
            "type": "object",
            "properties": {},
            "inn": text("The inn."),
            "required": ["inn"],
            "additionalProperties": False,
        },
        {"type": "object", "properties": {"inn": text("The inn."), "required": ["inn"]}, "additionalProperties": False},
        {"type": "object", "properties": {"inn": text("The inn."), "additionalProperties": False}, "required": ["inn"]},
    ],
)
def test_wrong_nesting_gets_one_hint_and_one_fix_that_is_not_safe(schema):
    raw = tool(inputSchema=schema)
    (hint,) = hints(RULE, raw)
    assert [fix.safe for fix in hint.fixes] == [False]
    assert fixed(RULE, raw)["inputSchema"] == SOUND
    assert hints("parameter-untyped", raw) == []


def test_a_bare_type_is_expanded_unasked_only_where_it_cannot_be_a_keyword():
    found = hints(RULE, tool(properties={"inn": "string", "type": "object"}))
    assert [hint.fixes[0].safe for hint in found] == [True, False]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            tool(properties={"innId": text()}, required=["inn_id"]),
            tool(properties={"innId": text()}, required=["innId"]),
        ),
        (
            tool(properties={"stay": {"type": "object", "properties": {"inn": text()}}}, required=["inn"]),
            tool(properties={"stay": {"type": "object", "properties": {"inn": text()}, "required": ["inn"]}}),
        ),
        (
            tool(description="Find.\nArgs:\n  query: Words to find.", required=["query"]),
            tool(
                "get_order",
                "Find.\nArgs:\n  query: Words to find.",
                {"query": text("Words to find.")},
                required=["query"],
            ),
        ),
    ],
)
def test_an_undefined_requirement_is_matched_or_defined(before, after):
    assert fixed(RULE, before) == after


def test_an_undefined_requirement_is_neither_dropped_nor_matched_to_another_thing():
    (hint,) = hints(RULE, tool(properties={"room_id": text()}, required=["guest_id"]))
    assert [fix.label.text() for fix in hint.fixes] == ["Define guest_id"]


def test_another_word_for_an_id_is_matched():
    after = fixed(RULE, tool(properties={"room_code": text(), "guest_id": text()}, required=["room_id"]))
    assert after["inputSchema"]["required"] == ["room_code"]


def test_a_python_named_group_is_respelt():
    assert fixed(RULE, tool(properties={"a": text(pattern="(?P<n>x)")})) == tool(
        properties={"a": text(pattern="(?<n>x)")}
    )


def test_renaming_offers_no_name_that_another_rename_would_take():
    assert hints("name-invalid", tool("get order"), tool("get/order"))[0].fixes == ()
