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
        outline, chapters = Outline(desk.campaign), {each.id: each for each in desk.campaign.read.chapters()}
        for key in outline.chapters("", None):
            chapter = chapters[key]
            title = chapter_number(outline.numbers[key], chapter.title) + chapter.title
            yield Listing(
                str(key),
                title,
                "chapter, on a branch" if outline.depths[key] else "chapter",
                chapter.synopsis,
            )

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return key.isdecimal() and int(key) in desk.campaign.tree

    @property
    def title(self) -> str:
        return self.text.title
