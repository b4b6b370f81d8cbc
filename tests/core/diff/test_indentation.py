from editor.core.diff.words import word_diff


def test_a_change_of_indentation_leaves_the_line_breaks_unmarked():
    pieces = word_diff("One\n    two\n\n        three", "One\ntwo\n\n    three")
    assert [piece for piece in pieces if piece.kind != "same"] == [("removed", "    ")] * 2
