"""The fixed mechanics of data/sworn, in a made-up game that has their moves."""

import pytest

from tests.rules.datasworn.test_datasworn_rulings import MATCH, MISS, NOTHING, STRONG, WEAK, Wren
from tests.support.datasworn import holding, move, pack, ruleset, stat, table

WADE = "[Wade](datasworn:move:marsh/travel/wade)"
GROUND = "You stay in control. Take +2 momentum and add +1 on your next move."
POINTS = "Where | Strong | Weak\n---|---|---\nIn a yard | 4 points | 2 points\nAfloat | 1 point | 0 points"


def asset(key, *abilities, **controls):
    return {
        "_id": f"asset:marsh/gear/{key}",
        "name": key.title(),
        "controls": controls,
        "abilities": abilities,
    }


def aid(text, *enhances):
    return {
        "enabled": True,
        "text": text,
        "enhance_moves": [{"roll_type": "action_roll", "enhances": enhances}],
    }


def rules():
    data, heart = ruleset(), [stat("heart")]
    box = {"field_type": "checkbox"}
    hull = {
        "field_type": "condition_meter",
        "max": 4,
        "value": 4,
        "controls": {"battered": box, "cursed": box},
    }
    data["assets"]["gear"] = holding(
        asset(
            "stilts", aid(f"When you {WADE} on these, add +1 and take +1 momentum on a hit.", "move:*/*/wade")
        ),
        asset("charm", aid("When you make a move in the fog, you may reroll any dice.")),
        asset("barge", {"enabled": True, "text": "It floats."}, integrity=hull),
        asset("pump", {"enabled": True, "text": "It pumps."}, broken=box),
    )
    data["rules"]["special_tracks"]["failure"] = {"label": "failure"}
    clock = ("Good.", "Fair.", "Fill a clock segment. On a miss with a match, fill two segments.")
    spoils = "Take both, or choose one twice.\n\n* Take +1 momentum\n* Suffer -1 supply"
    depths = table("delve/depths", (1, 50, {"text": "Mark progress twice."}), (51, 100, {"text": "Nothing."}))
    danger = table("delve/danger", (1, 30, {"text": "Check the theme card."}), (31, 100, {"text": "A pit."}))
    integrity = [{"using": "asset_control", "control": "integrity"}]
    data["moves"] |= {
        "suffer": holding(move("suffer/withstand_damage", NOTHING, integrity), move("suffer/lose_momentum")),
        "combat": holding(move("combat/gain_ground", (GROUND, GROUND, "Bad."), heart)),
        "scenes": holding(
            move("scenes/begin_the_scene"),
            move("scenes/hurry", clock, heart),
            move(
                "scenes/finish_the_scene",
                NOTHING,
                roll="progress_roll",
                tracks={"category": "Scene Challenge"},
            ),
        ),
        "friends": holding(
            move("friends/make_a_connection", NOTHING, heart),
            move(
                "friends/test_your_relationship",
                ("", "", "Choose one.\n\n* Lose the connection: Sigh.\n* Beg."),
                heart,
            ),
            move("friends/forge_a_bond", NOTHING, roll="progress_roll", tracks={"category": "Connection"}),
        ),
        "delve": holding(
            move("delve/discover_a_site"),
            move("delve/delve_the_depths", NOTHING, heart, oracles={"depths": depths}),
            move("delve/reveal_a_danger", oracles={"danger": danger}),
        ),
        "more": holding(
            move("more/repair", NOTHING, heart, text=POINTS),
            move("more/mark_your_failure", text="When you miss, mark a tick on your failure track."),
            move("more/aid_your_ally"),
            move("more/wield_a_rarity"),
            move("more/loot", (spoils, "Fair.", "Bad."), heart),
            move("more/dare", text="You may leap. When you do, add +1 and take +1 momentum on a hit."),
        ),
    }

    def card(name, feature, danger):
        rows = {
            part: [{"roll": {"min": low, "max": high}, "text": f"{name} {part}"}]
            for part, (low, high) in (("features", feature), ("dangers", danger))
        }
        return {name.lower(): {"_id": f"site:marsh/{name.lower()}", "name": name, **rows}}

    data |= {"site_themes": card("Damp", (1, 20), (1, 30)), "site_domains": card("Cave", (21, 100), (31, 45))}
    return pack(data)


