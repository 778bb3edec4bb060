"""Moves that need more than their outcomes' stock phrases, in a made-up game that has their shape."""

import pytest

from journal_tui.formats.datasworn.expansions import with_expansions
from journal_tui.formats.datasworn.reader import read_datasworn
from journal_tui.rules.plugins.datasworn.book import source_of
from tests.rules.datasworn.test_datasworn_mechanics import RULES as WITH_SITES
from tests.rules.datasworn.test_datasworn_mechanics import asset
from tests.rules.datasworn.test_datasworn_rulings import MISS, NOTHING, STRONG, WEAK, Wren
from tests.support.datasworn import holding, move, pack, ruleset, stat

COMFORTS = (
    "\n\n* Bandages: Clear wounded and take +1 health.\n* Song\n* Boots\n* Sleep: Take +2 health."
    "\n* Talk: Take +2 spirit.\n* Bread: Take +2 supply.\n* Maps: Take +2 momentum."
)
LESSER = "\n* Their vow\n* Their old friend\n* Their haunt"
HEART = [stat("heart")]


def rules():
    data, box = ruleset(), {"field_type": "checkbox"}
    meter = {"field_type": "condition_meter", "max": 6, "value": 0}
    data["rules"]["special_tracks"] |= {key: {"label": key} for key in ("bonds", "bonds_legacy")}
    data["assets"]["gear"] = holding(
        asset("barge", {"text": "It floats."}, integrity=meter | {"controls": {"cursed": box}}),
        asset("pump", {"text": "It pumps."}, broken=box),
        asset("hulk", {"text": "It holds."}, supply=meter | {"value": 3}, integrity=meter),
        asset("lamp", {"text": "It glows."}, essence=meter),
    )
    stay = (f"You may choose two.{COMFORTS}", f"You may choose one.{COMFORTS}", "Bad.")
    heirs = (f"Choose one.\n\n* An asset\n* A friend\n* A boat{LESSER}", f"Choose one.\n{LESSER}", "Bad.")
    bond = "If you do, you now share a bond. Choose one.\n\n* Bolster their influence\n* Widen it"
    shop = "Choose one.\n\n* Take +2 supply.\n* If you are in need of a pole, it is here. Take +1 momentum."
    data["moves"]["more"] = holding(
        move("more/sojourn", stay, HEART, text="If you share a bond, add +1. You may focus on one."),
        move("more/continue_a_legacy", heirs, [{"using": "quests_legacy"}], "all", "special_track"),
        move("more/forge_a_bond", ("", bond, ""), roll="progress_roll", tracks={"category": "Connection"}),
        move("more/invoke", NOTHING, HEART, text="Add the value of your action die to your essence."),
        move("more/draw_blood_rune", NOTHING, HEART, text="It counts as a debility."),
        move("more/loop_back", NOTHING, HEART, text="You may not burn momentum."),
        move("more/shelter", NOTHING, HEART, text="Then any companions in your company take +1 health."),
        move("more/sacrifice_resources"),
        move("more/repair", NOTHING, HEART, text="Use supply (hold).\n\nAfloat | 1 point | 0 points"),
        move("more/shop", (shop, "", ""), HEART),
    )
    return pack(data)


RULES = rules()


@pytest.mark.parametrize(
    ("focus", "spirit"),
    [(["consort", STRONG], 4), (["consort", WEAK], 3), (["consort", MISS], 0), ([None], 2)],
)
def test_a_sojourns_focus_raises_or_forfeits_that_recovery_alone(focus, spirit):
    wren = Wren(RULES, spirit=0)
    wren.play("sojourn", STRONG, "5", "7", *focus)
    assert (wren["spirit"], wren["momentum"]) == (spirit, 2 + 2)


def test_a_bond_adds_to_both_rolls_of_a_sojourn_and_gives_another_pick():
    wren = Wren(RULES, health=0, bonds=1, wounded=True)
    card = wren.play("sojourn", WEAK, "4", "1", "recuperate", [1, 3, 10], shares_bond=True)
    assert (card.roll.modifier, wren["wounded"], wren["health"]) == (2 + 1, False, 1 + 2 + 1)


