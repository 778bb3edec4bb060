"""Boogie Knights as a script plays it."""

import pytest

from journal_tui.journal.play.playing import Move, open_entry


@pytest.fixture
def play(cli):
    cli("new", "Rink", "--rules", "boogie-knights")
    cli("character", "add", "Rink", "Beau", "--set", "cool=d8", "--set", "music-quality=Banjo:d6")
    cli("character", "add", "Rink", "Agent", "--npc")
    return lambda words, code=0: cli("play", "Rink", *words.split(), code=code)


def test_the_dn_is_asked_for_and_the_dice_wait(cli, play):
    assert "hard 12" in play("unopposed --set ability=cool --set quality=Banjo --dice 6,5", code=3).out
    play("--set dn=hard")
    last = cli.show("Rink")["last"]
    assert (last["dice"], last["total"], last["result"]) == ([6, 5], 11, "failure")


def test_the_app_starts_from_an_average_dn(journal, play):
    play("unopposed --set ability=cool", code=3)
    campaign = journal.campaign("Rink")
    assert Move.resume(campaign, open_entry(campaign)).play.question.default == 9


def test_a_tie_shows_until_new_dice_settle_it(cli, play):
    play("simple --with Agent --set ability=cool --set their-ability=cool --dice 3,3", code=3)
    assert cli.show("Rink")["last"]["result"] == "tie"
    play("--dice 1,6 --set hurt=cool")
    assert cli.show("Rink")["characters"]["Beau"]["sheet"]["hp"]["cool"] == 6
