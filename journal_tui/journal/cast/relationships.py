"""Every tie at one moment, the game's and the writer's, in both directions."""

from pathlib import Path
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.formats.mermaid import flowchart
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports.export_ledger import InTheWay, Ledger
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.sheets import state_at
from journal_tui.storage.opening import is_part_of


class Bond(NamedTuple):
    other: str
    outward: str
    """What the other is to the one at the centre."""
    inward: str

    @property
    def mutual(self) -> bool:
        return self.outward == self.inward


class Web:
    def __init__(self, campaign: Campaign, spot: Spot, secrets: bool = True) -> None:
        state = self.state = state_at(campaign, spot)
        self._journal_file = campaign.store.path
        self.ties: dict[tuple[str, str], str] = {}
        self.neighbours: dict[str, set[str]] = {}
        for who, person in campaign.cast.items():
            for row in campaign.referee.ties(state, who) if who in state.world and not person.shelf else ():
                if row.other != who and (secrets or not row.secret):
                    words = (self.ties.get((who, row.other)), state.fill(row.text))
                    self.ties[who, row.other] = ", ".join(filter(None, words))
                    self.neighbours.setdefault(who, set()).add(row.other)
                    self.neighbours.setdefault(row.other, set()).add(who)

    def around(self, who: str) -> list[Bond]:
        """Player characters first, and then by name."""
        state = self.state
        others = sorted(
            self.neighbours.get(who, ()), key=lambda uid: (not state.is_pc(uid), state.name(uid).casefold())
        )
        return [
            Bond(other, self.ties.get((who, other), ""), self.ties.get((other, who), "")) for other in others
        ]

    def mermaid(self, centre: str | None = None) -> str:
        """Everyone with a tie and every player character; or one person, and the ties among their circle."""
        state = self.state
        shown = (
            {centre, *self.neighbours.get(centre, ())} if centre else {*self.neighbours, *state.present("pc")}
        )
        people = [person for who, person in state.cast.items() if who in shown]
        return flowchart(people, {pair: text for pair, text in self.ties.items() if shown.issuperset(pair)})

    def save(self, path: Path, centre: str | None = None, force: bool = True) -> None:
        """In a Markdown file the chart is fenced, so that it is drawn. Only `force` replaces any file."""
        if is_part_of(self._journal_file, path):
            raise Refusal(f"“{path}” is the journal itself.")
        chart = self.mermaid(centre)
        data = (f"```mermaid\n{chart}```\n" if path.suffix.lower() == ".md" else chart).encode()
        ledger = Ledger(path.parent)
        if not force and (why := ledger.objection(path.name, data)):
            raise InTheWay([why])
        ledger.write(path.name, data)
        ledger.save()
