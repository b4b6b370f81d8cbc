"""Which inputs need an example, and which examples are checked."""

import pytest

from tests.support.builders import hints, number, text, tool

FLAT = {"type": "object", "properties": {"code": text()}}


@pytest.mark.parametrize(
    ("name", "schema", "fires"),
    [
        ("record", {"type": "object"}, True),
        ("records", {"type": "array", "items": {"type": "object"}}, True),
        ("crates", {"type": "array", "items": {"type": "object", "properties": {"box": FLAT}}}, True),
        ("boxes", {"type": "array", "items": FLAT}, False),
        ("counts", {"type": "object", "additionalProperties": number()}, False),
        ("request_headers", {"type": "object"}, False),
        ("query", text("The SQL to run."), True),
        ("query", text("The SQL to run, as MySQL has it."), False),
        ("query", text("Запрос SELECT на языке SQL."), False),
    ],
)
def test_only_a_shape_that_must_be_guessed_needs_an_example(name, schema, fires):
    assert bool(hints("missing-example", tool(properties={name: schema}))) == fires


def test_an_example_that_cannot_be_decided_hides_no_other():
    properties = {
        "code": text(pattern="(a+)+\\1$", examples=["a" * 40 + "!"]),
        "count": number(examples=["four"]),
    }
    (hint,) = hints("example-invalid", tool(properties=properties))
    assert hint.pointer == "/inputSchema/properties/count/examples/0"
