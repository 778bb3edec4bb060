import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.formats.merging import CONFLICT, Piece, merge


def pieces(text):
    """Pieces from "a|ROLL|b", where capitals are a roll."""
    return [Piece(part, part, part if part.isupper() else None) for part in text.split("|") if part]


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        ("a|R|b", "a|R|b", "x|R|b|y", "x|R|b|y"),
        ("a|R|b", "a|R|b|new", "x|R|b", "x|R|b|new"),
        ("a|b c", "a|b c|R|new", "a|b d", "a|b d|R|new"),
        ("a|R|b", "a|R|b", "a|b", "a|R|b"),
        ("a 1|R|b 1", "a 1|R|b 1", "a 2|b 2", "a 2|R|b 2"),
        ("a|R|b", "a|b", "a|R|c", "a|c"),
        ("a|b|c", "a|c", "a|b|c|d", "a|c|d"),
        ("a b", "a c", "a d", f"a d|{CONFLICT.text}|a c"),
    ],
)
def test_edits_on_both_sides_are_kept(base, ours, theirs, expected):
    merged = merge(base.split("|"), pieces(ours), pieces(theirs))
    assert "|".join(piece.text for piece in merged) == expected


SIDE = st.lists(st.sampled_from(["a 1", "a 2", "b 1", "b 2", "c", "d", "R", "S", "T"]), unique=True)


@given(SIDE, SIDE, SIDE)
def test_no_roll_and_no_new_paragraph_is_ever_lost(base, ours, theirs):
    merged = [piece.key for piece in merge(base, pieces("|".join(ours)), pieces("|".join(theirs)))]
    assert [key for key in merged if key.isupper() and key in ours] == [key for key in ours if key.isupper()]
    assert {*ours, *theirs} - set(base) <= set(merged)
