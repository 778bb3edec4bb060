from fractions import Fraction

import pytest

from journal_tui.errors import Refusal
from journal_tui.rules.interface.play import Play
from tests.support.datasworn import pack
from tests.support.games import Game

STRONG, WEAK, MISS = [6, 1, 2], [6, 1, 10], [1, 9, 10]


@pytest.fixture
def game():
    return Game(pack())


@pytest.fixture
def wren(game):
    return game.add("Wren", edge=3, heart=2, iron=1)


def sheet(game, who, *keys):
    return [game.json(who)["sheet"][key] for key in keys]


def offers(game, who):
    return game.system.offers(game.table, who, None)


def test_missing_stats_take_what_is_left_of_the_standard_array(game, wren):
    assert sheet(game, wren, "shadow", "wits", "health", "momentum") == [2, 1, 5, 2]
    assert game.system.sheet(game.table, game.add("Eel", kind="npc")) == []
    assert game.system.sheet(game.table, wren)[-1].value == "CC BY 4.0"


@pytest.mark.parametrize("settings", [{"egde": 3}, {"edge": "x"}, {"health": 6}, {"asset": "Otter"}])
def test_an_illegal_character_is_refused(game, settings):
    with pytest.raises(Refusal):
        game.add("Wren", **settings)


@pytest.mark.parametrize(
    ("dice", "bonus", "total", "result"),
    [
        ([4, 3, 5], 0, 7, "strong"),
        ([2, 4, 5], 0, 5, "weak"),
        ([1, 5, 9], 1, 5, "miss"),
        ([6, 10, 10], 4, 10, "miss"),
    ],
)
def test_the_score_must_beat_each_die_and_stops_at_ten(game, wren, dice, bonus, total, result):
    roll = game.play("action-roll", wren, answers=[dice], stat="edge", adds=bonus).roll
    assert (roll.dice, roll.modifier, roll.total, roll.result) == (dice, 3 + bonus, total, result)


def test_a_plain_outcome_is_applied_and_a_match_is_named(game, wren):
    record = game.play("wade", wren, answers=["edge", [4, 2, 2]])
    assert game.text(record)[:2] == ["Wren · Wade · strong hit with a match", "[4] +3 edge = 7 vs [2][2]"]
    assert sheet(game, wren, "momentum") == [3]


def test_negative_momentum_cancels_the_die(game, wren):
    game.adjust(wren, momentum=-4)
    assert game.play("action-roll", wren, answers=[[4, 3, 5]], stat="edge").roll.total == 3
    assert game.play("action-roll", wren, answers=[[5, 3, 5]], stat="edge").roll.total == 8


def test_burning_is_offered_only_when_it_helps(game, wren):
    game.adjust(wren, momentum=7, shaken=True)
    useless = game.start("action-roll", wren, stat="edge")
    useless.answer([1, 7, 8])
    assert useless.question is None
    assert game.play("action-roll", wren, answers=[[1, 5, 6]], stat="edge").roll.result == "miss"
    assert game.play("wade", wren, answers=[[1, 5, 6], "burn"], stat="edge").roll.result == "strong"
    assert sheet(game, wren, "momentum") == [2]  # reset to 1, then the strong hit's +1


def test_impacts_lower_momentum_and_block_recovery(game, wren):
    game.adjust(wren, momentum=10, health=2, doomed=True, shaken=True)
    game.play("rest", wren, answers=[[1, 10, 10]])
    assert sheet(game, wren, "wounded", "momentum", "momentum-max", "momentum-reset") == [True, 7, 7, 0]
    game.play("rest", wren, answers=[STRONG])
    assert sheet(game, wren, "health") == [2]


def test_an_advantage_is_used_by_the_next_action_roll(game, wren):
    game.play("rest", wren, answers=[STRONG])
    assert [game.play("action-roll", wren, answers=[STRONG], stat="iron").roll.modifier for _ in "12"] == [
        2,
        1,
    ]


def test_a_choice_is_asked_and_supply_is_shared(game, wren):
    ally = game.add("Sedge")
    play = game.start("wade", wren, stat="edge")
    play.answer(WEAK)
    assert not play.question.optional
    resumed = Play(game.system, game.table, play.request, play.snapshot())
    resumed.answer("3")
    game.finish(resumed)
    assert sheet(game, wren, "supply") == sheet(game, ally, "supply") == [4]


def test_what_is_uncertain_is_left_to_the_writer(game, wren):
    game.adjust(wren, spirit=2)
    game.play("rest", wren, answers=[WEAK])
    assert sheet(game, wren, "spirit") == [2]
    game.play("rest", wren, answers=[WEAK, "apply-1"])
    assert sheet(game, wren, "spirit") == [3]


def test_links_become_offers_until_the_next_move(game, wren):
    game.play("wade", wren, answers=[MISS], stat="edge")
    assert [offer.action for offer in offers(game, wren) if offer.standing == "may"] == [
        "pay-the-price",
        "table",
    ]
    record = game.play("pay-the-price", wren, answers=["roll", [51]])
    assert game.text(record)[0] == "Wren · Pay The Price · Night falls"
    assert not [offer for offer in offers(game, wren) if offer.standing == "may"]


