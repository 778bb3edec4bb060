"""The tiny Datasworn game, grown two ways, to have every move and stock phrase that the rules know."""

import json
from unittest import mock

from tests.support import datasworn
from tests.support.datasworn import HARM, PRICE, REWARDS, holding, move, stat, table

EXPERIENCE = "troublesome=1; dangerous=2; formidable=3; extreme=4; epic=5"
STRESS = "[Endure Stress](datasworn:move:marsh/suffer/endure_stress)"


def _said(*outcomes):
    results = ("strong hit", "weak hit", "miss")
    return tuple(f"On a __{result}__, {words}" for result, words in zip(results, outcomes, strict=True))


def _rolled(path, using, *outcomes, **more):
    return move(path, _said(*outcomes), [stat(u) if isinstance(u, str) else u for u in using], **more)


def _progress(path, track, *outcomes):
    return move(path, _said(*outcomes), roll="progress_roll", tracks={"category": track})


def _special(path, tracks, *outcomes, **more):
    return move(path, _said(*outcomes), [{"using": key} for key in tracks], roll="special_track", **more)


def _list(opening, *options):
    return opening + "\n\n" + "\n".join(f"  * {option}" for option in options)


def _meter(key):
    return {"using": "condition_meter", "condition_meter": key}


def _control(key):
    return {"using": "asset_control", "control": key}


def _odds(name, most):
    return table(f"fate/{name}", (1, most, {"text": "Yes"}), (most + 1, 100, {"text": "No"}))


def _shared_moves():
    return [
        _rolled(
            "suffer/endure_stress",
            ["heart", _meter("spirit")],
            _list("choose one.", "Hum a tune: If you are not shaken, take +1 spirit.", "Take +1 momentum."),
            "you plod on.",
            "suffer -1 momentum. If your spirit is 0, mark shaken or doomed.",
            method="highest",
            text="Lose spirit. Roll if it is gone, or if you choose to.",
        ),
        _rolled(
            "recover/heal",
            ["wits", "iron"],
            "the poultice holds. If you are wounded, clear the impact. Take or give up to +2 health.",
            "suffer -1 supply or -1 momentum.",
            f"it stings. {PRICE}.",
            method="lowest",
        ),
        _rolled(
            "recover/make_camp",
            [_meter("supply")],
            _list(
                "choose two.",
                "Doze: Take +1 health for you and any companions.",
                "Sup: Suffer -1 supply and take +1 health.",
                "Mend nets: Clear a wounded debility.",
                "Plan: Add +1 on your next move.",
            ),
            _list("choose up to two.", "Take +1 spirit.", "Suffer -1 supply in exchange for +2 momentum."),
            f"{STRESS} (1 stress).",
        ),
        move("quest/forsake_your_vow", text=f"Let it go, and {STRESS} equal to the rank of the vow."),
        move(
            "fate/ask_the_oracle",
            text="Pick the odds.",
            oracles={name: _odds(name, most) for name, most in (("likely", 75), ("even", 50), ("slim", 10))},
        ),
        move("session/take_a_breather", text="When you sit a while, take +1 momentum."),
    ]


def _iron_moves():
    return [
        _rolled(
            "combat/enter_the_fray",
            ["heart", "shadow"],
            "take +2 momentum. You have initiative.",
            _list("choose one.", "Take +2 momentum.", "Take initiative."),
            "your foe has initiative.",
        ),
        _rolled(
            "combat/clash",
            ["iron", "edge"],
            _list("inflict your harm and choose one.", "Take +1 momentum.", "Inflict +1 harm."),
            "inflict your harm, but lose initiative.",
            f"{HARM} (1 harm).",
        ),
        _rolled(
            "journey/undertake_a_journey",
            ["wits"],
            _list(
                "choose one.", "Mark progress.", "Mark progress and take +1 momentum, but suffer -1 supply."
            ),
            "mark progress, but suffer -1 supply.",
            f"{PRICE}.",
        ),
        _progress(
            "journey/reach_your_destination",
            "Journey",
            _list("choose one.", "Make another move now, and add +1.", "Take +1 momentum."),
            "the ferry has gone.",
            "clear all but one filled progress, and raise the journey's rank by one.",
        ),
        _progress(
            "quest/fulfill_your_vow",
            "Vow",
            f"mark experience ({EXPERIENCE}).",
            "take 1 experience.",
            _list("choose one.", "Try anew: Clear all progress.", "Go home."),
        ),
        _rolled(
            "bond/forge_a_bond",
            ["heart"],
            "mark a tick on your bonds track.",
            "if they like the eels, mark the bond.",
            "clear the bond.",
        ),
        _special(
            "bond/write_your_epilogue", ["bonds_track"], "all is well.", "all is odd.", "clear all progress."
        ),
        _rolled(
            "suffer/companion_endure_harm",
            ["heart", _control("health")],
            "give them +1 health.",
            "if your companion's health is 0, they sulk.",
            "suffer -1 momentum.",
            method="highest",
        ),
        _rolled(
            "delve/delve_the_depths",
            [{"using": "custom", "label": "a good map", "value": 3}, "edge"],
            "mark progress.",
            "if the tide is out, take +1 momentum. Otherwise, suffer -1 supply.",
            "you are now shaken.",
        ),
        move("delve/discover_a_site", text="Name the place and rank it."),
        _progress(
            "delve/locate_your_objective", "Delve", "it is there.", "it is damp.", "clear all progress."
        ),
    ]


