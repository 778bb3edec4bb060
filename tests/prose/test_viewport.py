from journal_tui.prose.blocks import CardFace, CardLine
from journal_tui.prose.document import Document
from journal_tui.prose.viewport import Viewport


def view_of(blocks, height):
    face = CardFace(tuple(CardLine(f"card {row}", "detail") for row in range(5)))
    view = Viewport(Document(blocks), lambda _card: face)
    view.height = height
    view.document.go_to_end()
    return view


def texts(view):
    return [spot.row.text for spot in view.follow_cursor()]


def lines(count):
    return "\n".join(f"line {number}" for number in range(count))


def test_an_item_of_a_list_hangs_under_its_first_word():
    view = view_of(["- one two three four five\nsix seven eight nine"], height=9)
    view.width = 12
    rows = [" " * spot.row.indent + spot.row.text for spot in view.follow_cursor()]
    assert rows == ["- one two ", "  three four ", "  five", "six seven ", "eight nine"]
    view.document.move(len("- on"))
    view.move_rows(1)
    assert (view.document.cursor, view.cursor_spot()[1]) == (len("- one two th"), 4)
    view.move_to_cell(0, 2, False)
    assert view.document.cursor == len("- one two three four ")


def test_a_screen_that_grows_again_is_filled():
    view = view_of([lines(15)], height=6)
    assert texts(view) == ["line 11", "line 12", "line 13", "line 14"]
    view.height = 20
    assert texts(view) == lines(15).split("\n")


def test_the_screen_fills_when_text_goes_without_the_cursor_being_followed():
    view = view_of([lines(30), 1], height=12)
    view.follow_cursor()
    view.document.sync([lines(30)])
    assert len(view.visible()) == 10


def test_the_whole_card_shows_when_the_cursor_is_on_it_or_just_under_it():
    view = view_of([lines(30), 1, lines(30)], height=8)
    view.follow_cursor()
    for block in (2, 1):
        view.document.go_to(block)
        assert [text for text in texts(view) if text.startswith("card")] == [f"card {n}" for n in range(5)]
