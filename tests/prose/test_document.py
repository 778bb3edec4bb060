import pytest

from journal_tui.prose import motions, writing
from journal_tui.prose.clipboard import Clipboard
from journal_tui.prose.document import Document
from journal_tui.prose.motions import by_character, by_word, to_edge


def at(blocks, index=99, offset=0, length=0):
    document = Document(blocks)
    document.go_to(index, offset, length)
    return document


def write(document, text, language=""):
    for character in text:
        writing.type_character(document, character, language)


def cut_scene(clipboard):
    document = at(["ab", 1, "cd"], 0, 1)
    document.move(len(document.tape) - 1, select=True)
    clipboard.cut(document)
    return document


def test_an_unedited_document_returns_what_it_was_given():
    blocks = [7, 8, "\n odd\u2028\x0c \r\n", 9, "\n"]
    assert Document(blocks).blocks() == blocks


def test_places():
    document = at([1, 2, "ab\ncd", 3], 2, 4)
    assert (document.cursor_place(), document.current_line(), document.next_card()) == ((2, 4), "cd", 3)
    document.go_to(1)
    assert (document.cursor_place(), document.card_at_cursor(), document.next_card()) == ((1, 0), 2, 3)
    document.go_after_card(1)
    assert (document.cursor_place(), document.card_at_cursor(), document.next_card()) == ((1, 0), None, 2)
    document.go_to_end()
    assert (document.cursor_place(), document.next_card(), document.edits) == ((4, 0), None, 0)


def test_there_is_a_way_to_write_on_every_side_of_a_card():
    document = at([1, 2], 0)
    motions.step(document, by_character, False)
    write(document, "a")
    document.go_to(1)
    write(document, "b")
    document.go_to_end()
    write(document, "c")
    document.go_to(1)
    write(document, "new")
    assert document.blocks() == ["a", 1, "new\n\nb", 2, "c"]


def test_the_line_made_after_a_card_is_saved_but_not_undone():
    document = Document([1, "text"])
    document.go_after_card(1)
    assert (document.blocks(), document.cursor_place(), document.edits) == ([1, "\n\ntext"], (1, 0), 1)
    assert not document.undo()


@pytest.mark.parametrize("stride", [by_character, by_word, to_edge])
@pytest.mark.parametrize(("place", "forward"), [((2, 0), False), ((0, 1), True)])
def test_deleting_steps_onto_a_card(stride, place, forward):
    document = at(["a", 1, "b"], *place)
    motions.erase(document, stride, forward)
    assert document.card_at_cursor() == 1
    motions.erase(document, stride, forward)
    assert document.blocks() == ["a", 1, "b"]


def test_undo_goes_by_words_without_a_cap():
    document = Document()
    write(document, "word " * 500)
    document.undo()
    assert document.blocks() == ["word " * 499]
    assert sum(iter(document.undo, False)) == 499
    assert document.blocks() == []


def test_undo_leaves_the_card_that_play_put_in_the_typing():
    document = at(["Start. "])
    write(document, "one\ntwo")
    edits = document.edits
    document.sync([5, "Start. one", 6, "two"])
    assert (document.cursor_place(), document.edits) == ((3, 3), edits)
    while document.undo():
        pass
    assert document.blocks() == [5, "Start. ", 6]
    while document.redo():
        pass
    assert document.blocks() == [5, "Start. one", 6, "two"]


def test_sync_keeps_the_selection_and_the_card_under_the_cursor():
    document = at(["first\nthe red door", 1], 0, 10, 3)
    document.sync([1, "first of all\nsee the red door"])
    assert document.selected_text() == "red"
    document.go_to(0)
    document.sync(["first of all\nsee the red door", 1])
    assert document.card_at_cursor() == 1


def test_a_cut_carries_its_cards_once():
    clipboard = Clipboard()
    document = cut_scene(clipboard)
    assert (document.blocks(), clipboard.text) == (["ad"], "b\nc")
    document.go_to_end()
    clipboard.paste(document)
    clipboard.paste(document)
    assert document.blocks() == ["adb", 1, "cb\nc"]


def test_a_card_pasted_elsewhere_does_not_come_back_with_undo():
    clipboard, other = Clipboard(), Document()
    document = cut_scene(clipboard)
    clipboard.paste(other, "b\r\nc")
    document.undo()
    assert (document.blocks(), other.blocks()) == (["ab\ncd"], ["b", 1, "c"])


def test_a_card_brought_back_by_undo_is_not_pasted():
    clipboard, other = Clipboard(), Document()
    document = cut_scene(clipboard)
    document.undo()
    clipboard.paste(other)
    assert (document.blocks(), other.blocks()) == (["ab", 1, "cd"], ["b\nc"])


