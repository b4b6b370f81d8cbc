import pytest

from editor.core.renames.mentions import mentions


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("Use this tool to find pages.", "to", 0),
        ("Give `to` as a date.", "to", 1),
        ("Use this tool first.", "first", 0),
        ("Each has uid or cloud_uid.", "uid", 1),
        ("Give shop_id, town and nothing else.", "town", 1),
        ("Finds a town by its name.", "town", 0),
    ],
)
def test_an_ordinary_word_is_a_mention_only_where_it_reads_as_code(text, name, count):
    assert len(list(mentions(text, name))) == count
