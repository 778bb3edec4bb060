"""An asset, an NPC or a place from the game's file, as the reference."""

from collections.abc import Iterator

from journal_tui.journal.sworn.library import SwornExtras
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.articles import article_rows
from journal_tui.ui.panes.subject import Listing, Subject, SubjectLine


class RulebookSubject(Subject):
    kind = "rulebook"

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        self._library = SwornExtras(desk.campaign)

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        articles = SwornExtras(desk.campaign).articles
        return (Listing(key, article.name, article.group.lower()) for key, article in articles.items())

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return key in SwornExtras(desk.campaign).articles

    @property
    def title(self) -> str:
        return self._library.articles[self.key].name

    def lines(self, width: int) -> list[SubjectLine]:
        article = self._library.card(self.desk.state(), self.desk.actor, self.key)
        return [SubjectLine(row) for row in article_rows(article, width)]
