import pytest
from rich.segment import Segment
from rich.style import Style

from journal_tui.journal import samples
from journal_tui.paths import bundled, settings_path
from journal_tui.ui.drawing.looks import looks
from journal_tui.ui.drawing.plain_terminals import FewColors, NearestColors
from journal_tui.ui.drawing.rows import row_width, wrapped_row
from journal_tui.ui.drawing.themes import load_theme, theme_names
from tests.support.app import running


def sample(journal, name="boarbristle"):
    return samples.add(journal, bundled("data") / "samples" / f"{name}.toml")


@pytest.mark.parametrize("command", ["move", "outline", "map", "view", "export", "statistics", "find"])
async def test_a_dialog_comes_through_any_resizing(journal, command):
    async with running(journal, sample(journal, "arcane-academy")) as writer:
        writer.app.shell.run(command)
        await writer.until(lambda: writer.app.shell.dialog)
        await writer.pilot.pause()
        before = writer.app.shell.dialog.title
        for size in ((30, 8), (6, 4), (1, 1), (200, 50), (80, 24)):
            await writer.pilot.resize_terminal(*size)
            await writer.press("down")
        assert before in writer.screen
        assert not writer.app.trouble


async def test_a_dialog_is_not_spread_over_a_huge_screen(journal):
    async with running(journal, sample(journal), size=(200, 50)) as writer:
        await writer.press("ctrl+o")
        frame = writer.app.main.dialog.region
        assert (frame.x, frame.width, frame.height) == (30, 140, 40)


async def test_the_header_does_not_number_a_chapter_twice(journal):
    async with running(journal, journal.create("My Story", "freeform")) as writer:
        assert "My Story › Chapter 1 " in writer.screen
        await writer.press("ctrl+n")
        await writer.type("The Road\n")
        assert "My Story › 2. The Road " in writer.screen


async def test_dice_are_named_as_players_name_them(journal):
    async with running(journal, sample(journal)) as writer:
        await writer.press("ctrl+r", "enter")
        assert "Enter rolls 2d6." in writer.screen


async def test_a_question_asked_before_there_is_a_card_has_a_proper_title(journal):
    async with running(journal, journal.create("My Story", "freeform")) as writer:
        await writer.type("/clock\n")
        assert "─ Clock ─" in writer.screen


async def test_an_empty_list_offers_nothing_to_pick(journal):
    async with running(journal, journal.create("My Story", "freeform")) as writer:
        await writer.command("Notes to self")
        assert "No notes yet" in writer.screen
        assert writer.screen.splitlines()[-1].strip() == "Esc close"


async def test_the_start_screen_names_a_mistake_in_the_settings_and_the_way_out(journal):
    settings_path().parent.mkdir()
    settings_path().write_text('theme = "drak"\n', encoding="utf-8")
    async with running(journal) as writer:
        await writer.until(lambda: "Campaigns" in writer.screen)
        assert "settings.toml, line 1: theme must be" in writer.screen
        assert "^Q quit" in writer.screen


def shown(line_filter, style):
    return line_filter.apply([Segment("x", style)], None)[0].style


@pytest.mark.parametrize("name", theme_names())
def test_the_highlighted_row_shows_in_256_colors(name):
    theme = load_theme(name)
    plain, highlighted = Style(bgcolor=theme.surface), looks(theme)["selected"]
    assert shown(NearestColors(), plain).bgcolor != shown(NearestColors(), highlighted).bgcolor


def test_256_colors_are_matched_by_distance():
    style = shown(NearestColors(), Style(color="#5f87d0", bgcolor="#252727", bold=True))
    assert (style.color.number, style.bgcolor.number, style.bold) == (68, 235, True)


def test_without_color_the_cursor_differs_from_a_selection_and_from_the_text_beside_it():
    theme = load_theme("dark")
    colorless, selected = FewColors(theme, True), looks(theme)["selected"]
    cursor = shown(colorless, selected + Style(reverse=True))
    assert shown(colorless, selected).reverse
    assert cursor.underline and not cursor.reverse


async def test_a_choice_that_is_a_number_is_not_numbered_again(journal):
    async with running(journal, journal.create("My Story", "arcane-academy")) as writer:
        await writer.press("ctrl+t")
        await writer.type("Ann\n")
        await writer.press("ctrl+r", "enter")
        assert "│   2 computer players" in writer.screen
        await writer.press("2")
        assert "for 3 players" in writer.screen


def test_a_wrapped_row_is_never_wider_than_its_room():
    rows = wrapped_row([("one two ", ""), ("three", "bold"), (" four", "")], 7)
    assert [row_width(row) for row in rows] == [7, 5, 4]
