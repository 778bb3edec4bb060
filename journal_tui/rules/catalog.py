"""Finds the rule system that a pack is written for. A system is imported only when it is played."""

from importlib import import_module

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.interface.system import Pack, System

PACK_FORMAT = 1

SYSTEMS = {
    "freeform": "journal_tui.rules.freeform.system:FreeformSystem",
    "moves": "journal_tui.rules.moves.system:MovesSystem",
    "step-dice": "journal_tui.rules.step_dice.system:StepDiceSystem",
    "board": "journal_tui.rules.plugins.board.system:BoardSystem",
    "action-roll": "journal_tui.rules.action_roll.system:ActionRollSystem",
}


def load_system(pack: Pack) -> System:
    """Raises `msgspec.ValidationError` or a `Refusal` if the pack doesn't fit its system."""
    kind = str(pack.get("system"))
    if kind not in SYSTEMS:
        raise Refusal(f"This version knows no rule system called “{kind}”.{suggestion(kind, SYSTEMS)}")
    module, name = SYSTEMS[kind].split(":")
    system: System = getattr(import_module(module), name)(pack)
    return system
