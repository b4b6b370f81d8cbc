import pytest

from editor.core.source.joined_text import Part, new_texts, texts_in
from editor.core.source.reader import CannotWrite

COMPUTED = Part("computed")


def literal(text):
    return Part("literal", text)


def constant(text):
    return Part("constant", text)


def test_computed_parts_take_what_lies_between_the_known_ones():
    parts = [literal("At most "), COMPUTED, literal(" rows of "), COMPUTED, literal(".")]
    assert texts_in(parts, "At most 50 rows of sales.") == ["At most ", "50", " rows of ", "sales", "."]
    assert texts_in(parts, "At least 50 rows of sales.") is None


@pytest.mark.parametrize(
    ("parts", "old", "new", "changed"),
    [
        ([constant("An id.")], "An id.", "The order's id.", {0: "The order's id."}),
        ([literal("Finds. "), literal("Slow.")], "Finds. Slow.", "Finds. Quick.", {1: "Quick."}),
        ([literal("Up to "), COMPUTED, literal("")], "Up to 50", "Up to 50 rows.", {2: " rows."}),
        ([literal("Up to "), COMPUTED, literal(".")], "Up to 50.", "At most 50.", {0: "At most "}),
        ([literal("Finds. "), constant("Slow."), literal("")], "Finds. Slow.", "Finds. Slow. Free.", {2: " Free."}),
        ([literal("Finds. "), constant("Slow."), literal("")], "Finds. Slow.", "Finds. Quick.", {1: "Quick."}),
        ([literal("Finds. "), constant("Slow.")], "Finds. Slow.", "Finds. Slow. Free.", {1: "Slow. Free."}),
    ],
)
def test_an_edit_goes_to_the_part_that_holds_its_words(parts, old, new, changed):
    assert new_texts(parts, old, new) == changed


@pytest.mark.parametrize(
    ("parts", "old", "new"),
    [
        ([literal("Up to "), COMPUTED, literal(".")], "Up to 50.", "Up to 500."),
        ([literal("Up to "), COMPUTED], "Up to 50", "Up to 50 rows"),
        ([COMPUTED], "Finds.", "Lists."),
        ([constant("Finds. "), constant("Slow.")], "Finds. Slow.", "Lists them all"),
        ([literal("Finds.")], "Lists.", "Counts."),
    ],
)
def test_an_edit_with_no_certain_place_is_left(parts, old, new):
    with pytest.raises(CannotWrite):
        new_texts(parts, old, new)
