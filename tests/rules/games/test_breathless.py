from fractions import Fraction as F

import icepool
import pytest

from journal_tui.errors import Refusal
from tests.support.evenings import Evening, chances


@pytest.fixture
def game(tmp_path):
    game = Evening(tmp_path, "breathless")
    game.add("Jo", "bash=d10", "dash=d8", "think=d6", "item=Axe:d10")
    return game


def read(die):
    return chances(
        die, success=lambda face: face >= 5, cost=lambda face: face >= 3, failure=lambda face: True
    )


def test_a_skill_wears_down(game):
    odds = game.odds("check", "Jo", skill="bash")
    assert (odds, list(odds.values())) == (read(icepool.d10), [F(3, 5), F(1, 5), F(1, 5)])
    game.play("check", "skill=bash", choose=["stress"], dice=[4])
    assert (game.last, game.sheet("Jo", "now")["bash"], game.sheet("Jo", "bash", "stress")) == (
        ("cost", 4),
        "d8",
        ("d10", 1),
    )
    assert game.odds("check", "Jo", skill="bash") == read(icepool.d8)


def test_an_item_wears_out(game):
    for left in ({"Axe": "d8"}, {"Axe": "d6"}, {}):
        game.play("check", "item=Axe", dice=[5])
        assert (game.last, game.sheet("Jo", "items")) == (("success", 5), left)


def test_looting_a_med_kit(game):
    game.play("loot", choose=["med-kit"], dice=[9])
    assert (game.last, game.sheet("Jo", "med-kit", "loot", "items")) == (
        ("item", 9),
        (1, "d10", {"Axe": "d10"}),
    )
    game.adjust("Jo", "stress=4")
    assert game.sheet("Jo", "vulnerable") is True
    game.play("use-med-kit")
    game.play("lay-low")
    assert game.sheet("Jo", "stress", "vulnerable", "med-kit") == (1, False, 0)


def test_a_full_pack_loses_the_find_unless_something_is_dropped(game):
    game.play("loot", "item=Bat", dice=[12])
    game.play("loot", "item=Pan", dice=[7])
    game.play("loot", "item=Rope", dice=[5])
    assert game.sheet("Jo", "items") == {"Axe": "d10", "Bat": "d12", "Pan": "d8"}
    game.play("loot", "item=Rope", "drop=Axe", dice=[6])
    assert game.sheet("Jo", "items", "loot") == ({"Bat": "d12", "Pan": "d8", "Rope": "d6"}, "d4")


def test_a_stunt_a_helper_and_a_breath(game):
    game.add("Al", "sway=d8")
    assert game.odds("check", "Jo", "Al", stunt=True, their_skill="sway") == read(
        icepool.highest(icepool.d12, icepool.d8)
    )
    game.play("check", "stunt=true", "their-skill=sway", actor="Jo", other="Al", dice=[1, 8])
    assert (game.last, game.sheet("Jo", "stunt"), game.sheet("Al", "now")["sway"]) == (
        ("success", 8),
        False,
        "d6",
    )
    with pytest.raises(Refusal, match="spent"):
        game.play("check", "stunt=true", actor="Jo")
    game.play("check", "skill=sneak", actor="Jo", dice=[4])
    game.play("check", "skill=think", actor="Jo", dice=[4])
    assert [game.sheet("Jo", "now")[skill] for skill in ("sneak", "think")] == ["d4", "d4"]
    game.play("catch-breath", actor="Jo")
    assert (game.sheet("Jo", "stunt"), game.sheet("Jo", "now")["think"]) == (True, "d6")


def test_luck_and_creation(game):
    game.play("luck", "die=d12", dice=[11])
    assert game.last == ("success", 11)
    for excess in (["bash=d12"], ["bash=d8", "dash=d8"], ["item=Axe:d10", "item=Bat:d6"]):
        with pytest.raises(Refusal):
            game.add("Cy", *excess)


def test_wear_is_told_in_words_and_only_where_a_die_drops(game):
    told = [game.play("check", "item=Axe", dice=[5])[2] for _ in range(3)]
    assert told == ["Axe wears down to d8", "Axe wears down to d6", "Axe is used up"]
    assert game.play("check", "skill=think", dice=[5])[2:] == ["Think wears down to d4"]
    assert not [line for line in game.play("check", "skill=think", dice=[4]) if "wears" in line]
    assert not [line for line in game.play("catch-breath") if "wears" in line]


def test_a_card_says_whose_each_die_is(game):
    game.add("Al", "sway=d8", npc=True)
    lines = game.play("check", "skill=bash", "their-skill=sway", other="Al", dice=[9, 2])
    assert lines[1] == "[9] or [2] (d10, Al d8) = 9"
