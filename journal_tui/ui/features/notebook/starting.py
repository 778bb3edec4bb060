"""What listens at every desk: completion after [[, and a plan that turns with the chapter."""

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import ChapterOpened, KeyPressed
from journal_tui.ui.features.cast.completing import Completion, complete_after
from journal_tui.ui.panes.panes import Panes


def start(desk: Desk, panes: Panes) -> None:
    chapter = desk.chapter.id

    def begin(event: KeyPressed) -> Completion | None:
        document = event.text.document
        if document.selection() or not document.tape.endswith("[", 0, document.cursor):
            return None
        if desk.campaign.audience.players:
            return None
        from journal_tui.ui.features.notebook.completing import LinkCompletion

        return LinkCompletion(desk, event.text, document.cursor - 1)

    def turn_the_plan() -> None:
        nonlocal chapter
        left, chapter, reference = chapter, desk.chapter.id, panes.reference
        if reference and reference.subject and reference.subject.address == ("plan", str(left)):
            reference.show(type(reference.subject)(desk, str(chapter)))

    complete_after(desk, "[", begin)
    desk.events.after(ChapterOpened, turn_the_plan)
