import pytest

from journal_tui.errors import Refusal


def test_the_end_of_an_adventure_pays_every_hero_and_no_npc(game):
    ann = game.add("Ann", music_quality="Tuba")
    game.play("end-adventure", xp=2, heroes="Ann, Beau")
    game.play("end-adventure", xp=0, heroes="Ann")
    assert [game.sheet(who)["xp"] for who in (game.beau, ann, game.cop)] == [2, 2, 0]
    with pytest.raises(Refusal, match="at least 0"):
        game.play("end-adventure", xp=-1)


def test_the_published_prices(game):
    game.adjust(game.beau, xp=6, hp_cool=5)
    game.play("improve", game.beau, quality="Rodeo Clown")
    assert game.sheet(game.beau)["xp"] == 4
    game.play("improve", game.beau, ability="cool")
    sheet = game.sheet(game.beau)
    assert (sheet["xp"], sheet["cool"], sheet["hp"]["cool"], sheet["qualities"]["Rodeo Clown"]) == (
        0,
        "d10",
        7,
        "d6",
    )


def test_the_whole_ladder_from_a_new_quality(game):
    dice = "d4 d6 d8 d10 d12 d12+d4 d12+d6 d12+d8 d12+d10 d12+d12 d12+d12+d4"
    for raised, price in zip(dice.split(), (4, 2, 3, 4, 5, 8, 2, 3, 4, 5, 8), strict=True):
        game.adjust(game.beau, xp=price - 1)
        with pytest.raises(Refusal, match=f"costs {price} XP"):
            game.play("improve", game.beau, quality="Yodeler")
        game.adjust(game.beau, xp=price)
        game.play("improve", game.beau, quality="Yodeler")
        sheet = game.sheet(game.beau)
        assert (sheet["qualities"]["Yodeler"], sheet["xp"]) == (raised, 0)


def test_every_price_is_shown_and_the_only_affordable_step_is_not_bought_unasked(game):
    game.adjust(game.beau, xp=2)
    question = game.start("improve", game.beau).question
    assert [option.detail for option in question.options[:4]] == ["3 XP", "4 XP", "4 XP", "3 XP"]
    assert question.open_options == ["quality/rodeo-clown", "nothing"]


def test_a_new_quality_is_named_when_asked(game):
    game.adjust(game.beau, xp=4)
    game.play("improve", game.beau, answers=["new-music-quality", "Yodeler"])
    assert "Yodeler" in game.sheet(game.beau)["music"]
