"""Which cautions are vague, and when one can simply be removed."""

import pytest

from tests.support.builders import fixed, hints, tool

RULE = "discouraging-warning"


@pytest.mark.parametrize(
    "description",
    [
        "Print a label. Avoid calling it unless absolutely necessary.",
        "Print a label. Be careful, this is a very expensive operation.",
        "Print a label. Use sparingly. Returns up to 5 pages.",
        "Print a label for a parcel (use with caution).",
        "Печатает этикетку. Осторожно, очень медленно.",
    ],
)
def test_a_caution_with_nothing_to_weigh_is_reported(description):
    assert len(hints(RULE, tool(description=description))) == 1


@pytest.mark.parametrize(
    "description",
    [
        "Print a label. Avoid calling it unless the parcel has been weighed.",
        "Print a label. Not recommended for fragile goods.",
        "Print a label. Be careful: the printer jams on glossy paper.",
        "Print a label. Use sparingly. The courier takes at most 30 a day.",
        "Print a label. Printing cannot be undone. Use with caution.",
        "List the reports that are very slow.",
        "Check whether a link is dangerous.",
        "Печатает этикетку. Не рекомендуется для хрупких товаров.",
        "Печатает этикетку. Не злоупотребляйте. Не более 30 штук в день.",
        "Печатает этикетку. С картинкой это более тяжёлый запрос.",
    ],
)
def test_a_condition_a_reason_or_a_limit_makes_it_concrete(description):
    assert hints(RULE, tool(description=description)) == []


def test_only_a_sentence_that_says_nothing_else_is_removed():
    assert fixed(RULE, tool(description="Print a label. Please use it sparingly."))["description"] == "Print a label."
    (hint,) = hints(RULE, tool(description="Print a label. The thermal printer is unreliable."))
    assert hint.fixes == ()
