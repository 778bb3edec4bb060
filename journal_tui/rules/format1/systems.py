"""The engine on a translated pack, with what version 1.0 printed that the engine wouldn't."""

from typing import Any

import msgspec

from journal_tui.rules.engine.system import Engine
from journal_tui.rules.format1 import bases, shape, translating
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack


class FreeformSystem(Engine):
    def __init__(self, pack: Pack) -> None:
        super().__init__(bases.freeform(pack))


class MovesSystem(Engine):
    def __init__(self, pack: Pack) -> None:
        old = msgspec.convert(pack, shape.Rules)
        super().__init__(translating.translated(old))
        self.rules.format_1, self.rules.has_follow_ups = old, True

    def character_json(self, state: GameState, who: str) -> dict[str, Any]:
        found = super().character_json(state, who)
        if found["sheet"].get("gifts") == []:
            del found["sheet"]["gifts"]
        return found
