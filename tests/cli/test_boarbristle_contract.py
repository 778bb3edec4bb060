"""Boarbristle as a script plays it: flags left out, given late, or naming what goes without saying."""

import pytest

from journal_tui.journal.play.playing import Move, open_entry


@pytest.fixture
def play(cli):
    cli("new", "Term", "--rules", "boarbristle")
    cli("character", "add", "Term", "Tess", "--set", "house=minerval")
    cli("character", "add", "Term", "Morgan", "--npc", "--set", "house=draconis")
    cli("character", "add", "Term", "Fay", "--npc")
    return lambda words, code=0: cli("play", "Term", *words.split(), code=code)


def tess(cli):
    return cli.show("Term")["characters"]["Tess"]


@pytest.mark.parametrize(
    ("start", "answer", "total"),
    [
        ("custom", "--set trait=cunning", 13),
        ("ask-favor", "--with Morgan", 11),
        ("ask-favor", "--who Morgan", 11),
        ("cast-spell", "--choose stun", 13),
    ],
)
def test_dice_wait_with_a_move_that_lacks_an_answer_before_its_roll(cli, play, start, answer, total):
    play(f"{start} --dice 5,6", code=3)
    play(answer)
    last = cli.show("Term")["last"]
    assert (last["dice"], last["total"]) == ([5, 6], total)


def test_the_app_rolls_the_waiting_dice_too(journal, play):
    play("custom --dice 5,6", code=3)
    campaign = journal.campaign("Term")
    move = Move.resume(campaign, open_entry(campaign))
    move.play.answer("bravery")
    assert move.finished
    assert move.play.scene.record.roll.total == 10


def test_waiting_dice_that_do_not_fit_are_refused_and_can_be_replaced(cli, play):
    play("custom --dice 9,1", code=3)
    assert "no face 9" in play("--choose cunning", code=1).err
    play("--choose cunning --dice 2,1")
    assert cli.show("Term")["last"]["total"] == 5


def test_a_die_too_many_is_refused_even_while_a_choice_waits(cli, play):
    assert "More dice" in play("defend-honor --dice 6,6,6", code=1).err
    assert cli.show("Term")["open"] is None


def test_an_open_move_shows_its_roll_and_changes_nothing_yet(cli, play):
    play("defend-honor --dice 6,5", code=3)
    shown = cli.show("Term")
    assert (shown["open"], shown["last"]["total"], shown["last"]["result"]) == ("defend-honor", 13, "strong")
    assert tess(cli)["sheet"]["xp"] == 0


def test_naming_the_only_possible_person_is_no_error(cli, play):
    play("ask-favor --with Morgan --dice 6,6 --who Morgan")
    assert "left over" in play("ask-favor --with Morgan --dice 6,6 --who Fay", code=1).err
    cli("adjust", "Term", "--as", "Tess", "--with", "Fay", "--set", "enemy=true")
    play("escape-danger --dice 1,1 --choose confront --who Fay")
    assert tess(cli)["next"] == ["confront-enemy"]
    assert tess(cli)["ties"]["Morgan"]["favors"] == 1


def test_settings_can_follow_an_open_move(cli, play):
    cli("adjust", "Term", "--as", "Tess", "--set", "xp=10")
    play("advance --choose forbidden-spell", code=3)
    play("--set spell=pain")
    play("cast-spell --set spell=pain --dice 1,1", code=3)
    play("--set public=true --set spell=pain --choose stunned")
    assert tess(cli)["next"] == ["escape-trouble"]
    play("waive")
    play("advance --choose change-house --set house=leontes --dice 1,1", code=3)
    play("--set keep-gift=true --with Fay")
    assert sorted(tess(cli)["sheet"]["gifts"]) == ["leontes", "minerval"]
    assert tess(cli)["ties"]["Fay"]["enemy"]


@pytest.mark.parametrize("late", ["bonus=1", "favor=Morgan"])
def test_nothing_is_added_to_a_roll_once_it_is_made(cli, play, late):
    cli("adjust", "Term", "--as", "Tess", "--with", "Morgan", "--set", "favors=1")
    play("encounter --with Morgan --dice 3,4", code=3)
    assert "too late" in play(f"--set {late} --choose persuade", code=1).err
    play("--choose persuade")
    assert cli.show("Term")["last"]["total"] == 7
    assert tess(cli)["ties"]["Morgan"]["favors"] == 1
