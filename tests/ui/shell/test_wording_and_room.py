"""Dialogs say no more than is needed, and show where they have had to cut."""

import pytest

from journal_tui.rules.interface.questions import Field, Option
from journal_tui.ui.drawing.rows import at_most, wrapped
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.matching import plain
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from tests.support.app import running

LONG = " ".join(["word"] * 200)


def lines(dialog, columns=80, rows=22):
    *_, width, height = dialog.frame(columns, rows)
    return [plain(row).rstrip() for row in dialog.draw(width - 4, height - 2)]


@pytest.mark.parametrize(
    ("count", "shown"),
    [(0, []), (1, ["one two …"]), (2, ["one two", "three fo…"]), (3, ["one two", "three fou", "five"])],
)
def test_rows_that_are_cut_end_in_an_ellipsis(count, shown):
    rows = [row for line in ("one two", "three fou", "five") for row in wrapped(line, 20)]
    assert [plain(row).rstrip() for row in at_most(rows, count, 9)] == shown


@pytest.mark.parametrize("columns", [80, 120])
def test_a_preview_that_is_cut_says_so(columns):
    picker = Picker("", [ListItem(1, "One")], preview=lambda _, width: wrapped(LONG, width), width=116)
    assert lines(picker, columns)[-1].endswith("…")


def test_a_form_under_the_text_grows_for_its_header_and_says_when_that_is_not_enough():
    def form(header):
        return Form("", [Field(key=key, label=key) for key in "abcd"], str, header=header, placement="bottom")

    notes = [f"Ability {number}" for number in range(10)]
    assert lines(form("\n".join(notes)))[:10] == notes
    assert sum(line.endswith(" …") and "Ability" in line for line in lines(form("\n".join(notes * 2)))) == 1


def test_a_tick_boxs_label_may_run_past_the_others():
    label = "Armored: +2 momentum on a strong hit with a match"
    form = Form("", [Field(key="a", label=label, kind="flag"), Field(key="b", label="Adds")], str)
    assert lines(form)[0] == f"› {label}  [ ] no"


def test_an_option_is_typed_with_its_spaces():
    options = tuple(
        Option(name, name) for name in ("Fate", "The Boogie Knights", "The Loom", "Lasers", "The Well")
    )
    form = Form("", [Field(key="game", label="Game", kind="choice", value="Fate", options=options)], str)
    for character in "the lo":
        form.press("space" if character == " " else character, character)
    assert form["game"] == "The Loom"


async def test_a_form_says_once_what_a_hero_lacks(journal):
    async with running(journal, journal.create("Rink", "boogie-knights")) as writer:
        await writer.press("ctrl+t")
        await writer.type("Bo\n")
        assert writer.screen.count("A hero needs") == 1 and "music-quality" not in writer.screen


@pytest.fixture
def bell(cli, journal):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    return journal.campaign("Bell")


async def test_playing_anyway_is_offered_only_for_a_move_that_is_not_allowed(journal, bell):
    async with running(journal, bell) as writer:
        await writer.press("ctrl+r")
        assert "play anyway" not in writer.screen
        await writer.type("confront")
        assert "play anyway" in writer.screen


async def test_a_question_after_ask_goes_straight_to_the_oracle(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/ask likely: Is it locked?\n")
        assert "Oracle · Is it locked?" in writer.screen and not writer.app.shell.dialog


async def test_the_odds_of_two_dice_are_shown_whole(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/2d6\n")
        assert writer.screen.count("2.8%") == 2


async def test_many_cards_stand_under_their_title(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/draw tarot 6\n\n")
        title, names, *_ = (line.text for line in [*writer.desk.draft.cards.values()][-1].record.lines)
        assert title.endswith("Tarot · 6 cards") and names.count(", ") == 4


async def test_esc_leaves_a_card_that_was_about_to_be_moved(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/2d6\n\n")
        await writer.press("up", "ctrl+d")
        await writer.type("Move it\nTo the cursor\n")
        assert "go to its new place" in writer.screen
        await writer.press("escape", "ctrl+d")
        assert "go to its new place" not in writer.screen and "Delete it" in writer.screen


async def test_a_wide_screen_cuts_no_line_of_the_help_and_no_games_name(journal, bell):
    async with running(journal, bell, size=(120, 70)) as writer:
        await writer.press("f1")
        assert "Editing" in writer.screen and "… │ " not in writer.screen
        await writer.press("escape")
        await writer.command("Campaigns")
        await writer.press("ctrl+n")
        assert "The Boogie Knights of the Round Table" in writer.screen
