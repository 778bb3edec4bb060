"""Outcomes that are easy to get wrong, in a made-up game that words them as the real ones do."""

import pytest

from journal_tui.errors import Refusal
from journal_tui.formats.datasworn.reader import read_datasworn
from journal_tui.journal.finding.finding_moves import interpret
from journal_tui.journal.refereeing.referee import Referee
from tests.support.datasworn import holding, move, pack, ruleset, stat, table
from tests.support.games import Game

STRONG, MATCH, WEAK, MISS = [6, 1, 2], [6, 2, 2], [6, 1, 10], [1, 9, 10]
NOTHING = ("Good.", "Fair.", "Bad.")
WOUNDS = "move.oracle_rollable:marsh/suffer/endure_harm.wounds"


def rules(upper_hand="You are in control"):
    data, heart = ruleset(), [stat("heart")]
    fray = (f"{upper_hand}.", f"Choose one.\n\n* Take +2 momentum\n* {upper_hand}", "It starts badly.")
    find = "[Find a Wonder](datasworn:move:marsh/roam/find_a_wonder)"
    look = f"Choose one. On a strong hit with a match, you may instead {find}.\n\n* Take +2 momentum\n* Rest"
    hurt = (
        "Suffer an additional -1 health or suffer -2 momentum. If your health is 0, you must also mark"
        f" wounded or doomed, or roll on the table below.\n\n{{{{table>{WOUNDS}}}}}"
    )
    wounds = table("suffer/wounds", (1, 100, {"text": "A limp"}), _id=WOUNDS)
    care = (
        "If you are wounded, clear the impact and take or give +2 health. Otherwise, take or give +3 health."
    )
    moves = data["moves"]
    moves["combat"]["contents"] |= holding(move("combat/enter_the_fray", fray, heart))["contents"]
    moves["suffer"] = holding(
        move("suffer/endure_harm", ("Good.", "Fair.", hurt), [stat("iron")], oracles={"wounds": wounds})
    )
    moves["roam"] = holding(
        move("roam/undertake_an_expedition", ("Mark progress.", "Fair.", "Bad."), heart),
        move("roam/finish_an_expedition", NOTHING, roll="progress_roll", tracks={"category": "Expedition"}),
        move("roam/look_around", (look, "Fair.", "Bad."), heart),
        move("roam/find_a_wonder"),
        move("roam/heal", (care, "Fair.", "Bad."), heart),
    )
    moves["friends"] = holding(
        move("friends/make_a_connection", NOTHING, heart),
        move("friends/forge_a_bond", NOTHING, roll="progress_roll", tracks={"category": "Connection"}),
    )
    return pack(data)


class Wren:
    def __init__(self, rules, **sheet):
        self.game = Game(rules)
        self.id = self.game.add("Wren", edge=3, heart=2, iron=1, **sheet)

    def play(self, action, *answers, **settings):
        return self.game.play(action, self.id, answers=answers, **settings)

    def asked(self, action, *answers, other=None, **settings):
        play = self.game.start(action, self.id, other, **settings)
        for answer in answers:
            play.answer(answer)
        return play.question

    def __getitem__(self, key):
        found = self.game.json(self.id)
        return found["may"] if key == "may" else found["sheet"][key]

    def tracks(self):
        return [(track["name"], track["kind"], track["ticks"]) for track in self["progress"]]


def typed(wren, line):
    referee, state = Referee(wren.game.system.pack), wren.game.table
    meaning = interpret(referee, state, wren.id, referee.offers(state, wren.id), line)
    return meaning.offers[0], meaning.stranger


def test_in_a_fight_any_roll_takes_or_loses_the_initiative():
    wren = Wren(rules("Take initiative"))
    wren.play("wade", MISS, stat="edge")
    assert wren["position"] == ""
    wren.play("enter-the-fray", WEAK, "2", name="Pike", rank="epic")
    assert wren["position"] == "has initiative"  # the move says otherwise
    for dice, position in ((MISS, "no initiative"), (STRONG, "has initiative"), (WEAK, "no initiative")):
        wren.play("look-around", dice, *(["2"] if dice == STRONG else []))
        assert wren["position"] == position
    wren.play("take-decisive-action", [9, 10])
    wren.play("wade", STRONG, stat="edge")
    assert wren["position"] == ""


def test_a_fight_with_no_track_ends_with_its_progress_roll():
    wren = Wren(rules("Take initiative"), position="has initiative")
    wren.play("take-decisive-action", [1, 2], progress=8)
    assert wren["position"] == ""


def test_control_is_not_lost_by_a_move_that_says_nothing_of_it():
    wren = Wren(rules(), position="in control")
    wren.play("wade", MISS, stat="edge")
    assert wren["position"] == "in control"


