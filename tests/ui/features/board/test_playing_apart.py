"""Arcane Academy between two computers that sync."""

import pytest

from journal_tui.ui.features.syncing.syncer import Syncer
from tests.support.app import running
from tests.support.commands import CommandLine
from tests.ui.features.board.test_sitting_down import go_on_until, hand, title, year


@pytest.fixture
def bob(cli, journal, tmp_path, monkeypatch):
    """The tests sync by commands, so that they know when."""
    monkeypatch.setattr(Syncer, "_due", lambda _self: False)
    monkeypatch.setattr(Syncer, "_close", lambda _self: None)
    year(cli, journal, False)
    cli("sync", "Year", "--with", tmp_path / "place", "--name", "Ann")
    (bob := CommandLine(tmp_path / "bob.db"))("join", tmp_path / "place", "--name", "Bob")
    return bob


def play_elsewhere(there, here, *moves):
    here("sync", "Year")
    there("sync", "Year")
    for move in moves:
        there("play", "Year", move)
    there("sync", "Year")
    here("sync", "Year")


async def test_she_is_not_asked_who_she_is_and_then_waits_for_him(cli, journal, bob):
    async with running(journal, journal.campaign("Year")) as writer:
        await writer.press("f4")
        assert title(writer) == "Board · September · your turn"
        await writer.press("enter")
        await writer.type("pass\n")
        await go_on_until(writer, "Next player")
        assert "Waiting for Bob" in writer.screen and "keyboard" not in writer.screen
        play_elsewhere(bob, cli, "pass", "pass")  # he ends September and goes first in October
        await writer.until(lambda: title(writer) == "Board · October · your turn")
        await writer.press("enter")
        assert title(writer) == "Moves · Ann"


async def test_the_board_follows_his_turn_and_shows_only_her_hand(cli, journal, bob):
    cli("play", "Year", "pass")
    async with running(journal, journal.campaign("Year")) as writer:
        await writer.press("f4")
        assert title(writer) == "Board · September · waiting for Bob"
        play_elsewhere(bob, cli, "study")
        await writer.until(lambda: "3 wk" in writer.screen)
        assert hand(cli, "Ann")[0] in writer.screen and hand(cli, "Bob")[-1] not in writer.screen
        play_elsewhere(bob, cli, "pass")
        await writer.until(lambda: title(writer).startswith("Board · October"))


async def test_she_can_play_for_him_if_she_insists(cli, journal, bob):
    cli("play", "Year", "pass")
    async with running(journal, journal.campaign("Year")) as writer:
        await writer.press("ctrl+r")
        assert "play for Bob" in writer.screen
        await writer.press("tab")
        assert title(writer) == "Moves · Bob"
        await writer.type("study\n")
        await writer.press("f4")
        assert title(writer) == "Board · September · Bob's turn" and "3 wk" in writer.screen


async def test_a_writer_who_is_no_player_still_hands_the_keyboard_over(cli, journal, bob):
    cli("sync", "Year", "--name", "Mum")
    async with running(journal, journal.campaign("Year")) as writer:
        await writer.press("ctrl+r")
        assert "Pass the keyboard to Ann" in writer.screen