def _star_moves():
    legacies = ["quests_legacy", "bonds_legacy", "discoveries_legacy"]
    setback = "roll both challenge dice, take the lowest value, and clear that number of progress boxes"
    return [
        _rolled(
            "combat/enter_the_fray",
            ["heart", "edge"],
            "take +2 momentum. You are in control.",
            _list("choose one.", "Take +2 momentum.", "You are in control."),
            "the fight begins with you in a bad spot.",
        ),
        _rolled(
            "combat/react_under_fire",
            ["edge"],
            "you are in control. Take +1 momentum.",
            "make a suffer move (-1). You stay in a bad spot.",
            "lose momentum (-2) or sacrifice resources (-1).",
        ),
        move("combat/face_defeat", text=f"Give up the fight, and {PRICE}."),
        _rolled(
            "exploration/undertake_an_expedition",
            ["edge", "wits"],
            "mark progress per the rank of the expedition.",
            "mark progress, and make a suffer move (-2).",
            f"{PRICE}.",
        ),
        _progress(
            "exploration/finish_an_expedition",
            "Expedition",
            f"mark a reward on your discoveries legacy track per the expedition's rank: {REWARDS}.",
            "make the legacy reward one rank lower.",
            f"{setback}. Then, raise the expedition's rank by one.",
        ),
        _rolled(
            "connection/make_a_connection", ["heart"], "they wave.", "they want a favor.", "they row off."
        ),
        _rolled(
            "connection/develop_your_relationship",
            [{"using": "custom", "label": "old friends", "value": 2}],
            "mark 2 ticks on your bonds legacy track.",
            "take +2 momentum.",
            "nothing comes of it.",
        ),
        _progress(
            "connection/forge_a_bond",
            "Connection",
            f"you now share a bond. Mark a reward on your bonds legacy track: {REWARDS}.",
            "you now share a bond.",
            f"{setback}.",
        ),
        move("suffer/lose_momentum", text="Lose 1, 2 or 3."),
        move("suffer/sacrifice_resources", text="Lose 1, 2 or 3."),
        _rolled(
            "suffer/companion_takes_a_hit",
            [_control("health")],
            "give them +1 health.",
            "they limp.",
            "they suffer an additional -1 health.",
        ),
        _rolled(
            "suffer/withstand_damage",
            [_control("integrity")],
            "if your vehicle is not battered, take +1 integrity.",
            "set your vehicle's integrity to 2.",
            "suffer -1 integrity. If your integrity is 0, mark battered.",
        ),
        _special(
            "legacy/continue_a_legacy",
            legacies,
            "take +1 momentum.",
            "it is a start.",
            "it is gone.",
            method="all",
        ),
        _special(
            "legacy/overcome_destruction", legacies[:2], "take 2 experience.", "you float.", "you swim."
        ),
        move("scene_challenge/begin_the_scene", text="Set a track and a clock."),
        _progress("scene_challenge/finish_the_scene", "Scene Challenge", "done.", "nearly done.", "undone."),
    ]


def _punt():
    battered = {"label": "battered", "field_type": "checkbox", "is_impact": True}
    sunk = {"label": "sunk", "field_type": "card_flip", "disables_asset": True}
    meter = {"label": "integrity", "field_type": "condition_meter", "max": 4, "value": 4}
    loads = {"light": {}, "heavy": {"enhance_asset": {"count_as_impact": True}}}
    poling = {"conditions": [{"method": "player_choice", "roll_options": [_control("integrity")]}]}
    return {
        "_id": "asset:marsh/vehicle/punt",
        "name": "Punt",
        "category": "Vehicle",
        "requirement": "You need a pole.",
        "controls": {
            "integrity": meter | {"controls": {"battered": battered, "sunk": sunk}},
            "load": {"label": "load", "field_type": "select_enhancement", "value": "light", "choices": loads},
        },
        "abilities": [
            {
                "text": "It floats.",
                "enhance_moves": [{"enhances": ["move:*/travel/wade"], "trigger": poling}],
            },
            {"text": "It is tarred.", "enhance_asset": {"controls": {"integrity": {"max": 5}}}},
        ],
    }


def _grown(moves, tracks):
    data = datasworn.ruleset()
    for each in [*_shared_moves(), *moves]:
        group = data["moves"].setdefault(each["_id"].split("/")[1], holding())
        group["contents"] |= holding(each)["contents"]
    data["rules"]["special_tracks"] = {track: {"label": track.partition("_")[0]} for track in tracks}
    return data


def ironsworn_like():
    with mock.patch.object(datasworn, "ruleset", return_value=_grown(_iron_moves(), ["bonds"])):
        return json.dumps(datasworn.old_ruleset())


def starforged_like():
    data = _grown(_star_moves(), ["quests_legacy", "bonds_legacy", "discoveries_legacy"])
    data["assets"]["vehicle"] = holding(_punt())
    data["rules"]["impacts"]["vehicle"] = {"contents": {"battered": {"prevents_recovery": ["integrity"]}}}
    return json.dumps(data)
