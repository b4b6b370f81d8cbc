import pytest

from tests.support.builders import hints, number, text, tool

RULE = "parameter-undescribed"


def copy_fixes(said, sources=1):
    bare = tool("delete_draft", "Delete a draft.", {"draft_id": text()})
    others = [tool(f"write_{index}", properties={"draft_id": text(said)}) for index in range(sources)]
    return hints(RULE, bare, *others, tool("list_drafts"))[0].fixes


@pytest.mark.parametrize(
    ("said", "is_offered"),
    [
        ("The id of the draft, from list_drafts.", True),
        ("Идентификатор из list_drafts.", True),
        ("The draft to go on writing.", False),
        ("Дописать начатый черновик.", False),
        ("The draft. Default: the newest.", False),
    ],
)
def test_text_about_what_another_tool_does_is_never_copied(said, is_offered):
    assert bool(copy_fixes(said, sources=3)) == is_offered


def test_one_tools_text_is_not_copied_in_bulk():
    assert [copy_fixes("The draft id.", sources)[0].is_guess for sources in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("properties", "severity"),
    [
        ({"town": text(), "inns": text(), "site": text(default="inns.example")}, "info"),
        ({"town": text(), "innsPerPage": number(), "n": number()}, "info"),
        ({"town": text(), "ref": text()}, None),
    ],
)
def test_parameters_that_are_plain_get_only_info(properties, severity):
    raw = tool(description="List the inns of a town.", properties=properties, required=["town"])
    assert hints(RULE, raw)[0].severity == severity


@pytest.mark.parametrize(
    ("description", "severity"),
    [
        ("Get the weather. Returns the town and the day.", None),
        ("Get the weather. Give the town and the day.", "info"),
        ("Returns the weather of a town on a day.", "info"),
    ],
)
def test_a_field_of_the_result_does_not_explain_a_parameter(description, severity):
    raw = tool(description=description, properties={"town": text(), "day": text()})
    assert hints(RULE, raw)[0].severity == severity