def test_a_paste_that_was_undone_can_be_made_again_with_its_cards():
    clipboard, other = Clipboard(), Document()
    document = cut_scene(clipboard)
    clipboard.paste(other)
    other.undo()
    clipboard.paste(document)
    other.redo()
    assert (document.blocks(), other.blocks()) == (["ab", 1, "cd"], ["b\nc"])


def test_a_cut_card_that_play_put_back_is_left_out_of_every_paste():
    clipboard, document, other = Clipboard(), Document([1, 2]), Document()
    document.select(0, len(document.tape))
    clipboard.cut(document)
    document.sync([1])
    clipboard.paste(other)
    clipboard.paste(other)
    assert (document.blocks(), other.blocks()) == ([1], [2])


def test_locked_cards_stay_put():
    document = Document(["ab", 1, "cd", 2])
    document.cards_locked = True
    document.select(0, len(document.tape))
    write(document, "xy")
    assert document.blocks() == ["xy", 1, 2]
    while document.undo():
        pass
    assert document.blocks() == ["ab", 1, "cd", 2]


def test_a_huge_paste_and_its_undo():
    document = at(["end", 1], 0)
    document.insert("ten small words go on one line of this paste\r\n" * 10_000)
    assert document.words == 100_001
    document.undo()
    assert (document.blocks(), document.words) == (["end", 1], 1)


@pytest.mark.parametrize("grapheme", ["e\u0301", "👩\u200d👩\u200d👧", "👍🏽", "🇳🇴", "❤\ufe0f", "語"])
def test_a_grapheme_is_one_step(grapheme):
    document = at([grapheme * 3])
    motions.step(document, by_character, False)
    motions.erase(document, by_character, False)
    assert (document.blocks(), document.cursor_place()) == ([grapheme * 2], (0, len(grapheme)))


def test_words_and_paragraphs():
    document = at(["One.\n\nShe didn't, then"])
    motions.erase(document, by_word, False)
    motions.erase(document, by_word, False)
    assert document.current_line() == "She "
    motions.step_paragraph(document, False)
    motions.step_paragraph(document, False)
    motions.erase_paragraph(document)
    assert document.blocks() == ["\nShe "]


def test_emphasis_toggles():
    document = at(["a word here"], 0, 4)
    seen = []
    for mark in ("**", "*", "**", "*"):
        writing.toggle_emphasis(document, mark)
        seen += document.blocks()
    assert seen == ["a **word** here", "a ***word*** here", "a *word* here", "a word here"]


def test_emphasis_is_switched_on_and_off_while_typing():
    document = Document()
    for mark, text in (("**", "so "), ("*", "very"), ("*", " loud"), ("**", ".")):
        writing.toggle_emphasis(document, mark)
        write(document, text)
    assert document.blocks() == ["**so *very* loud**."]


def test_emphasis_over_several_paragraphs_marks_each():
    document = Document(["one \n\ntwo", 1, "three"])
    document.select(0, len(document.tape))
    writing.toggle_emphasis(document, "*")
    assert document.blocks() == ["*one* \n\n*two*", 1, "*three*"]
    writing.toggle_emphasis(document, "*")
    assert document.blocks() == ["one \n\ntwo", 1, "three"]


@pytest.mark.parametrize("before", ["End.", "End.\n", "End.\n\n"])
def test_scene_break(before):
    document = at([before])
    writing.insert_scene_break(document)
    assert document.blocks() == ["End.\n\n* * *\n\n"]


def test_smart_punctuation():
    document = Document()
    write(document, "\"It's '*mine*'--\" she said--\"go.\"\n---\n/duel O'Hara", language="en")
    assert document.blocks() == ["“It’s ‘*mine*’—” she said—“go.”\n---\n/duel O'Hara"]


@pytest.mark.parametrize(
    ("before", "arrivals", "expected"),
    [
        (["Mine.\n\n"], [["Mine.\n\nTheirs.\n\n"]], ["Mine.\n\nTheirs.\n\nNew"]),
        (["Mine."], [["Mine.\n\nTheirs."]], ["Mine.New\n\nTheirs."]),
        ([], [["Theirs."], ["Theirs. More."]], ["Theirs. More.\n\nNew"]),
        (["Mine.", 7], [["Mine.", 7, "Theirs."]], ["Mine.", 7, "Theirs.\n\nNew"]),
        (["Mine.", 7], [["Mine.", 7, "Theirs.", 8]], ["Mine.", 7, "Theirs.", 8, "New"]),
    ],
)
def test_typing_never_runs_into_a_paragraph_that_has_just_arrived(before, arrivals, expected):
    document = Document(before)
    document.go_to_end()
    for blocks in arrivals:
        document.sync(blocks, by_another=True)
    assert not document.edits
    document.insert("New")
    assert document.blocks() == expected
