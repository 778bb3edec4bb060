"""A step-dice pack of format 1 is only numbers and names. It is played as the shipped game with those."""

from functools import reduce
from typing import Any

import msgspec

from journal_tui.nested import merged
from journal_tui.paths import shipped_toml
from journal_tui.rules.format1.step_dice_shape import Rules
from journal_tui.rules.heading import Data, heading_of
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.contests.system import Contests

_MECHANICS = ("heroes", "actions", "growth", "people")
"""The shipped pack's files that say how the game goes."""
_CLUBS = "club-"
"""Before a field of a club whose name an ability has taken."""


class StepDiceSystem(Contests):
    def __init__(self, pack: Pack) -> None:
        super().__init__(translated(pack))

    def game_json(self, state: GameState) -> dict[str, Any]:
        found = super().game_json(state)
        for name, club in found["clubs"].items():
            found["clubs"][name] = {key.removeprefix(_CLUBS): value for key, value in club.items()}
        return found


def translated(old: Pack) -> Data:
    rules = msgspec.convert(old, Rules)
    pack = reduce(
        merged, (shipped_toml(f"packs/boogie-knights/{name}") for name in _MECHANICS), heading_of(old)
    )
    pack["values"] |= _values(rules)
    pack["catalogs"]["known-clubs"] = {
        f"club-{at}": msgspec.structs.asdict(club) for at, club in enumerate(rules.clubs)
    }
    _wounds(pack, rules)
    _sheet(pack, rules)
    _moves(pack, rules)
    return pack


def _prices(rules: Rules) -> list[int]:
    return [
        *(sides // rules.experience.step_divisor for sides in rules.steps[:-1]),
        rules.experience.added_die,
    ]


def _values(rules: Rules) -> Data:
    numbers = msgspec.structs.asdict(rules.creation) | msgspec.structs.asdict(rules.rulings)
    return {key.replace("_", "-"): value for key, value in numbers.items()} | {
        **dict.fromkeys(("group-play", "describe-every-round", "short-rolls"), False),
        "starting-step": rules.steps.index(rules.creation.ability_die),
        "base-damage": rules.damage.base,
        "damage-margin": rules.damage.margin,
        "step-prices": str(_prices(rules)),
        "new-quality-price": rules.experience.new_quality,
    }


def _wounds(pack: Data, rules: Rules) -> None:
    wounds, last = rules.wounds, len(rules.wounds.levels) - 1
    pack["catalogs"]["wound-levels"] = {
        "level-none": {"name": wounds.unhurt, "penalty": 0},
        "level-out": {"name": wounds.out, "penalty": wounds.levels[-1].penalty},
        **{f"level-{at}": {"name": one.name, "penalty": one.penalty} for at, one in enumerate(wounds.levels)},
    }
    bands = [
        f"if(it.hp * {level.over[1]} > it.max-hp * {level.over[0]}, 'level-{at}')"
        for at, level in enumerate(wounds.levels)
    ]
    tests = ["if(it.hp = it.max-hp, 'level-none', it.hp = 0, 'level-out')", *bands[:last], f"'level-{last}'"]
    pack["sheet"]["abilities"]["fields"]["wounds"]["value"] = f"find(wound-levels, {' or '.join(tests)})"


def _sheet(pack: Data, rules: Rules) -> None:
    sheet, ladder = pack["sheet"], [f"d{sides}" for sides in rules.steps]
    each = {one.id: {"name": one.id.capitalize(), "about": one.about} for one in rules.abilities}
    sheet["abilities"] |= {"ladder": ladder, "start": f"d{rules.creation.ability_die}", "each": each}
    sheet["qualities"]["fields"]["dice"]["ladder"] = ladder
    owned = f"{rules.villain}'s"
    for key in ("infiltrated", "mole"):
        sheet[key] |= {"name": f"Secretly {owned}", "reads": owned.replace("{", "{{").replace("}", "}}")}
    for key in each.keys() & {"place", "size", "leader"}:
        sheet[_CLUBS + key] = (
            {"name": key.capitalize()} | sheet.pop(key) | {"stored": key, "json": "it.value or ''"}
        )
    if "music" in each:
        sheet["musical-qualities"] = sheet.pop("music") | {"json": False}


def _moves(pack: Data, rules: Rules) -> None:
    """The pack's wording, and then its numbers."""
    moves, damage, wounds = pack["moves"], rules.damage, rules.wounds
    ladder = {slug(step.name): step.number for step in reversed(rules.difficulties)}
    ladder = dict(reversed(ladder.items()))
    moves["unopposed"]["ask"]["dn"] |= {
        "words": ladder,
        "default": rules.rulings.usual_dn,
        "likely": min(ladder.values()),
    }
    for roll, key in ("action", "quality"), ("opposed", "their-quality"):
        pack["rolls"][roll]["ask"][key]["optional"] = rules.rulings.ability_alone
    levels = ", ".join(f"{one.name} -{one.penalty}" for one in wounds.levels)
    harm = [
        f"Damage is {damage.base}, plus 1 for each full {damage.margin} points of the margin.",
        f"Wounds: {levels}; {wounds.out} can't act.",
    ]
    dice = [*(f"d{sides}" for sides in rules.steps), f"d{rules.steps[-1]}+d{rules.steps[0]}"]
    numbers = {
        "unopposed": [f"DNs: {', '.join(f'{one.name} {one.number}' for one in rules.difficulties)}.", *harm],
        "simple": harm,
        "extended": harm,
        "improve": [
            *(f"{dice[at]} to {dice[at + 1]}: {price} XP" for at, price in enumerate(_prices(rules))),
            "An added die climbs at the same prices.",
            f"A new quality, at {dice[0]}: {rules.experience.new_quality} XP",
        ],
    }
    for key, action in rules.actions.items():
        text = "\n".join([action.text, *numbers.get(key, ())])
        moves[key] |= {"name": action.title, "about": action.summary, "rules": text}
