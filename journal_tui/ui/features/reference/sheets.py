"""Anyone's sheet and ties as the reference, as of the chapter's cursor."""

from collections.abc import Iterator
from functools import partial

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.features.cast.page_edits import living
from journal_tui.ui.features.reference.pages import SecretsSubject
from journal_tui.ui.panes.subject import Listing, Subject, SubjectLine

_WIDEST = 52
"""Columns. In more, a figure is too far from its label."""


class SheetSubject(Subject):
    kind = "sheet"

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        people = (person for person in living(desk.campaign) if person.kind in ("pc", "npc"))
        return (Listing(person.uid, f"{person.name}'s sheet", "sheet") for person in people)

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return SecretsSubject.exists(desk, key)

    @property
    def title(self) -> str:
        moment = self.desk.game.moment
        name = f"{self.desk.campaign.name_of(self.key)}'s sheet"
        return f"{name} · {moment.when}" if moment and moment.when else name

    def lines(self, width: int) -> list[SubjectLine]:
        from journal_tui.ui.features.play.characters import edit_by_hand
        from journal_tui.ui.features.play.ties import show_ties

        desk, who, moment, width = self.desk, self.key, self.desk.game.moment, min(width, _WIDEST)
        if moment is None:
            return []
        state, referee = moment.state, desk.campaign.referee
        lines = [
            SubjectLine(line, partial(edit_by_hand, desk, who, None, row.key))
            for row in referee.sheet(state, who)
            for line in game_rows.sheet_line(state, row, width)
        ] or [SubjectLine([("Nothing on this sheet yet.", "quiet")], partial(edit_by_hand, desk, who, None))]
        ties = game_rows.ties_by_person(state, referee.ties(state, who))
        if ties:
            lines += [SubjectLine([]), SubjectLine([("Relationships", "title")])]
        for other, spans in ties.items():
            rows = game_rows.tie_lines(state, other, spans, width)
            lines += [SubjectLine(row, partial(show_ties, desk, who)) for row in rows]
        return lines
