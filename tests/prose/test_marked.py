from hypothesis import given
from hypothesis import strategies as st

from journal_tui.prose.marked import marked_text, read_marked
from journal_tui.prose.notes import without_notes

BLOCKS = ["One.\n\nThe second paragraph.\n\n", 1, 2, "\tThree.", 3, "Four."]
TITLES = {1: "Duel --> hit", 2: "Favor", 3: "Oracle"}
TEXT = marked_text(BLOCKS, TITLES)


def read(text, **options):
    return read_marked(text, BLOCKS, TITLES, **options)


def test_untouched_text_comes_back_exactly():
    assert read(TEXT) == BLOCKS


def test_cards_whose_markers_are_gone_return_under_their_paragraphs():
    text = "One.\n\nThe second paragraph, edited.\n\nNew.\n\n\tThree.\n\nFour."
    assert read(text) == ["One.\n\nThe second paragraph, edited.", 1, 2, "New.\n\n\tThree.", 3, "Four."]


def test_markers_move_cards_unless_the_past_is_fixed():
    marker = "<!-- roll 3: Oracle -->\n\n"
    text = marker + TEXT.replace(marker, "")
    assert [block for block in read(text) if isinstance(block, int)] == [3, 1, 2]
    assert read(text, in_order=True)[1:] == BLOCKS[1:]


def test_words_on_or_in_a_marker_are_kept():
    blocks = read(TEXT.replace("<!-- roll 3: Oracle -->", "before <!-- roll\n3: Oracle mine --> after"))
    assert blocks[3:] == ["\tThree.\n\nbefore ", 3, "%%Oracle mine%%\n after\n\nFour."]


@given(st.lists(st.sampled_from([*TEXT.split("\n"), "<!-- roll 2:", "-->", "<!-- roll 9: x -->", "word"])))
def test_no_edit_loses_a_card_or_a_word(lines):
    blocks = read("\n".join(lines))
    assert sorted(block for block in blocks if isinstance(block, int)) == [1, 2, 3]
    assert " ".join(map(str, blocks)).count("word") == lines.count("word")


def test_percent_signs_typed_in_a_marker_end_no_note():
    (_, note) = read_marked("<!-- roll 1: a%%b 50% -->", [1], {1: "a"})
    assert without_notes(note) == "" and "".join(note.split()) == "%%a%%b50%%%"
