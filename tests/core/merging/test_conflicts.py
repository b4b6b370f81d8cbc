import pytest

from editor.core.jsondoc.codec import same
from editor.core.merging.conflicts import Merger
from editor.core.merging.versions import Version, caught_up, held_back, merged
from tests.support.builders import text, tool

A, B = text("A."), text("B.")


def having(*required, **properties):
    return tool(properties=properties, required=list(required))


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        (having("a", a=text("1"), b=B), having("a", a=A, b=text("2")), having("a", a=text("1"), b=text("2"))),
        (having(a=A, b=B), having("a", "b", a=A, b=B), having("b", a=A, b=B)),
        (having("z", z=A, b=B), having("a", a=text("2"), b=B), having("z", z=text("2"), b=B)),
        (having("a", b=B, a=A), having("a", a=A, b=text("2")), having("a", b=text("2"), a=A)),
        (having("a", a=A), having("a", "b", a=A, b=B), having("a", a=A)),
        (having("a", a=A, c=A, b=B), having("a", a=A, b=B, d=B), having("a", a=A, c=A, b=B, d=B)),
    ],
)
def test_edits_of_different_values_are_both_kept(mine, theirs, expected):
    for one, other in ((mine, theirs), (theirs, mine)):
        merger = Merger({})
        assert same(merger.merge(having("a", a=A, b=B), one, other), expected)
        assert merger.conflicts == []


@pytest.mark.parametrize(
    ("mine", "theirs", "place"),
    [
        (having("a", a=text("1")), having("a", a=text("2")), "/a/description"),
        (having(), having("a", a=text("2")), "/a"),
        (having("x", x=A), having("y", y=A), "/a/name"),
        (having("x", x=A), having(), "/x"),
        (having(), having("x", x=A), "/x"),
    ],
)
def test_one_value_changed_twice_is_one_choice(mine, theirs, place):
    for side, expected in (("mine", mine), ("theirs", theirs)):
        merger = Merger({f"/inputSchema/properties{place}": side})
        assert merger.merge(having("a", a=A), mine, theirs) == expected
        assert (len(merger.conflicts), merger.is_settled) == (1, True)


def test_both_sides_may_add_allowed_values():
    assert Merger({}).merge({"enum": [1]}, {"enum": [1, 2]}, {"enum": [True, 1]}) == {"enum": [True, 1, 2]}


def test_text_that_parses_for_a_moment_undoes_nothing():
    fixed = Version(having(a=A, b=B), {"schema": "{"}, {}).changed_to(having(a=text("Fixed."), b=B))
    assert caught_up(fixed, Merger({})) == fixed
    broken_again = held_back(fixed._replace(raw=having(a=A, b=text("1"))))
    assert broken_again == fixed
    finished = caught_up(broken_again._replace(raw=having(a=A, b=text("2")), texts={}), Merger({}))
    assert finished == Version(having(a=text("Fixed."), b=text("2")), {}, {})


def test_half_written_texts_that_no_one_form_shows_are_a_choice():
    base, merger = Version(tool(), {}, {}), Merger({})
    merged(base, base._replace(texts={"tool": "{"}), base._replace(texts={"output": "["}), merger)
    assert not merger.is_settled
