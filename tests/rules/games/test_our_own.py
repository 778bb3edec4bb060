from fractions import Fraction

import icepool
import pytest

from journal_tui.errors import Refusal
from tests.support.evenings import Evening


def yes(odds):
    return sum(chance for result, chance in odds.items() if result.startswith("yes"))


def test_tension_bends_the_loom_toward_trouble(tmp_path):
    game = Evening(tmp_path, "loom")
    assert yes(game.odds("ask")) == Fraction(1, 2)
    for _ in range(2):
        game.play("close-scene", choose=["out-of-hand"])
    assert game.state["campaign"] == {"tension": 6}
    assert yes(game.odds("ask", yes_is="good")) < Fraction(1, 2) < yes(game.odds("ask", yes_is="bad"))
    assert game.odds("ask", yes_is="bad")["yes-and"] == (2 @ icepool.d10 + 2).probability(">=", 18)
    assert list(game.odds("scene").values()) == [Fraction(6, 12), Fraction(3, 12), Fraction(3, 12)]


def test_an_event_comes_from_the_story_itself(tmp_path):
    game = Evening(tmp_path, "loom")
    assert "A stranger arrives with a claim" in game.play("event", dice=[1, 1])
    game.add("Mara", npc=True)
    for name in ("The bell", "The debt"):
        game.play("thread", f"name={name}")
    assert "“The debt” gets a deadline" in game.play("event", dice=[2, 2, 4])
    lines = game.play("ask", "question=Is it locked?", dice=[3, 3, 5, 2])
    assert (lines[0], "Mara is in trouble" in lines) == ("Ask the Loom · Is it locked? · no", True)


def test_a_winter_ends_with_the_fourth_king(tmp_path):
    game = Evening(tmp_path, "lighthouse")
    game.play("arrive")
    lines = game.play("watch", "card=ace of clubs", "find=A glass float", choose=["keep"])
    assert any("about the rock" in line for line in lines)
    game.play("watch", "card=9S", choose=["give-up"])
    for suit in "chds":
        lines = game.play("watch", f"card=K{suit}")
    assert game.state["campaign"] == {"night": 6, "oil": 4, "heart": 2, "storms": 4, "finds": []}
    assert (game.state["decks"]["winter"]["left"], "relief boat" in lines[-1]) == (46, True)
    with pytest.raises(Refusal, match="over"):
        game.play("watch")