def test_harm_is_carried_over_and_spills_into_momentum(game, wren):
    game.adjust(wren, health=1)
    game.play("wade", wren, answers=[WEAK, "2"], stat="edge")
    roll = game.play("endure-harm", wren, answers=[None, STRONG]).roll
    assert sheet(game, wren, "health", "momentum") == [0, 1]
    assert roll.modifier == 1  # iron, which is now the higher


@pytest.mark.parametrize(
    ("rank", "ticks", "reward", "xp"),
    [
        ("troublesome", 24, 1, 0),
        ("dangerous", 16, 2, 0),
        ("formidable", 8, 4, 2),
        ("extreme", 4, 8, 4),
        ("epic", 2, 12, 6),
    ],
)
def test_a_vow_from_oath_to_reward(game, wren, rank, ticks, reward, xp):
    game.play("swear-an-iron-vow", wren, answers=["Drain the fen", rank, STRONG])
    for _ in range(2):
        game.play("reach-a-milestone", wren)
    assert sheet(game, wren, "progress")[0][0]["ticks"] == ticks
    game.adjust(wren, **{"ticks.drain-the-fen": 27, "momentum": 10})
    [offer] = [offer for offer in offers(game, wren) if offer.action == "fulfill-your-vow"]
    assert offer.chance == Fraction(3, 4)
    assert game.play("fulfill-your-vow", wren, answers=[[5, 1]]).roll.total == 6
    assert sheet(game, wren, "progress", "quests-legacy", "xp") == [[], reward, xp]


def test_a_missed_vow_goes_on_at_a_higher_rank_and_momentum_cannot_help(game, wren):
    game.play("swear-an-iron-vow", wren, answers=[STRONG], name="Drain the fen", rank="troublesome")
    game.play("reach-a-milestone", wren)
    game.adjust(wren, momentum=10)
    game.play("fulfill-your-vow", wren, answers=[[3, 4]])
    [[vow]] = sheet(game, wren, "progress")
    assert (vow["rank"], vow["ticks"]) == ("dangerous", 4)
    assert [end.text for end in game.system.loose_ends(game.table)] == ["Drain the fen (dangerous, 1/10)"]


def test_a_cleared_legacy_track_earns_half_as_much(game, wren):
    game.adjust(wren, quests_legacy=36)
    game.play("start-progress", wren, name="Fen", rank="epic", kind="vow")
    game.adjust(wren, **{"ticks.fen": 40})
    game.play("fulfill-your-vow", wren, answers=[[1, 2]])
    assert sheet(game, wren, "xp") == [2 + 1 + 1]


def test_a_track_is_drawn_in_boxes(game, wren):
    game.play("start-progress", wren, name="Fen", rank="epic", kind="vow")
    game.adjust(wren, **{"ticks.fen": 9})
    rows = [(row.label, row.value, row.meter) for row in game.system.sheet(game.table, wren)]
    assert rows[-4:-2] == [("Fen", "vow", None), (" epic", "2¼/10", (2, 10))]


def test_a_fight(game, wren):
    game.play("strike", wren, answers=[[6, 2, 2], "Pike", "formidable"])
    game.play("strike", wren, answers=[WEAK, "2"])
    game.play("strike", wren, answers=[MISS])
    assert sheet(game, wren, "position") == ["in a bad spot"]
    roll = game.play("take-decisive-action", wren, answers=[[1, 2]]).roll
    assert (roll.total, roll.result) == (4, "weak")
    assert sheet(game, wren, "progress", "position") == [[], ""]


def test_assets_cost_experience_and_bring_moves_and_meters(game, wren):
    with pytest.raises(Refusal, match="experience"):
        game.play("advance", wren, asset="Heron")
    game.adjust(wren, xp=5)
    game.play("advance", wren, answers=["Stilts"], asset="Heron")
    assert "Stilts: It finds fords." in game.start("wade", wren, stat="edge").question.notes
    with pytest.raises(Refusal, match="ability 2"):
        game.start("fish", wren)
    game.play("advance", wren)
    assert game.play("fish", wren, answers=[MISS]).roll.modifier == 3
    game.adjust(wren, **{"heron.lame": True})
    heron = {"abilities": [1, 2], "name": "Stilts", "health": 2, "lame": True}
    assert sheet(game, wren, "xp", "assets", "momentum-max") == [0, {"heron": heron}, 9]
    game.adjust(wren, discard="heron")
    assert sheet(game, wren, "assets", "momentum-max") == [{}, 10]


def test_an_unchanged_edit_form_changes_nothing(game):
    who = game.add("Wren", asset="heron")
    form = game.system.edit_form(game.table, who, None)
    before = game.json(who)
    game.adjust(who, **{field.key: field.value for field in form})
    assert game.json(who) == before


def test_a_roll_relies_on_its_stat(game, wren):
    record = game.play("wade", wren, answers=[STRONG], stat="edge")
    game.adjust(wren, edge=1)
    assert "Wren had +3 edge" in [game.table.fill(reliance.why) for reliance in game.world.broken(record)]
