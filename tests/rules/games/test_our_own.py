from fractions import Fraction

import icepool
import pytest

from journal_tui.errors import Refusal
from journal_tui.journal.history import continuity, rewriting
from journal_tui.journal.play import sheets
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
    assert lines[0] == "Ask the Loom · Is it locked? · no"
    assert lines[2:4] == ["A low double brings an event", "Mara is in trouble"]


def test_a_winter_ends_with_the_fourth_king(tmp_path):
    game = Evening(tmp_path, "lighthouse")
    game.play("arrive")
    lines = game.play("watch", "card=ace of clubs", "find=A glass float", choose=["keep"])
    assert any("on the landing" in line for line in lines)
    game.play("watch", "card=9S", choose=["give-up"])
    for suit in "chds":
        lines = game.play("watch", f"card=K{suit}")
    assert game.state["campaign"] == {"night": 6, "oil": 4, "heart": 2, "storms": 4, "finds": []}
    assert (game.state["decks"]["winter"]["left"], "relief boat" in lines[-1]) == (46, True)
    with pytest.raises(Refusal, match="over"):
        game.play("watch")


def test_no_two_nights_of_a_winter_ask_the_same(tmp_path):
    game = Evening(tmp_path, "lighthouse")
    deck = game.campaign.referee.game.sheet_of(sheets.state_at(game.campaign, game.spot), None).deck("winter")
    asked = [tuple(deck.prompts(card)) for card in deck.cards.values()]
    assert (len(set(asked)), {len(prompts) for prompts in asked}) == (52, {1})


def test_a_kind_night_is_not_spent_on_what_is_full(tmp_path):
    game = Evening(tmp_path, "lighthouse")
    for full in ("oil", "heart"):
        with pytest.raises(Refusal, match="is full"):
            game.play("watch", "card=QH", choose=[full])


def test_the_last_night_is_flagged_once_the_oil_would_have_lasted(tmp_path):
    game = Evening(tmp_path, "lighthouse")
    game.play("arrive")
    nights = []
    for card in ("7S", "8S", "9S", "10S", "7C", "8C", "9C", "10C"):
        lines = game.play("watch", f"card={card}", choose=["oil"])
        nights.append(game.card)
    assert "The light goes out" in lines[-1]
    rewriting.commit(game.campaign, rewriting.deleting(game.campaign, nights[0]))
    assert ["Night 8" in each and "1/8" in each for each in continuity.report(game.campaign)] == [True]
