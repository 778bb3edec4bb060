"""One campaign on screen: the chapter being written, the character in play, and keeping both in step."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from journal_tui.errors import JournalError
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.draft import Draft
from journal_tui.journal.folding import Spot
from journal_tui.prose.blocks import CardFace
from journal_tui.prose.document import Document
from journal_tui.story.rows import Chapter, Entry
from journal_tui.ui.desk.saving import Autosave
from journal_tui.ui.drawing.cards import card_face
from journal_tui.ui.features.table import COMPANIONS
from journal_tui.ui.panes.panes import Panes
from journal_tui.ui.shell.command import load

if TYPE_CHECKING:
    from journal_tui.rules.interface.state import GameState
    from journal_tui.ui.app import JournalApp
    from journal_tui.ui.shell.dialogs.base import Dialog

T = TypeVar("T")

PLACE = "local/place"
"""Where the writer left off. Settings under "local/" belong to this copy of the campaign alone."""
WATCH_EVERY = 0.5
_DOCUMENTS_KEPT = 20


class Desk:
    chapter: Chapter
    draft: Draft
    document: Document
    _version: int
    """The campaign's clock as of what is on screen."""

    def __init__(self, app: "JournalApp", campaign: Campaign, chapter: int | None = None) -> None:
        """At the end of `chapter`; without one, where the writer left off."""
        self.app, self.shell, self.campaign = app, app.shell, campaign
        self.editor = app.main.editor
        self.key_hooks: list[Callable[[str, str | None], bool]] = []
        """Each sees a key before the editor does, and says whether it took it."""
        self.change_hooks: list[Callable[[], None]] = []
        """Called after each edit or move of the cursor, so they must be quick."""
        self.store_hooks: list[Callable[[], None]] = []
        """Called after each save, and after anything else has changed the campaign."""
        self.preference_hooks: list[Callable[[], None]] = []
        self.command_hooks: list[Callable[[str], None]] = []
        """Told each command's name once it has run."""
        self.save_hooks: list[Callable[[], None]] = []
        """Save what is being typed in a dialog, before closing. One that fails keeps the desk open."""
        self.close_hooks: list[Callable[[], None]] = []
        self.markers: list[Callable[[str], Iterable[tuple[int, int, str]]]] = []
        """Each marks spans of a visible paragraph. Call `editor.redraw` when one would mark differently."""
        self.companions_started = 0
        self.closed = False
        self._documents: dict[int, Document] = {}
        place: dict[str, Any] = campaign.settings.get(PLACE, {})
        self.actor: str | None = place.get("actor")
        self.autosave = Autosave(self)
        self.panes = Panes(self)
        self._load(campaign.chapter(chapter))
        if chapter is None and place.get("chapter") == self.chapter.id:
            self.document.go_to(*place["cursor"])
        app.main.face = self._face
        self.editor.on_changed = self._changed
        self.editor.intercept = self._intercept
        self.editor.load(self.document)
        self.editor.marker = lambda line: [span for marker in self.markers for span in marker(line)]

    def start(self) -> None:
        """What can wait until the text is on screen."""
        if self.closed:
            return
        self.panes.start()
        self.shell.later(WATCH_EVERY, self._watch)
        for index, companion in enumerate(COMPANIONS, 1):
            self.shell.later(0.03 * index, partial(self._start_companion, companion))

    def close(self) -> None:
        """Raises `StorageError`, and stays open, if the text can't be saved."""
        self.autosave.save()
        for save in self.save_hooks:
            save()
        self.remember_place()
        self.closed = True
        for hook in self.close_hooks:
            hook()

    async def show(self, dialog: "Dialog[T]") -> T | None:
        return await self.shell.show(dialog)

    def say(self, text: str, look: str = "") -> None:
        self.shell.say(text, look)

    # Where we are

    def spot(self) -> Spot:
        """Where a move made now would land. The text must be saved, as it is whenever a command starts."""
        block, offset = self.document.cursor_place()
        return self.draft.spot(block + 1) if self.document.on_card else self.draft.spot(block, offset)

    def table(self) -> "GameState":
        """The world at the cursor."""
        from journal_tui.journal.play.sheets import table_at

        return table_at(self.campaign, Spot(self.chapter.id, self.document.next_card()))

    def card_at_cursor(self) -> Entry | None:
        return self.draft.cards.get(self.document.card_at_cursor() or 0)

    def typed_move(self) -> str:
        """The words of a `/move` line, if the cursor is at the end of one."""
        line = self.document.current_line()
        at_end = line[:1] == "/" and line[1:2].isalnum() and self.document.cursor == self.document.line().end
        return line[1:] if at_end else ""

    def open_chapter(self, chapter: int) -> None:
        if chapter == self.chapter.id:
            return
        self.autosave.save()
        self._load(self.campaign.chapter(chapter))
        if self.chapter.pov and self.actor not in self.chapter.pov:
            self.actor = self.chapter.pov[0]
        self.editor.load(self.document)
        self.remember_place()
        self.panes.prompt = ""
        self.panes.refresh()

    def go_to(self, spot: Spot, length: int = 0) -> None:
        """To a card or a place in a passage, in any chapter, selecting `length` characters."""
        self.open_chapter(spot.chapter)
        self.reload()
        self.document.go_to(*self.draft.place(spot), length)
        self.redraw()

    def go_after(self, card: Entry) -> None:
        """Ready to type under a card."""
        self.open_chapter(card.chapter)
        self.reload()
        self.document.go_after_card(card.id)
        self.redraw()

    def remember_place(self) -> None:
        place = {"chapter": self.chapter.id, "cursor": self.document.cursor_place(), "actor": self.actor}
        try:
            with self.campaign.edit(patience=0.1) as edit:
                if self.draft.displaced():
                    return
                self.campaign.set_setting(PLACE, place)
                edit.update(self.campaign.row, chapter=self.chapter.id, opened=time.time())
        except JournalError:
            return  # a bookmark isn't worth stopping the writer for
        if not self.draft.stale and self._version == self.campaign.row.version - 1:
            self._version += 1

    # Keeping in step

    def reload(self) -> None:
        """Shows whatever has changed in the campaign. It runs after every command."""
        self.autosave.save()
        campaign = self.campaign
        campaign.refresh()
        if campaign.row.version == self._version and not self.draft.stale:
            return
        self._version = campaign.row.version
        self.chapter = campaign.chapter(self.chapter.id)
        if self.chapter.shelf:
            self._load(campaign.chapter())
            self.editor.load(self.document)
        else:
            self.draft.reload()
            self.document.sync(self.draft.blocks())
        self.editor.redraw(scroll=False)
        self.panes.follow_change()
        self._stored()

    def redraw(self) -> None:
        """After a command has moved the cursor or edited the document."""
        self.editor.redraw()
        self._changed()

    def saved(self) -> None:
        """Autosave has stored the text."""
        if self.draft.conflict:
            self.say(
                "This passage was changed in another window too. Both versions are here, marked.", "warning"
            )
        if self.draft.stale:
            self.reload()
            return
        if self._version == self.campaign.row.version - 1:
            self._version += 1
        self.panes.follow_save()
        self._stored()

    def _start_companion(self, name: str) -> None:
        if not self.closed:
            load(name)(self)
            self.companions_started += 1

    def _stored(self) -> None:
        for hook in self.store_hooks:
            hook()

    def _load(self, chapter: Chapter) -> None:
        """A chapter's document is kept for a while, and its cursor and typing undo with it."""
        self.chapter, self._version = chapter, self.campaign.row.version
        self.draft = Draft(self.campaign, chapter.id)
        if (document := self._documents.pop(chapter.id, None)) is not None:
            document.sync(self.draft.blocks())
        else:
            document = Document(self.draft.blocks(), self.draft.words)
            document.go_to_end()
        self.document = self._documents[chapter.id] = document
        if len(self._documents) > _DOCUMENTS_KEPT:
            del self._documents[next(iter(self._documents))]
        self.editor.placeholder = f"Write your story here. {self.app.key_for('move')} plays a move."
        self.autosave.start_over()

    def _watch(self) -> None:
        """Notices other windows and commands."""
        if self.closed:
            return
        self.shell.later(WATCH_EVERY, self._watch)
        if not self.autosave.lost_footing() and not self.autosave.pending and self.draft.stale:
            self.reload()

    def _changed(self) -> None:
        self.autosave.note_change()
        self.panes.follow_cursor()
        for hook in self.change_hooks:
            hook()

    def _intercept(self, key: str, character: str | None) -> bool:
        if any(hook(key, character) for hook in self.key_hooks):
            return True
        if key != "enter":
            return False
        card = self.card_at_cursor()
        if card is not None and card.kind == "open":
            self.app.run_command("move")
        elif self.typed_move():
            self.app.run_handler("play.moves:play_typed_line")
        else:
            return False
        return True

    def _face(self, card: int) -> CardFace:
        entry = self.draft.cards.get(card) or self.campaign.read.get(Entry, card)
        waiting = f"Open: {self.app.key_for('move')} goes on with it" if entry.kind == "open" else ""
        moment = self.panes.moment
        record = entry.record if moment and not moment.hides_secrets else entry.record.without_secrets()
        return card_face(record, self.campaign.name_of, waiting, self.panes.problems.get(card, ()))
