from contextlib import asynccontextmanager

from textual import events
from textual.app import App

from journal_tui.prose.blocks import CardFace, CardLine
from journal_tui.prose.clipboard import Clipboard
from journal_tui.prose.document import Document
from journal_tui.ui.editor.keys import EDITOR_COMMANDS, default_keys
from journal_tui.ui.editor.widget import ChapterEditor


class Desk(App):
    def __init__(self, blocks):
        super().__init__()
        self.asked, self.bubbled = set(), []
        self.editor = ChapterEditor(Document(blocks), self.face, Clipboard())

    def face(self, card):
        self.asked.add(card)
        lines = (CardLine(f"Move {card}", "title"), CardLine("[Weak Hit] [/]", "detail"))
        return CardFace(lines, folded=f"Move {card} · [Weak Hit] [/]", group="pair" if card in (8, 9) else "")

    def compose(self):
        yield self.editor

    def on_key(self, event):
        self.bubbled.append(event.key)


@asynccontextmanager
async def desk(blocks, size=(30, 12)):
    app = Desk(blocks)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield app.editor, pilot


def screen(editor):
    rows = [strip.text[:-1].rstrip() for strip in editor.render_lines(editor.size.region)]
    return "\n".join(rows).rstrip().split("\n")


def style_of(editor, text):
    return next(
        part.style for strip in editor.render_lines(editor.size.region) for part in strip if part.text == text
    )


async def test_cards_stand_apart_unless_grouped_and_fold_or_hide():
    async with desk(["Above", 8, 9, 1, "Below"], (30, 14)) as (editor, _):
        hit = "┃ [Weak Hit] [/]"
        assert screen(editor) == [
            "Above",
            "",
            "┃ Move 8",
            hit,
            "┃ Move 9",
            hit,
            "",
            "┃ Move 1",
            hit,
            "",
            "Below",
        ]
        editor.card_mode = "folded"
        assert screen(editor)[2:4] == ["┃ Move 8 · [Weak Hit] [/]", "┃ Move 9 · [Weak Hit] [/]"]
        editor.card_mode = "hidden"
        assert screen(editor) == ["Above", "", "Below"]


async def test_the_cursor_walks_over_cards_and_keeps_its_column():
    async with desk(["Above", 1, "Below"]) as (editor, pilot):
        await pilot.press("right", "right", "down")
        assert screen(editor)[2] == "▶ Move 1"
        await pilot.press("down", "x")
        assert editor.document.blocks() == ["Above", 1, "Bexlow"]


async def test_typing_between_cards_moves_nothing():
    async with desk([1, 2]) as (editor, pilot):
        await pilot.press("down", "enter")
        before = screen(editor)
        await pilot.press("a")
        assert screen(editor) == [*before[:3], "a", *before[4:]]


async def test_keys_that_arrive_together_stay_in_order():
    async with desk([]) as (editor, pilot):
        for key in [*"teh", "backspace", "backspace", *"he", "left", "ctrl+k", "e"]:
            pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await pilot.pause()
        assert editor.document.blocks() == ["the"]


async def test_intercept_rebinding_and_keys_left_to_the_app():
    async with desk([]) as (editor, pilot):
        changes = []
        editor.on_changed = lambda: changes.append(editor.document.current_line())
        editor.intercept = lambda _key, character: character == "@"
        editor.keys["f4"] = "undo"
        theirs = [f"ctrl+{letter}" for letter in "rnotfglsd"] + ["f2", "escape", "tab"]
        await pilot.press("a", "@", "f4", *theirs)
        assert (changes, pilot.app.bubbled) == (["a", ""], theirs)


async def test_every_command_runs_and_no_key_is_taken_twice():
    assert len(default_keys()) == sum(len(command.keys) for command in EDITOR_COMMANDS.values())
    async with desk(["one two", 1, "three"]) as (editor, _):
        for name in EDITOR_COMMANDS:
            editor.run(name)
        while editor.document.undo():
            pass
        assert editor.document.blocks() == ["one two", 1, "three"]


async def test_a_scene_is_cut_and_pasted_into_another_chapter():
    async with desk(["Above", 1, "Below"]) as (editor, pilot):
        await pilot.press("shift+down", "ctrl+x")
        assert (editor.document.blocks(), pilot.app.clipboard) == (["Below"], "Above")
        editor.load(Document())
        await pilot.press("ctrl+v")
        assert editor.document.blocks() == ["Above", 1]


async def test_a_long_paste_scrolls_and_undoes():
    async with desk([]) as (editor, pilot):
        editor.placeholder = "Begin here."
        pilot.app.post_message(events.Paste("\r".join(f"line {n}\x1b" for n in range(48))))
        await pilot.pause()
        assert screen(editor)[-1] == "line 47"
        await pilot.press("ctrl+z")
        assert screen(editor) == ["Begin here."]


async def test_only_visible_cards_are_asked_for():
    async with desk([block for card in range(2500) for block in ("Text", card)]) as (_, pilot):
        await pilot.press("ctrl+end")
        assert 2499 in pilot.app.asked
        assert len(pilot.app.asked) < 20


async def test_a_key_repaints_one_row(monkeypatch):
    async with desk(["one\ntwo\nthree", 1]) as (editor, pilot):
        await pilot.press("down")
        painted, render_line = [], editor.render_line
        monkeypatch.setattr(editor, "render_line", lambda y: painted.append(y) or render_line(y))
        await pilot.press("x")
        await pilot.pause()
        assert set(painted) == {1}


async def test_the_terminal_cursor_follows_wide_characters():
    async with desk(["你好e\u0301👩\u200d👧!"]) as (_, pilot):
        await pilot.press("end", "left")
        assert pilot.app.cursor_position == (7, 0)


async def test_typewriter_keeps_the_cursor_mid_screen():
    async with desk(["line\n" * 40]) as (editor, pilot):
        editor.typewriter = True
        for key in ("down", "pagedown", "ctrl+end", "enter"):
            await pilot.press(key)
            assert pilot.app.cursor_position.y == 6


async def test_mouse():
    async with desk(["one two three\n" + "more\n" * 30]) as (editor, pilot):
        await pilot.double_click(editor, offset=(5, 0))
        assert editor.document.selected_text() == "two"
        await pilot.mouse_down(editor, offset=(8, 0))
        await pilot.hover(editor, offset=(2, 1))
        await pilot.mouse_up(editor, offset=(2, 1))
        assert editor.document.selected_text() == "three\nmo"
        editor.post_message(events.MouseScrollDown(editor, 1, 1, 0, 0, 0, False, False, False))
        await pilot.pause()
        assert screen(editor)[0] == "more"


async def test_markup_notes_and_marks_are_styled():
    async with desk(["a **loud** wrod %%to\nmyself\nonly%% plain"]) as (editor, _):
        editor.marker = lambda line: [(11, 15, "misspelt")] if "wrod" in line else []
        assert style_of(editor, "loud").bold
        assert style_of(editor, "wrod").underline
        assert style_of(editor, "myself").italic
        assert not style_of(editor, " plain ").italic
