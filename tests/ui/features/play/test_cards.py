"""Cards serve the prose."""

import pytest

from journal_tui.journal.history import continuity
from tests.support.app import running


@pytest.fixture
def bell(cli, journal):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    for name in ("Morgan", "Fay"):
        cli("character", "add", "Bell", name, "--npc")
    return journal.campaign("Bell")


async def test_a_hit_a_weak_hit_and_a_miss_have_their_own_marks(journal, bell):
    async with running(journal, bell, size=(80, 40)) as writer:
        await writer.type("/homework\n66\n/homework\n33\n/homework\n11\n")
        rows = [row.strip("│ ") for row in writer.screen.split("\n") if "Do Your Homework ·" in row]
        assert [(row[0], row.split()[-1]) for row in rows] == [("✓", "hit"), ("~", "hit"), ("✗", "miss")]


async def test_a_folded_card_keeps_the_outcome_and_drops_the_arithmetic(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/homework\n66\n")
        assert "[6][6]" in writer.screen
        await writer.press("shift+f12")
        await writer.until(lambda: "strong hit — Top marks" in writer.screen)
        assert "[6][6]" not in writer.screen


async def test_an_answered_prompt_and_a_stale_suggestion_show_only_under_the_cursor(journal, bell):
    async with running(journal, bell, size=(80, 40)) as writer:
        await writer.type("/homework\n33\nShe skips supper.\n/encounter Morgan\n66\n")
        assert "what you give up" not in writer.screen
        assert "May: Ask for a Favor" in writer.screen
        await writer.type("/homework\n66\n")
        assert "May: Ask for a Favor" not in writer.screen
        await writer.press("up", "up")
        assert "May: Ask for a Favor" in writer.screen


async def test_entrances_share_one_line_and_each_can_still_be_reached(journal, bell, cli):
    async with running(journal, bell) as writer:
        assert "Tess, Morgan and Fay enter the story" in writer.screen
        assert "enters" not in writer.screen
        await writer.press("left")
        assert "▶ Fay enters the story" in writer.screen
    assert "Tess, Morgan and Fay enter the story" in cli("export", "Bell", "--mechanics", "full").out


async def test_options_keep_their_numbers_between_two_picks(journal, bell, cli):
    cli("adjust", "Bell", "--as", "Tess", "--with", "Morgan", "--set", "favors=1")
    async with running(journal, bell) as writer:
        await writer.type("/practice together Morgan\n66\n")
        first = [row for row in writer.screen.split("\n") if "Teach them a trick" in row]
        await writer.type("1")
        assert "(2 of 2)" in writer.screen
        assert "3 Teach them a trick" in " ".join(first[0].split())
        assert "3 Teach them a trick" in " ".join(writer.screen.split())


async def test_the_preview_of_a_typed_move_names_who_will_act(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/duel Morgan")
        await writer.until(lambda: "Tess · Magic Duel · Morgan" in writer.screen)


def test_a_choice_is_not_said_twice_on_its_card(cli, bell):
    cli("adjust", "Bell", "--as", "Tess", "--set", "consequence=a limp")
    card = cli(
        "play", "Bell", "escape-trouble", "--dice", "1,1", "--choose", "consequence", "--choose", "detention"
    )
    assert "  One consequence too many" in card.out.splitlines()


async def test_the_preview_has_the_odds_of_the_option_that_is_typed(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/pursue bravery")  # at -1, 15 throws in 36 make 7
        await writer.until(lambda: "Tess · Pursue a Goal · Bravery · -1 · 42%" in writer.screen)


async def test_words_that_fit_the_next_move_play_it_at_once(journal, bell, cli):
    cli("play", "Bell", "visit-infirmary")
    async with running(journal, bell) as writer:
        await writer.type("/infirm\n66\n")
    assert cli.show("Bell")["last"]["action"] == "leave-infirmary"


async def test_a_name_typed_at_a_list_is_the_writers_own_answer(journal, bell, cli):
    cli("adjust", "Bell", "--as", "Tess", "--set", "xp=5")
    async with running(journal, bell) as writer:
        await writer.type("/advance\n2Moth Light\n")
    assert "Tess · Advance — A spell: learns Moth Light" in cli("export", "Bell").out


async def test_a_game_without_characters_asks_for_none(journal, cli):
    cli("new", "Light", "--rules", "lighthouse")
    async with running(journal, journal.campaign("Light")) as writer:
        await writer.type("/watch\n3 of hearts\n")
        assert "Keep the Watch · Night 1 · 3 of Hearts" in writer.screen
        assert "No character" not in writer.screen


def test_a_bonus_gained_in_the_past_marks_only_the_roll_that_would_use_it(cli, journal, bell):
    cli("chapter", "add", "Bell", "Later")
    for _ in range(3):
        cli("play", "Bell", "homework", "--dice", "5,5")
    cli("adjust", "Bell", "--as", "Tess", "--chapter", "Chapter 1", "--set", "forward=1")
    (problem,) = continuity.report(journal.campaign("Bell"))
    assert "Tess had no forward" in problem