RULES = rules()


def test_an_ability_is_a_tick_box_that_adds_and_pays_only_on_a_hit():
    wren = Wren(RULES, asset="Stilts")
    rows = {row.key: row.label for row in wren.asked("wade", stat="iron").extras if row.kind == "flag"}
    assert rows == {"stilts-1": "Stilts: +1 and +1 momentum on a hit"}
    assert not [row for row in wren.asked("rest").extras if row.kind == "flag"]
    assert wren.play("wade", STRONG, stat="iron", stilts_1=True).roll.modifier == 1 + 1
    assert wren["momentum"] == 2 + 1 + 1
    wren.play("wade", MISS, stat="iron", stilts_1=True)
    assert wren["momentum"] == 4
    assert wren.play("wade", STRONG, stat="iron").roll.modifier == 1


def test_an_abilitys_reroll_changes_the_result():
    wren = Wren(RULES, asset="Charm")
    assert wren.asked("loot", MISS) is None
    card = wren.play("loot", [1, 2, 10], "reroll-challenge", "10", [1], "1", "1", charm_1=True)
    assert (card.roll.dice, card.roll.result) == ([1, 2, 1], "strong")


def test_marking_a_failure_is_the_highlighted_answer():
    assert Wren(RULES).asked("mark-your-failure").default == "apply-1"


def test_an_ordinary_move_in_a_scene_says_that_it_fills_no_clock():
    data = ruleset()
    data["moves"]["more"] = holding(move("more/face_danger", NOTHING, [stat("heart")]))
    wren = Wren(pack(data))
    assert not any("clock" in note for note in wren.asked("face-danger").notes)
    wren.play("start-progress", name="Chase", rank="epic", kind="scene challenge")
    assert any("neither track nor clock" in note for note in wren.asked("face-danger").notes)


def test_a_connection_has_a_role_joins_the_cast_and_aids_a_roll():
    wren = Wren(RULES)
    wren.play("make-a-connection", STRONG, "Sedge", "dangerous", "ferryman")
    state = wren.game.table
    [tie] = wren.game.system.ties(state, wren.id)
    assert (state.name(tie.other), tie.text) == ("Sedge", "connection (ferryman)")
    assert wren.play("wade", STRONG, stat="iron", helper="Sedge").roll.modifier == 1 + 1
    assert wren["momentum"] == 2 + 1 + 1
    wren.play("test-your-relationship", MISS, "1", wren.asked("test-your-relationship", MISS, "1").default)
    assert (wren.tracks(), wren.game.system.ties(state, wren.id)) == ([], [])


def test_a_scenes_clock_fills_and_then_leads_to_its_end():
    wren = Wren(RULES)
    wren.play("begin-the-scene", "Chase", "dangerous")
    for dice, filled in ((MISS, 1), ([1, 9, 9], 3), (MISS, 4)):
        assert wren["may"] == []
        wren.play("hurry", dice)
        assert wren["progress"][0]["clock"] == filled
    assert wren["may"] == ["finish-the-scene"]


def test_repair_points_are_spent_until_they_run_out():
    wren = Wren(RULES, asset="Barge, Pump")
    wren.game.adjust(wren.id, **{"barge.integrity": 1, "barge.battered": True, "pump.broken": True})
    assert "patch" not in wren.asked("repair", STRONG, "in-a-yard").open_options  # while it is battered
    assert wren.asked("repair", WEAK, "afloat").open_options == ["buy-point"]
    wren.play("repair", STRONG, "in-a-yard", "unbatter", "patch", "buy-point", "fix-module")
    barge, pump = wren["assets"].values()
    assert (barge["integrity"], barge["battered"], pump["broken"], wren["supply"]) == (2, False, False, 4)