@pytest.fixture
def heir():
    """With Wren, whose quests make [1, 2] a strong hit and [1, 10] a weak one."""
    wren = Wren(RULES, asset="Heron, Barge, Pump", **{"heron.2": True, "quests-legacy": 20})
    for name, kind in (("Fen", "vow"), ("Sedge", "connection")):
        wren.play("start-progress", name=name, rank="formidable", kind=kind)
    wren.game.adjust(wren.id, **{"ticks.fen": 15, "ticks.sedge": 9, "role.sedge": "ferryman"})
    pip = wren.game.add("Pip")

    def inherit(*answers):
        wren.game.play("continue-a-legacy", pip, answers=[wren.id, *answers])
        return wren.game.json(pip)["sheet"]

    return inherit


def test_an_heir_takes_assets_with_their_abilities(heir):
    assert heir([1, 2], "1")["assets"]["heron"]["abilities"] == [1, 2]
    assert list(heir([1, 2], "3")["assets"]) == ["heron", "barge", "pump"]


@pytest.mark.parametrize(
    ("answers", "track", "momentum", "bonds"),
    [
        (([1, 2], "2"), ("Sedge", 9, "ferryman"), 2, 0),
        (([1, 2], "4"), ("Fen", 7, None), 4, 0),
        (([1, 10], "1"), ("Fen", 7, None), 4, 0),
        (([1, 10], "2"), ("Sedge", 0, "ferryman"), 2, 2),
    ],
)
def test_an_heir_takes_over_a_track(heir, answers, track, momentum, bonds):
    sheet = heir(*answers)
    assert [(each["name"], each["ticks"], each.get("role")) for each in sheet["progress"]] == [track]
    assert (sheet["momentum"], sheet["bonds-legacy"]) == (momentum, bonds)


def test_a_bond_on_a_weak_hit_comes_with_its_reward():
    wren = Wren(RULES)
    wren.play("start-progress", name="Sedge", rank="formidable", kind="connection")
    wren.game.adjust(wren.id, **{"ticks.sedge": 20})
    wren.play("forge-a-bond", [1, 10], "1", "earn-the-bond")
    assert (wren["progress"][0]["bonded"], wren["bonds-legacy"]) == (True, 4)


def test_assets_own_moves():
    wren = Wren(RULES, asset="Lamp, Heron", health=1, **{"heron.health": 1})
    wren.play("invoke", [4, 1, 2])
    wren.play("shelter", STRONG)
    assert (wren["assets"]["lamp"]["essence"], wren["assets"]["heron"]["health"]) == (4, 2)
    wren.play("loop-back", [1, 1, 1], 4, 3)
    assert (wren["health"], wren["supply"]) == (4, 3)
    wren.game.adjust(wren.id, momentum=9)
    assert wren.asked("loop-back", [1, 5, 5]).id != "burning"


def test_a_thirsting_rune_is_an_impact_until_it_drinks():
    wren = Wren(RULES)
    wren.play("draw-blood-rune", WEAK)
    assert wren["momentum-max"] == 9
    wren.play("start-progress", name="Pike", rank="formidable", kind="combat")
    wren.play("strike", WEAK, None, "1", quench=True)
    assert (wren["momentum-max"], wren.tracks()) == (10, [("Pike", "combat", 4 * (1 + 2))])


def test_a_ships_hold_has_its_own_supply():
    wren = Wren(RULES, asset="Hulk", supply=1)
    wren.play("shop", STRONG, "1", "hold")
    wren.play("sacrifice-resources", "hold", 1)
    assert wren.asked("repair", STRONG, "afloat").default == "patch"
    wren.play("repair", STRONG, "afloat", "buy-point", None)
    assert (wren["supply"], wren["assets"]["hulk"]["supply"]) == (1, 3 + 2 - 1 - 1)
    wren.play("shop", STRONG, "1", "equipped")
    assert wren["supply"] == 1 + 2


def test_picking_a_choice_settles_its_own_if():
    wren = Wren(RULES)
    wren.play("shop", STRONG, "2")
    assert wren["momentum"] == 3


def test_a_further_expansion_leaves_the_games_themes_and_domains():
    reeds = {"_id": "reeds", "type": "expansion", "ruleset": "marsh", "datasworn_version": "0.1.0"}
    more = source_of(read_datasworn(reeds, {"marsh": RULES}.get))
    combined, _ = with_expansions(WITH_SITES, [more])
    assert list(combined["lists"]["themes"]) == ["damp"]