@pytest.mark.parametrize(
    ("choice", "position", "result"), [("1", "in a bad spot", "weak"), ("2", "in control", "strong")]
)
def test_not_in_control_is_a_bad_spot(choice, position, result):
    wren = Wren(rules())
    wren.play("enter-the-fray", WEAK, choice, name="Pike", rank="troublesome")
    assert wren["position"] == position
    wren.play("mark-progress")
    assert wren.play("take-decisive-action", [1, 2]).roll.result == result


def test_an_objective_with_no_position_is_seized_from_a_bad_spot():
    wren = Wren(rules())
    wren.play("start-progress", name="Pike", rank="troublesome", kind="combat")
    wren.play("mark-progress")
    assert wren.play("take-decisive-action", [1, 2]).roll.result == "weak"


def test_a_second_expedition_is_started_by_name_or_from_the_list():
    wren = Wren(rules())
    wren.play("undertake-an-expedition", "The Fen", "formidable", STRONG)
    offer, leftover = typed(wren, "undertake Ruins of Kell")
    assert not leftover
    wren.play(offer.action, "epic", STRONG, **offer.settings)
    wren.play("undertake-an-expedition", "start-another", "The Sea", "extreme", STRONG)
    assert [(name, ticks) for name, _, ticks in wren.tracks()] == [
        ("The Fen", 4),
        ("Ruins of Kell", 1),
        ("The Sea", 2),
    ]


def test_the_command_line_still_takes_the_only_expedition():
    wren = Wren(rules())
    wren.play("undertake-an-expedition", "The Fen", "formidable", STRONG)
    question = wren.asked("undertake-an-expedition")
    assert (question.default, question.assume) == ("the-fen", True)


def test_a_typed_name_is_the_connections_and_a_sentence_is_not():
    wren = Wren(rules())
    offer, _ = typed(wren, "make a connection Fletcher")
    wren.play(offer.action, STRONG, "dangerous", **offer.settings)
    assert wren.tracks() == [("Fletcher", "connection", 0)]
    assert typed(wren, "make a connection with whoever is still at the inn")[1].startswith("with whoever")
    sedge = wren.game.add("Sedge", kind="npc")
    assert typed(wren, "make a connection Sedge")[0].other == sedge


def test_a_new_track_is_asked_its_kind():
    wren = Wren(rules())
    wren.play("swear-an-iron-vow", "Drain the fen", "epic", STRONG)
    wren.play("start-progress", "Find home", "epic", "vow")
    assert wren.asked("reach-a-milestone").open_options == ["drain-the-fen", "find-home"]
    wren.play("start-progress", "Dig", "epic")
    assert wren.tracks()[-1] == ("Dig", "track", 0)


def test_what_may_be_done_instead_takes_the_rewards_place():
    wren = Wren(rules())
    assert wren.asked("look-around", STRONG).open_options == ["1", "2"]
    wren.play("look-around", MATCH, "1")
    assert (wren["momentum"], wren["may"]) == (4, [])
    wren.play("look-around", MATCH, "3")
    assert (wren["momentum"], wren["may"]) == (4, ["find-a-wonder"])


def test_a_miss_at_no_health_always_costs():
    wren = Wren(rules(), health=0, wounded=True, momentum=1)
    question = wren.asked("endure-harm", MISS, amount=0)
    assert (question.optional, question.open_options) == (False, ["apply-2", "roll"])
    with pytest.raises(Refusal, match="none is left"):
        wren.asked("endure-harm", MISS, amount=0, cost=1)
    wren.play("endure-harm", MISS, "apply-2", amount=0)
    assert (wren["momentum"], wren["doomed"]) == (-1, True)
    card = wren.play("endure-harm", MISS, [50], amount=0)
    assert (card.roll.result, wren["may"]) == ("miss", [])
    assert any(line.endswith("A limp") for line in wren.game.text(card))


def test_healing_is_the_default_unless_the_patient_has_no_sheet():
    wren = Wren(rules(), health=1, wounded=True)
    wren.play("heal", STRONG, wren.asked("heal", STRONG).default)
    assert (wren["health"], wren["wounded"]) == (3, False)
    assert wren.asked("heal", STRONG, "apply-1").default is None
    assert wren.asked("heal", STRONG, other=wren.game.add("Sedge", kind="npc")).default is None


def test_a_replaced_move_takes_its_tables_with_it():
    own = WOUNDS.replace("marsh", "ice")
    frost = table("suffer/wounds", (1, 100, {"text": "Frostbite"}), _id=own)
    harm = move("suffer/endure_harm", NOTHING, [stat("iron")], oracles={"wounds": frost})
    harm |= {"_id": "move:ice/suffer/endure_harm", "replaces": [harm["_id"]]}
    expansion = {"_id": "ice", "datasworn_version": "0.1.0", "type": "expansion", "ruleset": "marsh"}
    tables = read_datasworn(expansion | {"moves": {"suffer": holding(harm)}}, {"marsh": rules()}.get)[
        "tables"
    ]
    assert (own in tables, WOUNDS in tables) == (True, False)