def test_a_vehicle_with_no_integrity_pays_with_a_module():
    wren = Wren(RULES, asset="Barge, Pump")
    assert wren.asked("withstand-damage", MISS, amount=1) is None
    wren.play("withstand-damage", MISS, "break-module", amount=4)
    assert wren["assets"]["pump"]["broken"]


def test_the_failure_track_is_marked_unasked_once_it_is_taken_up():
    wren = Wren(RULES)
    wren.play("loot", MISS)
    wren.play("mark-your-failure", "apply-1", "on-every-miss")
    wren.play("loot", MISS)
    wren.play("loot", WEAK)
    wren.play("progress-roll", [9, 10], progress=2)
    assert wren["failure"] == 1 + 1 + 2


def test_a_site_has_its_themes_dangers_and_its_domains_features():
    wren = Wren(RULES)
    wren.play("discover-a-site", "The Hollow", "formidable", "damp", "cave")
    assert wren.game.text(wren.play("reveal-a-danger", "roll", [12]))[-1].endswith("Damp dangers")
    assert wren.game.text(wren.play("site-feature", [21]))[-1].endswith("Cave features")
    assert wren.asked("delve-the-depths", WEAK).default == "roll-its-table"
    wren.play("delve-the-depths", WEAK, "roll-its-table", [7])
    assert wren.tracks() == [("The Hollow", "delve", 8)]


def test_one_choice_can_be_taken_twice():
    wren = Wren(RULES)
    wren.play("loot", MATCH, "1", "1")
    assert wren["momentum"] == 4


def test_momentum_that_hangs_on_the_next_roll_is_paid_once():
    wren = Wren(RULES)
    wren.play("dare", "apply-1")
    assert [wren.play("loot", WEAK).roll.modifier for _ in "12"] == [3, 2]
    assert wren["momentum"] == 3


def test_an_ally_may_share_a_reward():
    wren = Wren(RULES)
    ally = wren.game.add("Sedge")
    wren.play("start-progress", name="Fen", rank="formidable", kind="vow")
    wren.game.adjust(wren.id, **{"ticks.fen": 40})
    wren.play("fulfill-your-vow", [1, 2], "share-reward")
    assert [wren.game.json(ally)["sheet"][key] for key in ("quests-legacy", "xp")] == [4, 2]


@pytest.mark.parametrize(("dice", "position"), [(STRONG, "in control"), (WEAK, "in a bad spot")])
def test_an_ally_who_is_aided_takes_the_benefits(dice, position):
    wren = Wren(RULES)
    ally = wren.game.add("Sedge")
    wren.play("gain-ground", dice, aiding="Sedge")
    keys = ("momentum", "forward", "position")
    assert [wren.game.json(ally)["sheet"][key] for key in keys] == [4, 1, "in control"]
    assert [wren[key] for key in keys] == [2, 0, position]


@pytest.mark.parametrize(
    ("dice", "result", "gain"),
    [([6, 10, 10], "strong", 1), ([5, 1, 10], "weak", 1), ([5, 9, 10], "miss", 0), ([4, 1, 2], "strong", 0)],
)
def test_a_raritys_die(dice, result, gain):
    wren = Wren(RULES)
    wren.play("wield-a-rarity", "take-up-rarity")
    assert wren.play("action-roll", dice, stat="iron", rarity=True).roll.result == result
    assert wren["momentum"] == 2 + gain


def test_momentum_that_cannot_be_lost_may_cost_progress():
    wren = Wren(RULES, momentum=-5)
    wren.play("start-progress", name="Fen", rank="dangerous", kind="vow")
    wren.play("mark-progress", times=2)
    assert wren.asked("lose-momentum", amount=1) is None
    wren.play("lose-momentum", "lose-a-mark", amount=2)
    assert (wren["momentum"], wren.tracks()) == (-6, [("Fen", "vow", 8)])
