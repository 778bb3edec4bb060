"""Seeded walks through the app, in every game. No key may crash it, damage the journal or lose a word."""

import pytest

from journal_tui.ui.features.table import COMMANDS
from tests.support.wanderer import Wanderer
from tests.support.wandering import GAMES, LONG, fenced, seeds


@pytest.fixture
async def wanderer(tmp_path, monkeypatch, game, seed):
    """Async, so that the loop is made before the fence: on Windows it connects a socket to itself."""
    with fenced(tmp_path, monkeypatch):
        yield Wanderer(tmp_path, game, seed)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", seeds(10))
async def test_random_keys_lose_no_word(wanderer):
    steps = 400 if LONG else 40
    while steps:
        async with wanderer.at_the_app():
            while steps and not wanderer.gone:
                await wanderer.stray()
                steps -= 1


@pytest.mark.parametrize("game", GAMES[:1])
@pytest.mark.parametrize("seed", seeds(10))
async def test_random_keys_on_both_sides_of_the_reference_lose_no_word(wanderer):
    rounds = 60 if LONG else 8
    while rounds:
        async with wanderer.at_the_app():
            while rounds and not wanderer.gone:
                rounds -= 1
                await wanderer.back_out()
                if rounds % 3 == 1 and not wanderer.gone:
                    await wanderer.press("shift+f4")
                    await wanderer.type(
                        wanderer.chance.choice(["page", "chapter", "", "sheet", "rules", "table"]) + "\n"
                    )
                for _ in range(6):
                    if not wanderer.gone:
                        await wanderer.stray()
                await wanderer.press("shift+tab")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", seeds(3))
async def test_every_command_with_its_dialogs_answered(wanderer, game):
    """The short run deals the commands out among the games."""
    waiting = list(COMMANDS) if LONG else list(COMMANDS)[GAMES.index(game) :: len(GAMES)]
    wanderer.chance.shuffle(waiting)
    while waiting:
        async with wanderer.at_the_app():
            while waiting and not wanderer.gone:
                if wanderer.inside.dialog is None:
                    await wanderer.type(wanderer.sentence() + "\n")
                    await wanderer.command(waiting.pop())
                for _ in range(12 if LONG else 3):
                    if wanderer.inside.dialog is not None and not wanderer.gone:
                        await wanderer.answer()
                await wanderer.back_out()


@pytest.mark.parametrize(("game", "seed"), [("freeform", 0)])
async def test_the_walk_notices_a_lost_word(wanderer, monkeypatch):
    monkeypatch.setattr("journal_tui.storage.revisions.cut", lambda *_arguments: None)
    with pytest.raises(AssertionError, match="Lost from the text"):
        async with wanderer.at_the_app():
            await wanderer.type(wanderer.sentence())
            await wanderer.press("ctrl+a")
            await wanderer.type("Instead.")
