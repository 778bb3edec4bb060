"""A chapter's plan as the reference: its synopsis and beats, above its notes."""

from collections.abc import Iterator
from functools import partial

from journal_tui.journal.fields import type_into
from journal_tui.journal.history.outline import Outline
from journal_tui.journal.notebook.plans import Beat, progress, read_beats
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.field_text import FieldText
from journal_tui.ui.drawing.rows import wrapped
from journal_tui.ui.features.notebook.backlinks import LinkedFrom
from journal_tui.ui.features.notebook.planning import edit_beats, tick
from journal_tui.ui.features.reference.chapters import ChapterSubject
from journal_tui.ui.panes.plan import beat_rows
from journal_tui.ui.panes.subject import Listing, Subject, SubjectLine


class PlanSubject(Subject):
    kind = "plan"
    lines_first = True
    text_title = "Notes"
    placeholder = "Notes for this chapter, of any length. No reader sees them."

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        self._linked_from = LinkedFrom(self, "chapter")
        write = partial(type_into, desk.campaign, self._chapter, "notes")
        self.text = FieldText(desk.campaign, lambda: f"{self._chapter.title} · plan", self._notes, write)

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        outline = Outline(desk.campaign)
        wanted = outline.with_plans | {desk.chapter.id}
        return (
            Listing(str(key), f"Plan of {outline.titles[key]}", "plan")
            for key in outline.depths
            if key in wanted
        )

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return ChapterSubject.exists(desk, key)

    @property
    def title(self) -> str:
        return " · ".join(filter(None, [f"Plan of {self._chapter.title}", progress(self._chapter)]))

    def lines(self, width: int) -> list[SubjectLine]:
        desk, chapter = self.desk, self._chapter
        beats = read_beats(chapter.beats)
        lines = [
            SubjectLine(row, partial(self._tick, at, beat), "untick" if beat.done else "tick")
            for at, beat in enumerate(beats)
            for row in beat_rows(beat, width)
        ]
        more = "+ Add, reword or reorder beats" if beats else "+ Add beats"
        lines.append(SubjectLine([(more, "accent")], partial(edit_beats, desk, chapter), "open"))
        describe = partial(desk.shell.call_handler, "general.chapters:edit_details", chapter, "synopsis")
        synopsis = wrapped(
            chapter.synopsis or "+ Add a synopsis", width, "italic" if chapter.synopsis else "accent"
        )
        lines += [SubjectLine(row, describe) for row in synopsis]
        return lines + self._linked_from.lines(width)

    @property
    def _chapter(self) -> Chapter:
        return self.desk.campaign.chapter(int(self.key))

    def _notes(self) -> str | None:
        return self._chapter.notes if int(self.key) in self.desk.campaign.tree.links else None

    async def _tick(self, at: int, beat: Beat) -> None:
        tick(self.desk, int(self.key), at, beat)
