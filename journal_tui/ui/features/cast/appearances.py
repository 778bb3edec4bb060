"""Where someone appears: each chapter, and then each paragraph and card."""

from journal_tui.journal.history.outline import Outline
from journal_tui.journal.writing.searching import Searcher
from journal_tui.prose.phrases import counted
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import wrapped_row
from journal_tui.ui.features.cast.field_lines import PageField
from journal_tui.ui.features.cast.indexing import advance_briefly, ready_searcher
from journal_tui.ui.features.cast.search import emphasised, jump_to
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker


def appears_in(desk: Desk, who: str) -> PageField:
    return PageField(_appearances, "Appears in", _appears_in(desk, who), "nowhere yet")


def _appears_in(desk: Desk, who: str) -> str:
    searcher = Searcher(desk.campaign)
    if advance_briefly(searcher, 0.05):
        return "Enter looks through the story"
    chapters = list(searcher.appearances(who))
    if not chapters:
        return ""
    return f"{counted(len(chapters), 'chapter')}, last in “{desk.campaign.chapter(chapters[-1]).title}”"


async def _appearances(desk: Desk, who: str) -> bool:
    searcher, campaign = await ready_searcher(desk), desk.campaign
    counts, titles = searcher.appearances(who), Outline(campaign).titles
    chapters = Picker(
        f"Where {campaign.name_of(who)} appears",
        [ListItem(chapter, titles[chapter], counted(count, "time")) for chapter, count in counts.items()],
        search="A chapter",
        start=desk.chapter.id,
        empty="Nowhere yet. Write their name, or bring them into a move.",
    )
    while (chapter := await desk.show(chapters)) and chapter.value is not None:
        hits = searcher.appearances_in(who, chapter.value)
        places = Picker(
            titles[chapter.value],
            [ListItem(hit, emphasised(hit, 16, 100)) for hit in hits],
            search=None,
            numbered=False,
            enter="go there",
            preview=lambda hit, width: wrapped_row(emphasised(hit, 80, 240), width),
            preview_rows=4,
        )
        if (place := await desk.show(places)) and place.value is not None:
            jump_to(desk, place.value)
            return True
    return False
