from itertools import product

import msgspec
import pytest

from journal_tui.errors import Refusal
from tests.support.boogie_knights import BEAU, Boogie, format_1

SONG = ("music-quality", "Singer:d4")


def test_beau_mandy_is_legal_with_no_points_left(game):
    assert game.sheet(game.beau)["hp"] == {"kung-fu": 6, "brains": 8, "cool": 8}
    assert game.system.creation_status("pc", BEAU) == "Ability points left: 0. Quality points left: 0."


def test_exactly_the_affordable_heroes_are_legal():
    game = Boogie()
    for body, mind, nerve, song, knack in product((4, 6, 8, 10, 12), repeat=5):
        drops = (body, mind, nerve).count(4)
        raised = sum(max(0, sides - 6) // 2 for sides in (body, mind, nerve))
        bought = song // 2 + knack // 2 - 2
        legal = drops <= 1 and any(raised <= 2 + x and bought <= 5 + drops - x for x in range(drops + 1))
        given = [("line", f"kung-fu d{body}, brains d{mind}, cool d{nerve}, Song ♪ d{song}, Knack d{knack}")]
        try:
            game.system.new_sheet(game.table, "pc", given)
        except Refusal:
            assert not legal, given
        else:
            assert legal, given


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ([("quality", "Clown:d4")], "music or dance"),
        ([SONG, ("cool", "d12")], "takes 3 ability points"),
        ([SONG, ("quality", "Clown:d12")], "takes 6 quality points"),
        ([SONG, ("cool", "d4"), ("brains", "d4")], "Only 1"),
        ([SONG, ("cool", "d7")], "can't be “d7”"),
        ([SONG, ("quality", "Clown:big")], "can't be “big”"),
        ([SONG, ("quality", ":d4")], "needs a name"),
        ([SONG, ("quality", "singer d6")], "twice"),
        ([("cool", "d4"), ("music-quality", "Singer:d12+d4")], "one die in each"),
        ([SONG, ("col", "d8")], "Did you mean “cool”"),
    ],
)
def test_an_illegal_hero_is_refused_with_the_reason(game, given, reason):
    with pytest.raises(Refusal, match=reason):
        game.add("Ann", *given)
    assert reason in game.system.creation_status("pc", given)


def test_the_form_always_has_a_blank_quality_row_and_blank_rows_are_ignored(game):
    given = [(field.key, field.value) for field in game.system.creation_form("pc", BEAU)]
    assert given[-1] == ("quality", "")
    assert game.sheet(game.add("Twin", *given)) == game.sheet(game.beau)


def test_an_agent_in_one_line_has_no_limits(game):
    game.play("npc", answers=["Mr. Gray: Kung Fu D12 + d6; brains=d12, Disco: The Musical d10, Tall"])
    sheet = game.sheet(game.table.require("mr. gray"))
    assert sheet["hp"] == {"kung-fu": 18, "brains": 12, "cool": 6}
    assert sheet["qualities"] == {"Disco: The Musical": "d10", "Tall": "d4"}
    with pytest.raises(Refusal, match="already"):
        game.play("npc", name="beau")


def test_a_stranger_gets_dice_in_mid_action_and_a_slip_is_asked_again(game):
    play = game.start("simple", game.beau, ability="cool", quality="")
    for answer in ("Stare him down.", "Bouncer", "cool d7"):
        play.answer(answer)
    assert "can't be “d7”" in play.question.notes[0]
    for answer in ("cool d10, Huge d8", "auto", [8, 1, 1]):
        play.answer(answer)
    game.finish(play)
    assert play.scene.prose == ["Stare him down."]
    assert game.sheet(game.table.require("Bouncer"))["cool"] == "d10"


def test_editing_by_hand(game):
    unchanged = {field.key: field.value for field in game.system.edit_form(game.table, game.beau, None)}
    before = game.sheet(game.beau)
    game.adjust(game.beau, **unchanged)
    assert game.sheet(game.beau) == before
    game.adjust(game.beau, hp_cool=9, cool="d10", xp=5, quality="Cook:d8", remove_quality="rodeo clown")
    sheet = game.sheet(game.beau)
    assert (sheet["hp"]["cool"], sheet["xp"], sheet["qualities"]["Cook"]) == (9, 5, "d8")
    assert "Rodeo Clown" not in sheet["qualities"]
    with pytest.raises(Refusal, match="at most 10"):
        game.adjust(game.beau, hp_cool=11)


@pytest.mark.parametrize("edit", [{"steps": [6, 4]}, {"damage": {"margin": 0}}, {"typo": 1}])
def test_a_broken_pack_is_rejected(edit):
    with pytest.raises(msgspec.ValidationError):
        Boogie(format_1(**edit))
