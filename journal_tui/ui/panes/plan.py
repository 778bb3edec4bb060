"""The plan of the chapter being written: as a pane, or in one line where there is no room for that."""

from journal_tui.journal.notebook.plans import Beat, progress, read_beats
from journal_tui.prose.links import as_words
from journal_tui.story.rows import Chapter
from journal_tui.ui.drawing.rows import StyledRow, spread, wrapped
from journal_tui.ui.panes.side_pane import SidePane

_NOTES_SHOWN = 1500
"""Characters."""
_ROWS_ASKED = 14


class PlanPane(SidePane):
    command = "plan"

    def titles(self) -> tuple[str, str]:
        return "Plan", progress(self.desk.chapter)

    def rows(self, width: int) -> list[StyledRow]:
        chapter = self.desk.chapter
        beats = read_beats(chapter.beats)
        waiting = next((at for at, beat in enumerate(beats) if not beat.done), len(beats))
        rows = wrapped(as_words(chapter.synopsis), width, "italic") if chapter.synopsis else []
        for at in range(max(0, waiting - 2), len(beats)):  # the next beat stays in view
            rows += beat_rows(beats[at], width, "bold" if at == waiting else "")
        notes = as_words(chapter.notes[:_NOTES_SHOWN]).strip().replace("\n\n", "\n")
        return rows + (wrapped(notes, width, "quiet") if notes else [])

    def needs(self, outer_width: int) -> int:
        """Long notes don't crowd out the game."""
        return min(super().needs(outer_width), _ROWS_ASKED)


def beat_rows(beat: Beat, width: int, look: str = "") -> list[StyledRow]:
    box, (text, own_look) = beat_row(beat)
    rows = wrapped(text, max(1, width - 4), own_look or look)
    return [[("    ", "") if y else box, *row] for y, row in enumerate(rows)]


def beat_row(beat: Beat) -> StyledRow:
    text = as_words(beat.text)
    return [("[x] ", "good"), (text, "quiet")] if beat.done else [("[ ] ", "key"), (text, "")]


def plan_line(chapter: Chapter, tick_key: str, plan_key: str, width: int) -> StyledRow:
    waiting = next((beat for beat in read_beats(chapter.beats) if not beat.done), None)
    if waiting is not None:
        hint = f" {progress(chapter)} · {tick_key} ticks" if tick_key else f" {progress(chapter)}"
        return spread(beat_row(waiting), [(hint, "quiet")], width)
    gist = (
        " ".join(as_words((chapter.synopsis or chapter.notes)[: 2 * width]).split()) or "Every beat is done."
    )
    hint = " · ".join(filter(None, [progress(chapter), plan_key and f"{plan_key} plan"]))
    return spread([(gist, "quiet italic")], [(f" {hint}", "quiet")], width)
