"""The engine on a translated pack, with what version 1.0 printed that the engine wouldn't."""

from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec

from journal_tui.rules.engine.system import Engine
from journal_tui.rules.engine.wording import describe, outcome_lines
from journal_tui.rules.format1 import bases, effects, shape, translating
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack


class FreeformSystem(Engine):
    def __init__(self, pack: Pack) -> None:
        super().__init__(bases.freeform(pack))


class MovesSystem(Engine):
    def __init__(self, pack: Pack) -> None:
        old = msgspec.convert(pack, shape.Rules)
        super().__init__(translating.translated(old))
        self.rules.old_follow_up = partial(effects.follow_up, rules=old)
        self.rules.has_follow_ups = True

    def setting_keys(self, action: str) -> Collection[str]:
        return [*super().setting_keys(action), "surrender"]

    def character_json(self, table: GameState, who: str) -> dict[str, Any]:
        found = super().character_json(table, who)
        if found["sheet"].get("gifts") == []:
            del found["sheet"]["gifts"]
        return found

    def rules_text(self, action: str) -> str:
        """With the gifts and the spells that the move brings in."""
        rules, move, lines = self.rules, self.rules.moves.get(action), [super().rules_text(action)]
        for entry in rules.catalogs["_playbooks"] if move and "_gifts" in move.values else ():
            lines += (
                outcome_lines(rules, f"On a hit, the gift of {entry.name}", entry.rule.gift)
                if entry.rule.gift
                else []
            )
        for entry in rules.catalogs["_spells"] if move and move.on_from else ():
            effects = describe(rules, entry.rule.effects)
            lines += [
                "",
                f"{entry.name} ({entry.facts['kind']}): {entry.about}",
                *([f"  • {effects}"] if effects else []),
            ]
            for result, outcome in entry.rule.on.items():
                lines += outcome_lines(rules, f"{entry.name}, {result}", outcome)
        return "\n".join(lines)
