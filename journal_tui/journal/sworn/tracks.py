"""Every progress track of the party, and the moves that work on each."""

from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.sworn.library import game_book
from journal_tui.rules.interface.state import GameState

BOXES, TICKS = 10, 4


class Track(NamedTuple):
    owner: str
    key: str
    name: str
    kind: str
    ticks: int
    notes: tuple[str, ...] = ()
    """Its rank, and whatever else is written on it."""
    finishing_move: str = ""
    """Empty for a legacy track, which has no rank and isn't marked by hand."""


def tracks(campaign: Campaign, state: GameState) -> list[Track]:
    """By kind, and then each player character's legacy tracks."""
    book, ranked, legacies = game_book(campaign), [], []
    finishing = {
        move.track: action for action, move in reversed(book.moves.items()) if move.roll == "progress"
    }
    for who in state.present():
        sheet = campaign.referee.game.character_json(state, who)["sheet"]
        for each in sheet.get("progress", ()):
            notes = [
                each["rank"],
                each.get("role"),
                each.get("bonded") and "bonded",
                each.get("theme"),
                each.get("domain"),
            ]
            notes += [f"clock {each.get('clock', 0)}/4"] if each["kind"] == "scene challenge" else []
            notes += [f"menace {each['menace'] // TICKS}/{BOXES}"] if each.get("menace") else []
            move = finishing.get(each["kind"], "progress-roll")
            ranked.append(
                Track(
                    who,
                    each["id"],
                    each["name"],
                    each["kind"],
                    each["ticks"],
                    tuple(filter(None, notes)),
                    move,
                )
            )
        for key, legacy in book.legacies.items() if state.is_pc(who) else ():
            laps, ticks = divmod(sheet[key], BOXES * TICKS) if legacy.earns else (0, sheet[key])
            legacies.append(
                Track(who, key, legacy.label.capitalize(), "legacy", ticks, ("10+",) if laps else ())
            )
    return sorted(ranked, key=lambda track: (track.kind != "vow" and track.kind) or "") + legacies
