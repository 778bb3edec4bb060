"""The tally of duels and thefts between two players."""

from journal_tui.prose.phrases import counted
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import TieRow, Tone
from journal_tui.story.world import tie_key

_DEEDS = {"beat": ("won", "lost"), "robbed": ("cards-taken", "cards-lost"), "felled": ("felled", "felled-by")}


def rivalries(state: GameState, who: str) -> dict[str, dict[str, int]]:
    """Each side keeps only its own deeds, so the other half of a tie is read from the other sheet."""
    found, number = {}, state.world.number
    for other in state.present("pc"):
        tally = {"tied": number(who, tie_key(other, "tied")) + number(other, tie_key(who, "tied"))}
        for deed, (done, suffered) in _DEEDS.items():
            tally |= {done: number(who, tie_key(other, deed)), suffered: number(other, tie_key(who, deed))}
        if any(tally.values()):
            found[other] = tally
    return found


def tie_row(other: str, tally: dict[str, int]) -> TieRow:
    duels = ", ".join(f"{result} {tally[result]}" for result in ("won", "lost", "tied") if tally[result])
    parts = [
        duels and f"duels: {duels}",
        tally["cards-taken"] and f"took {counted(tally['cards-taken'], 'card')}",
        tally["cards-lost"] and f"robbed of {counted(tally['cards-lost'], 'card')}",
        tally["felled"] and "felled them",
        tally["felled-by"] and "felled by them",
    ]
    lead = tally["won"] + tally["cards-taken"] - tally["lost"] - tally["cards-lost"]
    tone: Tone = "good" if lead > 0 else "bad" if lead else "plain"
    return TieRow(other, "; ".join(str(part) for part in parts if part), tone)
