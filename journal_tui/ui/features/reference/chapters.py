"""A chapter as the reference. It may be the one being written, open at another place."""

from collections.abc import Iterator

from journal_tui.journal.history.outline import Outline
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.texts import ChapterText
from journal_tui.ui.drawing.rows import chapter_number
from journal_tui.ui.panes.subject import Listing, Subject


class ChapterSubject(Subject):
    kind = "chapter"
    placeholder = "Nothing is written here yet."
    text: ChapterText

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        self.text = ChapterText(desk.campaign, desk.campaign.chapter(int(key)))
        self.text.document.go_to(0)

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        outline = Outline(desk.campaign)
        for key, depth in outline.depths.items():
            title = chapter_number(outline.numbers[key], outline.titles[key]) + outline.titles[key]
            note = "chapter, on a branch" if depth else "chapter"
            yield Listing(str(key), title, note, outline.synopses.get(key, ""))

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return key.isdecimal() and int(key) in desk.campaign.tree

    @property
    def title(self) -> str:
        return self.text.title
