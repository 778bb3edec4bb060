import pytest

from journal_tui.errors import Refusal
from tests.support.boarbristle import PACK, Boarbristle
from tests.support.games import Game

TRAITS = ("ambition", "bravery", "cunning", "diligence")


def scores(**given):
    game = Game(PACK)
    return [game.json(game.add("Ann", **given))["sheet"][trait] for trait in TRAITS]


@pytest.mark.parametrize(
    ("house", "spread"),
    [
        ("draconis", [2, 0, 1, -1]),
        ("Leontes", [1, 2, -1, 0]),
        ("minerval", [0, -1, 2, 1]),
        ("beavertail", [-1, 1, 0, 2]),
    ],
)
def test_a_house_alone_gives_its_typical_spread(house, spread):
    assert scores(house=house) == spread


def test_scores_go_in_any_order_and_one_alone_is_swapped_into_place():
    assert scores(house="minerval", ambition=-1, bravery="+2", cunning=0, diligence=1) == [-1, 2, 0, 1]
    assert scores(house="minerval", bravery=2) == [0, 2, -1, 1]


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"house": ""}, "needs a house"),
        ({"house": "minervil"}, "Did you mean “minerval”"),
        ({"cunning": 3}, "cunning \\+3 doesn't fit"),
        ({"cunning": 2, "bravery": 2}, "each used once"),
        ({"cunning": "lots"}, "whole number"),
        ({"cuning": 2}, "Did you mean “cunning”"),
        ({"spell": "pain"}, "can't start with Pain"),
        ({"spell": "blending", "talent": "Owl Eyes"}, "at most 1"),
    ],
)
def test_an_illegal_sheet_is_refused_with_the_reason(given, reason):
    with pytest.raises(Refusal, match=reason):
        scores(**{"house": "minerval", **given})


@pytest.mark.parametrize("kind", ["pc", "npc", "place"])
@pytest.mark.parametrize("edits", [[], [("house", "leontes"), ("cunning", "2"), ("ambition", "2")]])
def test_the_form_is_always_legal_as_it_stands(kind, edits):
    game = Game(PACK)
    values = [(field.key, field.value) for field in game.system.creation_form(kind, edits)]
    sheet = game.system.new_sheet(game.table, kind, values)
    assert sorted(sheet[key] for key in TRAITS if key in sheet) == ([-1, 0, 1, 2] if kind == "pc" else [])


def test_the_form_says_at_once_when_two_scores_clash():
    status = Game(PACK).system.creation_status
    assert "doesn't fit" in status("pc", [("cunning", "2"), ("bravery", "2")])
    assert "doesn't fit" not in status("pc", [("cunning", "1"), ("bravery", "2")])


def test_an_npc_has_no_traits_and_makes_no_moves():
    game = Boarbristle()
    with pytest.raises(Refusal, match="no setting “cunning”"):
        game.add("Ann", kind="npc", cunning=2)
    with pytest.raises(Refusal, match="Only a player character"):
        game.start("magic-duel", game.pal)
    assert game.system.sheet(game.table, game.pal) == []


def test_every_field_can_be_edited_by_hand_and_the_card_says_so():
    game = Boarbristle()
    edits = {"house": "leontes", "bravery": "3", "xp": "4", "forward": "1", "consequence": "Singed"}
    edits |= {"goals": "Win, somehow; Sleep", "spells": "Pain", "talents": "Owl Eyes", "gifts": "Draconis"}
    edits |= {"unreadable": "The key", "next": "escape-trouble", "owed": "defend-honor"}
    card = game.text(game.adjust(game.tess, **edits))
    form = {field.key: field.value for field in game.system.edit_form(game.table, game.tess, None)}
    assert edits.items() <= form.items()
    assert {"XP: 0 → 4", "Goals: added Win, somehow"} <= set(card)
    game.adjust(game.tess, consequence="", goals="Sleep", next="")
    assert (game.sheet()["consequence"], game.sheet()["goals"], game.queue("next")) == (None, ["Sleep"], [])


@pytest.mark.parametrize("edit", [{"xp": -1}, {"cunning": 4}, {"friend": True}, {"next": "fly"}, {"luck": 1}])
def test_an_impossible_edit_is_refused(edit):
    with pytest.raises(Refusal):
        Boarbristle(**edit)


def test_ties_are_shown_and_left_as_loose_ends():
    game = Boarbristle()
    game.adjust(game.tess, game.foe, friend=True, favors=2)
    rows = {game.table.name(row.other): row.text for row in game.system.ties(game.table, game.tess)}
    assert rows == {"Morgan": "1 favor", "Pal": "friend", "Foe": "friend, enemy, 2 favors"}
    ends = {game.table.fill(end.text) for end in game.system.loose_ends(game.table)}
    assert ends == {"Morgan owes a favor", "Foe owes 2 favors", "Foe is an enemy"}
