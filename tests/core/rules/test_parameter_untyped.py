from tests.support.builders import fixed, hints, text, tool

RULE = "parameter-untyped"


def test_one_fix_writes_every_type_that_a_default_shows():
    raw = tool(properties={"zoom": {"default": 2}, "layers": {"default": ["roads"]}, "ref": {}})
    assert fixed(RULE, raw)["inputSchema"]["properties"] == {
        "zoom": {"type": "number", "default": 2},
        "layers": {"type": "array", "items": text(), "default": ["roads"]},
        "ref": {},
    }


def test_a_holder_of_anything_gets_info_and_no_type():
    (hint,) = hints(RULE, tool(properties={"new_value": {"default": 0}}))
    assert (hint.severity, hint.fixes) == ("info", ())
