"""Pairs that differ in the one thing that makes a hint useful or not."""

import pytest

from tests.support.builders import fixed, hints, text, tool


@pytest.mark.parametrize(
    ("rule", "name", "reported", "left_alone"),
    [
        (
            "discouraging-warning",
            "run_macro",
            "Run a macro. Be careful with it.",
            "Run a macro. Be careful with loops.",
        ),
        ("discouraging-warning", "run_macro", "Запускает макрос. Осторожно.", "Запускает макрос. Осторожно с циклами."),
        (
            "model-steering",
            "get_rules",
            "Call it before any other tool.",
            "Call it once a session, before any other tool.",
        ),
        ("vague-opening", "get_chart", "Various chart things.", "Download a chart in various sizes."),
        ("should-be-resource", "get_ports", "Get the supported ports.", "Fetches the ports supported by Ferryco."),
        ("missing-when-not", "run_script", "Run a script.", "Run a read-only script."),
        ("missing-when-not", "delete_node", "Delete a node of the cluster.", "Delete a node of the diagram."),
        ("missing-when-not", "kill_app", "Kill an app in production.", "Kill an app on the emulator."),
    ],
)
def test_descriptions(rule, name, reported, left_alone):
    assert hints(rule, tool(name, reported))
    assert not hints(rule, tool(name, left_alone))


def test_a_noun_before_an_object_is_a_verb():
    assert hints("name-not-verb-object", tool("snapshot_data", "The state of a disk."))
    assert not hints("name-not-verb-object", tool("snapshot_disk", "The state of a disk."))


@pytest.mark.parametrize(
    ("keywords", "fires"),
    [
        ({}, True),
        ({"additionalProperties": False}, False),
        ({"description": "Maps each berth to its boat."}, False),
        ({"description": "Written as in create_plan."}, False),
    ],
)
def test_an_object_whose_shape_is_known_needs_no_example(keywords, fires):
    assert bool(hints("missing-example", tool(properties={"plan": {"type": "object", **keywords}}))) == fires


@pytest.mark.parametrize(
    ("name", "schema", "severities"),
    [("name", text(), ["info"]), ("boatIds", {"type": "array", "items": text()}, ["info"]), ("ref", text(), [None])],
)
def test_a_plain_parameter_on_its_own_gets_info(name, schema, severities):
    raw = tool("moor_boats", "Moor boats by their ids.", {name: schema}, required=[name])
    assert [hint.severity for hint in hints("parameter-undescribed", raw)] == severities


def test_arguments_that_are_not_for_the_model():
    assert not hints("parameter-undescribed", tool(properties={"dummy": text()}))
    (hint,) = hints("parameter-undescribed", tool(properties={"ctx": text()}))
    assert "Take it out" in hint.message.text("en")


def test_a_create_and_an_update_may_share_their_preconditions():
    shared = " ".join(
        f"The {part} must have passed the yearly inspection by the harbour master first." for part in "ABCD"
    )
    first = tool(
        "create_boat", f"Create a boat in the register of the harbour.\nIts number must be new to the harbour. {shared}"
    )
    assert not hints("repeated-text", first, tool("update_boat", f"Update a boat. {shared}"))
    assert hints("repeated-text", first, tool("list_berths", f"List berths. {shared}"))


def test_moving_arguments_leaves_no_python_type_behind():
    docstring = (
        "Get a boat.\n\nArgs:\n    hull: str\n        The hull number.\n\nReturns:\n    str: Its name and berth."
    )
    mended = fixed("developer-text", tool(description=docstring, properties={"hull": text()}))
    assert mended["description"] == "Get a boat.\n\nReturns:\n    Its name and berth."
    assert mended["inputSchema"]["properties"]["hull"] == text("The hull number.")
