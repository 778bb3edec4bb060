"""What a game is like at a glance, read from its rules."""

import re
from collections import Counter

from journal_tui.journal.refereeing.referee import DATASWORN, load_game
from journal_tui.prose.phrases import counted
from journal_tui.rules.engine.pack import RollRule, Step
from journal_tui.rules.engine.rulebook import Rulebook, pools_of
from journal_tui.rules.interface.system import Pack

_POOL = re.compile(r"(\)|\b\d*)d(\d+|F|%)")


def glimpse(pack: Pack) -> str:
    """Such as “Played with 2d6 · 17 moves · 9 tables”."""
    game = load_game(pack)
    dice = _props(game.rules)
    counts = {"move": len(game.rules.moves), "table": len(pack.get("tables", ()))}
    if pack.get("system") == DATASWORN:
        counts = {}  # its description has the file's own, which leave out our extra actions
    told = [
        f"Played with {dice}" if dice else "",
        f"With a {game.view_name.lower()}" if not dice and game.view_name else "",
    ]
    return " · ".join(
        filter(None, [*told, *(counted(count, noun) for noun, count in counts.items() if count)])
    )


def _props(rules: Rulebook) -> str:
    cards = any(isinstance(part, Step | RollRule) and part.draw for part in rules.reach([rules.pack]))
    return " and ".join(filter(None, (_dice(rules), "cards" if cards else "")))


def _dice(rules: Rulebook) -> str:
    """Those that the characters roll most. Where they vary, the smallest and the largest."""
    moves = [key for key, move in rules.moves.items() if "campaign" not in move.owners] or rules.moves
    rolls = [roll for key in moves if (roll := rules.roll_of(key))]
    formulas = Counter((" ".join(pools_of(roll).values()), roll.versus) for roll in rolls)
    usual, versus = max(formulas, key=formulas.__getitem__, default=("", ""))
    if not usual:
        return ""
    if _POOL.fullmatch(usual) and _POOL.fullmatch(versus):
        return f"{usual} against {versus}"
    pools = _POOL.findall(usual)
    if len({sides for _, sides in pools}) == 1 and "die" not in usual:
        count, sides = min(pools)
        if all(_POOL.fullmatch(part) for part in usual.split()):  # they are thrown together
            count = str(sum(int(each or 1) for each, _ in pools))
        return (
            f"a pool of d{sides}"
            if any(each == ")" for each, _ in pools)
            else f"{'' if count == '1' else count}d{sides}"
        )
    steps = [
        step
        for rule in rules.fields.values()
        for each in (rule, *rule.fields.values())
        for step in each.ladder
    ]
    sizes = sorted({int(sides) for _, sides in _POOL.findall(" ".join([usual, *steps])) if sides.isdecimal()})
    return f"dice from d{sizes[0]} to d{sizes[-1]}" if sizes[1:] else ""
