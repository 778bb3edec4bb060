"""What can be done to a part. Each takes the chapter that it begins at."""

from journal_tui.journal.history import parts
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.dialogs.form import text_prompt


async def begin(desk: Desk, chapter: Chapter | None = None) -> None:
    first = chapter or desk.chapter

    def submit(title: str) -> None:
        if first.part and not title:
            parts.remove(desk.campaign, first)
        elif not first.part or title != first.part:
            parts.begin(desk.campaign, first, title)

    title = first.part or f"Part {parts.number_at(desk.campaign, first.id)}"
    hint = f"It begins with “{first.title}”, and runs on to the next part."
    await desk.show(text_prompt("Part" if first.part else "New part", "Title", submit, title, hint))


async def remove(desk: Desk, chapter: Chapter) -> None:
    parts.remove(desk.campaign, chapter)
    desk.say_done(f"“{chapter.part}” is gone, and its chapters stay.")


async def move_earlier(desk: Desk, chapter: Chapter) -> None:
    parts.shift(desk.campaign, chapter, later=False)


async def move_later(desk: Desk, chapter: Chapter) -> None:
    parts.shift(desk.campaign, chapter, later=True)
