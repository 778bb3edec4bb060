"""Finds what plays a pack: the engine, or a plug-in. Each is imported only when it is played."""

from importlib import import_module
from typing import TYPE_CHECKING

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.interface.system import Pack

if TYPE_CHECKING:
    from journal_tui.rules.engine.system import Engine

PACK_FORMAT = 2

_DATASWORN = "plugins.datasworn.system:DataswornSystem"
SYSTEMS = {
    1: {
        "freeform": "format1.systems:FreeformSystem",
        "moves": "format1.systems:MovesSystem",
        "step-dice": "format1.step_dice:StepDiceSystem",
        "board": "plugins.board.system:BoardSystem",
        "action-roll": _DATASWORN,
    },
    2: {
        "moves": "engine.system:Engine",
        "step-dice": "plugins.contests.system:Contests",
        "action-roll": _DATASWORN,
    },
}
"""By the pack's format, and then by its `system`."""


def system_of(pack: Pack) -> str:
    return str(pack.get("system", "moves"))


def load_system(pack: Pack) -> "Engine":
    """Raises `msgspec.ValidationError` or a `Refusal` if the pack doesn't fit its system."""
    kind, known = system_of(pack), SYSTEMS.get(pack.get("format", 1), {})
    if kind not in known:
        raise Refusal(f"This version knows no rule system called “{kind}”.{suggestion(kind, known)}")
    module, name = known[kind].split(":")
    system: Engine = getattr(import_module(f"journal_tui.rules.{module}"), name)(pack)
    return system
