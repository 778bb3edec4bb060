"""A chapter in the writer's own editor. Its file stays on disk until the journal has its text."""

import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from journal_tui.decoding import decode_text
from journal_tui.errors import Refusal
from journal_tui.files import reason, safe_file_name, write_atomically
from journal_tui.journal.merging.three_way import merge_text
from journal_tui.journal.play.playing import title_of
from journal_tui.journal.safety import revising
from journal_tui.prose import tape
from journal_tui.prose.diff import difference
from journal_tui.prose.marked import marked_text, read_marked
from journal_tui.prose.paragraphs import SIGN
from journal_tui.prose.splices import moved
from journal_tui.prose.text import clean_text
from journal_tui.story.rows import Shelf
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import key_name
from journal_tui.ui.features.writing.outside import editor_command, run_editor
from journal_tui.ui.features.writing.reminders import editing_folder, mention_leftovers
from journal_tui.ui.shell.dialogs.pager import Pager

_BASE = "as-sent.txt"
_AT_ONCE = 2.0
"""Seconds within which an editor that returns has only opened a window."""


async def edit_outside(desk: Desk) -> None:
    try:
        left = min(editing_folder(desk).glob("*/*.md"), default=None)
        await (_recover(desk, left) if left else _send(desk))
    except OSError as error:
        raise Refusal(f"Could not use “{error.filename}”: {reason(error)}.") from None
    finally:
        mention_leftovers(desk)


async def _send(desk: Desk) -> None:
    editor_command(desk.shell.preferences.editor)  # refuses before any file is made
    chapter, text = desk.chapter, _as_text(desk)
    editing_folder(desk).mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"{chapter.uid}-", dir=editing_folder(desk)))
    path = folder / f"{safe_file_name(chapter.title)}.md"
    for each in (folder / _BASE, path):
        write_atomically(each, text.encode(), private=True)
    started = time.monotonic()
    try:
        ended_well = run_editor(desk.shell, path)
    except Refusal:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    if ended_well and time.monotonic() - started < _AT_ONCE and _read(path) == text:
        question = "If it is open in another window, save it there and then press Enter here."
        if not await desk.shell.confirm("The chapter is with your editor", question, "take the text back"):
            return
    _take_back(desk, chapter.id, path, "" if ended_well else "Your editor ended with an error. ")


async def _recover(desk: Desk, path: Path) -> None:
    uid = path.parent.name.partition("-")[0]
    chapters = (chapter for shelf in Shelf for chapter in desk.campaign.read.chapters(shelf))
    chapter = next((each for each in chapters if each.uid == uid), None)
    text = f"“{path.stem}” went to your editor and never came back. It is in {path}."
    if chapter is None:
        text += " Its chapter is gone, so its text would go into this one."
    keys = {"enter": "take it back", "delete": "throw it away"}
    answer = await desk.show(Pager("Text left with your editor", text, keys=keys))
    if answer == "enter":
        if chapter is None:
            path.with_name(_BASE).unlink(missing_ok=True)
        _take_back(desk, chapter.id if chapter else desk.chapter.id, path)
    elif answer and await desk.shell.confirm("Throw the edits away?", "This can't be undone.", "delete"):
        _tidy(path)


def _take_back(desk: Desk, chapter: int, path: Path, trouble: str = "") -> None:
    campaign, base, edited = desk.campaign, _read(path.with_name(_BASE)), _read(path)
    if edited == base or not edited.strip():
        _tidy(path)
        empty = "The file came back empty, so the" if edited != base else "The"
        desk.say(f"{trouble}{empty} chapter is as it was.", "warning" if trouble else "")
        return
    with campaign.edit() as edit:
        edit.update(campaign.chapter(chapter), shelf=Shelf.LIVE)
        revising.keep(campaign, chapter, "before an outside edit")
    desk.open_chapter(chapter)
    desk.reload()
    document = desk.document
    here = _as_text(desk)
    text = merge_text(base, edited, here, ("your editor", "the journal"))
    conflict = text.count(SIGN) > max(edited.count(SIGN), here.count(SIGN))
    blocks = read_marked(text, document.blocks(), _titles(desk), document.cards_locked)
    change = difference(document.tape, tape.encode(blocks))
    document.edit(change, moved(change[-1].end, change, after=True) if change else document.cursor)
    desk.redraw()
    desk.autosave.save()
    _tidy(path)
    if conflict:
        desk.say(f"{trouble}The chapter had changed here too. Both versions are kept, marked.", "warning")
    else:
        undo = next(map(key_name, desk.shell.preferences.keys_of("undo")), "Undo")
        desk.say(f"{trouble}Your edits are in, with every roll. {undo} takes them out again.")


def _titles(desk: Desk) -> dict[int, str]:
    return {card: title_of(desk.campaign, entry.record) for card, entry in desk.draft.cards.items()}


def _as_text(desk: Desk) -> str:
    return marked_text(desk.document.blocks(), _titles(desk))


def _read(path: Path) -> str:
    try:
        return clean_text(decode_text(path.read_bytes(), str(path)).text).rstrip("\n") + "\n"
    except FileNotFoundError:
        return ""


def _tidy(path: Path) -> None:
    """Whatever else the editor left there, such as its own copy after a crash, stays."""
    with suppress(OSError):
        path.unlink(missing_ok=True)
        path.with_name(_BASE).unlink(missing_ok=True)
        path.parent.rmdir()
