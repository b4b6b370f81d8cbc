import pytest

from tests.support.builders import fixed, hints, number, text, tool

RULE = "schema-contradicts-itself"


def one(schema):
    return tool(properties={"a": schema})


def array(**keywords):
    return {"type": "array", "items": text(), **keywords}


@pytest.mark.parametrize(
    ("schema", "severity"),
    [
        (number(minimum=9, maximum=2), "error"),
        (number(exclusiveMinimum=1, exclusiveMaximum=2), "error"),
        (text(minLength=4, maxLength=3), "error"),
        (text(enum=[]), "error"),
        (number(enum=["2", "4"], default="2"), "error"),
        (number(const=0, minimum=1), "error"),
        (array(enum=["x", "y"]), "error"),
        ({"anyOf": [number(minimum=9, maximum=2), text()]}, "warning"),
        (number(enum=[1, 20], maximum=10), "warning"),
        (number(default=0, minimum=1), "warning"),
        (number(default=True), "warning"),
        (text(default="soon", pattern="^[0-9]+$"), "warning"),
        (array(items=text(enum=["x"]), default=["z"]), "warning"),
        ({"anyOf": [text(), number()], "default": []}, "warning"),
        (text(minimum=1), "warning"),
    ],
)
def test_a_contradiction_gets_one_hint_which_is_an_error_only_if_nothing_passes(schema, severity):
    assert [hint.severity or "error" for hint in hints(RULE, one(schema))] == [severity]


@pytest.mark.parametrize(
    "schema",
    [
        text(default=None),
        text(enum=["x", None], default=None),
        number(default=2.0, minimum=2, maximum=2),
        number(type="number", default=1, exclusiveMinimum=0, exclusiveMaximum=1.5),
        number(minimum=0, exclusiveMinimum=True, maximum=1),
        {"type": ["string", "integer"], "minimum": 1, "minLength": 1, "default": 3},
        {"anyOf": [text(), number(), {}], "default": []},
        {"type": "str", "default": "x", "minLength": 1},
        text(default="x", pattern="("),
        text(properties={}, uniqueItems=False),
    ],
)
def test_idioms_and_sound_schemas_are_left_alone(schema):
    assert hints(RULE, one(schema)) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (number(default="7"), number(default=7)),
        (text(default=True), {"type": "boolean", "default": True}),
        (text(default=[1, 2]), array(items={"type": "number"}, default=[1, 2])),
        (text(enum=["up"], default="UP"), text(enum=["up"], default="up")),
        (text(enum=["up"], default=""), text(enum=["up"])),
        (text(enum=["up"], default="any"), text(enum=["up", "any"], default="any")),
        (array(default="x"), array(default=["x"])),
        (number(enum=["2", "4"]), number(enum=[2, 4])),
        (array(enum=["x"]), array(items=text(enum=["x"]))),
        (number(minimum=9, maximum=2), number(minimum=2, maximum=9)),
        (array(maxLength=3), array(maxItems=3)),
    ],
)
def test_the_fix_settles_and_is_never_safe(before, after):
    assert fixed(RULE, one(before)) == one(after)
    assert hints(RULE, one(after)) == []
    assert not any(fix.safe for fix in hints(RULE, one(before))[0].fixes)


def test_a_shared_definition_is_reported_once():
    raw = tool(properties={"a": {"$ref": "#/$defs/n"}, "b": {"$ref": "#/$defs/n"}})
    raw["inputSchema"]["$defs"] = {"n": number(minimum=9, maximum=2)}
    assert [hint.pointer for hint in hints(RULE, raw)] == ["/inputSchema/$defs/n/minimum"]
