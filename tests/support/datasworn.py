"""A tiny game in Datasworn's format, in both of its versions."""

import json
import re

from journal_tui.formats.datasworn.reader import read_datasworn

PRICE = "[Pay the Price](datasworn:move:marsh/fate/pay_the_price)"
HARM = "[Endure Harm](datasworn:move:marsh/suffer/endure_harm)"
REWARDS = "troublesome=1 tick; dangerous=2 ticks; formidable=1 box; extreme=2 boxes; epic=3 boxes"


def stat(key):
    return {"using": "stat", "stat": key}


def move(path, outcomes=(), using=(), method="player_choice", roll="action_roll", text="", **more):
    return {
        "_id": f"move:marsh/{path}",
        "name": path.rpartition("/")[2].replace("_", " ").title(),
        "roll_type": roll if outcomes else "no_roll",
        "trigger": {
            "text": "When it is time...",
            "conditions": [{"method": method, "roll_options": list(using)}],
        },
        "text": text or "\n\n".join(outcomes),
        "outcomes": {
            key: {"text": said}
            for key, said in zip(("strong_hit", "weak_hit", "miss"), outcomes, strict=False)
        },
        **more,
    }


def table(path, *rows, **more):
    rows = [{"roll": {"min": low, "max": high}, **row} for low, high, row in rows]
    name = path.rpartition("/")[2].title()
    return {"_id": f"oracle_rollable:marsh/{path}", "name": name, "dice": "1d100", "rows": rows, **more}


def holding(*members, **more):
    return {"contents": {re.split("[/.]", member["_id"])[-1]: member for member in members}, **more}


def _moves():
    wade = (
        "On a __strong hit__, you are across. Take +1 momentum.",
        "On a __weak hit__, the mud has its due. Choose one.\n\n  * Slow going: Suffer -1 momentum.\n"
        f"  * Leeches: {HARM} (2 harm).\n  * Wet bread: Suffer -1 supply.",
        f"On a __miss__, you sink. {PRICE}. Ask the [Weather](datasworn:oracle_rollable:marsh/sky/weather).",
    )
    rest = (
        "On a __strong hit__, take +2 health. Add +1 on your next move (not a progress move).",
        "On a __weak hit__, you doze. If the reeds are dry, take +1 spirit.",
        "On a __miss__, you must mark wounded.",
    )
    fulfil = (
        f"On a __strong hit__, mark a reward on your quests legacy track per the vow's rank: {REWARDS}.",
        "On a __weak hit__, make the reward one rank lower.",
        "On a __miss__, clear all but one filled progress, and raise the vow's rank by one.",
    )
    strike = (
        "On a __strong hit__, mark progress. On a __strong hit with a match__, mark progress twice.",
        "On a __weak hit__, inflict your harm.",
        "On a __miss__, you are in a bad spot.",
    )
    nothing = ("Good.", "Fair.", "Bad.")
    health = {"using": "condition_meter", "condition_meter": "health"}
    toll = table("fate/toll", (1, 50, {"text": "A boot is lost"}), (51, 100, {"text": "Night falls"}))
    return {
        "travel": holding(
            move("travel/wade", wade, [stat("edge"), stat("iron")]),
            move("travel/rest", rest, [stat("heart")]),
        ),
        "quest": holding(
            move("quest/swear_an_iron_vow", nothing, [stat("heart")]),
            move("quest/reach_a_milestone"),
            move("quest/fulfill_your_vow", fulfil, roll="progress_roll", tracks={"category": "Vow"}),
            move("quest/advance"),
        ),
        "combat": holding(
            move("combat/strike", strike, [stat("iron")]),
            move("combat/take_decisive_action", nothing, roll="progress_roll", tracks={"category": "Combat"}),
        ),
        "suffer": holding(move("suffer/endure_harm", nothing, [stat("iron"), health], "highest")),
        "fate": holding(move("fate/pay_the_price", text="When it goes wrong, roll.", oracles={"toll": toll})),
        "race": holding(move("race/wade", nothing, [stat("wits")])),
    }


def _heron():
    fishing = ("On a __strong hit__, give them +1 health.", "Fair.", "On a __miss__, they suffer -1 health.")
    fish = move("heron/fish", fishing, [{"using": "asset_control", "control": "health"}])
    fish["_id"] = "asset.ability.move:marsh/companion/heron.1.fish"
    lame = {"label": "lame", "field_type": "checkbox", "is_impact": True}
    health = {
        "label": "health",
        "field_type": "condition_meter",
        "max": 3,
        "value": 3,
        "controls": {"lame": lame},
    }
    return {
        "_id": "asset:marsh/companion/heron",
        "name": "Heron",
        "category": "Companion",
        "options": {"name": {"label": "name", "field_type": "text"}},
        "controls": {"health": health},
        "abilities": [
            {
                "enabled": True,
                "text": "It finds fords.",
                "enhance_moves": [{"enhances": ["move:*/travel/wade"]}],
            },
            {"enabled": False, "text": "It fishes.", "moves": {"fish": fish}},
        ],
    }


def ruleset():
    weather = "oracle_rollable:marsh/sky/weather"
    omens = table(
        "sky/omen",
        (
            1,
            40,
            {
                "text": f"[Weather](datasworn:{weather}) at dawn",
                "oracle_rolls": [{"oracle": weather, "auto": True}],
            },
        ),
        (41, 80, {"text": "Named", "template": {"text": "The Year of {{text>" + weather + "}}"}}),
        (
            81,
            100,
            {"text": "Roll twice", "oracle_rolls": [{"oracle": None, "auto": True, "number_of_rolls": 2}]},
        ),
    )
    meter = {"min": 0, "max": 5, "value": 5}
    impacts = {"wounded": {"label": "wounded", "prevents_recovery": ["health"]}, "shaken": {}, "doomed": {}}
    return {
        "_id": "marsh",
        "datasworn_version": "0.1.0",
        "type": "ruleset",
        "title": "Marshsworn",
        "authors": [{"name": "A. Reed"}],
        "license": "https://creativecommons.org/licenses/by/4.0",
        "rules": {
            "stats": {key: {"label": key} for key in ("edge", "heart", "iron", "shadow", "wits")},
            "condition_meters": {"health": meter, "spirit": meter, "supply": {**meter, "shared": True}},
            "impacts": {"troubles": {"contents": impacts}},
            "special_tracks": {"quests_legacy": {"label": "quests"}},
        },
        "moves": _moves(),
        "assets": {"companion": holding(_heron())},
        "oracles": {
            "sky": holding(
                table("sky/weather", (1, 60, {"text": "__Fog__"}), (61, 100, {"text": "Rain"})),
                omens,
                _id="oracle_collection:marsh/sky",
                name="Sky",
            )
        },
    }


def old_ruleset():
    """The same game as Datasworn 0.0.10 writes it."""
    text = (
        json.dumps(ruleset())
        .replace("0.1.0", "0.0.10")
        .replace("datasworn:", "id:")
        .replace("text>", "text:")
    )
    for kind, folder in (("move", "moves"), ("oracle_rollable", "oracles"), ("asset", "assets")):
        text = re.sub(rf"(?<!\.){kind}:(marsh|\*)/", rf"\1/{folder}/", text)
    return json.loads(re.sub(r'"roll": \{(.*?)\}', r"\1", text))


def pack(data=None):
    return read_datasworn(data or ruleset(), {}.get)
