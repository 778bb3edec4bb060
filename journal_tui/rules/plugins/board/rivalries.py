"""The tally of duels and thefts between two players."""

from journal_tui.prose.phrases import counted
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import TieRow, Tone
from journal_tui.story.world import tie_key


def rivalries(table: GameState, who: str) -> dict[str, dict[str, int]]:
    """Each side keeps only its own deeds, so the other half of a tie is read from the other sheet."""
    found = {}
    for other in table.present("pc"):
        mine, theirs = (
            {
                deed: table.world.number(one, tie_key(two, deed))
                for deed in ("beat", "tied", "robbed", "felled")
            }
            for one, two in ((who, other), (other, who))
        )
        if any(mine.values()) or any(theirs.values()):
            found[other] = {
                "won": mine["beat"],
                "lost": theirs["beat"],
                "tied": mine["tied"] + theirs["tied"],
                "cards-taken": mine["robbed"],
                "cards-lost": theirs["robbed"],
                "felled": mine["felled"],
                "felled-by": theirs["felled"],
            }
    return found


def tie_rows(table: GameState, who: str) -> list[TieRow]:
    rows = []
    for other, tally in rivalries(table, who).items():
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
        rows.append(TieRow(other, "; ".join(str(part) for part in parts if part), tone))
    return rows
