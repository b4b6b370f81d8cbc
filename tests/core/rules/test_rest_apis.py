"""Hints and fixes on the kind of text and schema that comes from a REST API's documentation."""

import pytest

from editor.core.hints.return_line import return_line
from editor.core.hints.text_edits import with_sentence
from editor.core.jsondoc.edits import edited
from editor.core.lint.engine import check_tool
from editor.core.schema.shapes import shape_of_schema
from editor.core.tool import Tool
from editor.core.toolset import Toolset

TEXT = {"type": "string"}
URL = "(https://example.com/a_(b)#c)"
MEDIA_TYPES = (
    "Gets a parcel.\n\nThese media types are supported.\n\n"
    "- **`text/csv`**: Returns one row.\n- **`application/pdf`**: Returns a label.\n\nOld parcels are archived."
)


def make(description="Gets a parcel.", name="get_parcel", **properties):
    return Tool({"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties}})


def hints(rule, tool):
    return [finding.hint for finding in check_tool(tool, Toolset([tool])) if finding.rule == rule]


def fixed(rule, tool):
    (hint,) = hints(rule, tool)
    return Tool(edited(tool.raw, hint.fixes[0].edits))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"A date in [ISO 8601]{URL} format.", "A date in ISO 8601 format."),
        (f'The page. For more information, see "[Paging]{URL}." Starts at 1.', "The page. Starts at 1."),
        (f"The page.\nSee [Paging]{URL} and [Limits]{URL} for details.", "The page."),
        (f"See [Paging]{URL}. See [Limits]{URL}. The page.", "The page."),
        (f"The page. See [Paging]{URL} if it is over 100.", "The page. See Paging if it is over 100."),
        ("The page. To learn more, see [Paging](#paging) in the API documentation.", "The page."),
        (f"Номер страницы. Подробнее см. [Страницы]{URL}.", "Номер страницы."),
    ],
)
def test_links_keep_their_words_and_a_bare_referral_goes(before, after):
    tool = fixed("developer-text", make(f"Gets a [parcel]{URL}.", page=TEXT | {"description": before}))
    assert (tool.description, tool.properties[0].description) == ("Gets a parcel.", after)


@pytest.mark.parametrize("text", [f"Markdown, such as `[a]{URL}`.", f"An image: ![a]{URL}", f"See [Paging]{URL}."])
def test_code_images_and_a_text_that_is_only_a_referral_stay(text):
    assert hints("developer-text", make(page=TEXT | {"description": text})) == []


def test_a_list_of_media_types_goes_unless_a_parameter_takes_one():
    assert fixed("developer-text", make(MEDIA_TYPES)).description == "Gets a parcel.\n\nOld parcels are archived."
    assert hints("developer-text", make(MEDIA_TYPES, Accept=TEXT)) == []


def test_one_described_way_to_write_a_value_describes_the_parameter():
    described = {"type": "boolean", "description": "Whether others can see it."}
    assert hints("parameter-undescribed", make(shared={"anyOf": [described, TEXT]})) == []
    assert hints("parameter-undescribed", make(shared={"anyOf": [{"type": "boolean"}, TEXT]}))


def test_an_integer_with_a_length_can_become_a_string():
    tool = make(pin={"type": "integer", "minLength": 4})
    assert fixed("schema-contradicts-itself", tool).arguments["pin"].node == {"type": "string", "minLength": 4}
    (hint,) = hints("schema-contradicts-itself", make(count={"type": "integer", "maxLength": 4, "minimum": 1}))
    assert hint.fixes == ()


def test_links_and_deprecated_fields_give_way_in_a_long_return_line():
    fields = {"old": TEXT | {"deprecated": True}, "label_url": TEXT, "links": TEXT} | dict.fromkeys("abcdefgh", TEXT)
    line = return_line(make(), shape_of_schema({"properties": fields}))
    assert line == "Returns the fields a, b, c, d, e, f, g, h and more."


@pytest.mark.parametrize(
    ("name", "noun"),
    [
        ("parcels_list", "parcels"),
        ("parcels_list-scans", "scans"),
        ("list_late_parcels_by_days", "parcels"),
        ("parcels_list-for-user", "parcels"),
        ("parcels_get-history", "items"),
    ],
)
def test_a_list_is_named_after_the_object_of_the_tools_verb(name, noun):
    shape = shape_of_schema({"items": {"properties": {"id": TEXT}}})
    assert return_line(make(name=name), shape) == f"Returns a list of {noun}, each with its id."


@pytest.mark.parametrize(
    ("text", "ended"),
    [("Lists parcels:", "Lists parcels."), ('See "Paging."', 'See "Paging."'), ("Lists (all)", "Lists (all).")],
)
def test_an_added_sentence_follows_one_full_stop(text, ended):
    assert with_sentence(text, "Returns ids.") == f"{ended} Returns ids."


def test_a_link_stays_where_the_text_tells_the_reader_to_go_there():
    about = "Makes a label. For all its keys, refer to the [label format](https://example.com/labels)."
    assert not hints("developer-text", Tool({"name": "make_label", "description": about}))
