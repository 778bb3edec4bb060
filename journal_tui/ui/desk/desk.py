"""One campaign on screen: the chapter being written, moving between chapters, and keeping in step."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from journal_tui.errors import JournalError, Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.draft import Draft
from journal_tui.journal.folding import Spot
from journal_tui.prose.document import Document
from journal_tui.story.rows import Chapter, Entry, Shelf
from journal_tui.ui.desk.editors import Editors
from journal_tui.ui.desk.events import (
    CampaignChanged,
    ChapterLost,
    ChapterOpened,
    DeskClosed,
    FootingLost,
    TextSaved,
)
from journal_tui.ui.desk.game_watch import GameWatch
from journal_tui.ui.desk.notices import Notices
from journal_tui.ui.desk.saving import Autosave
from journal_tui.ui.desk.texts import ChapterText
from journal_tui.ui.desk.words_today import WordsToday
from journal_tui.ui.editor.widget import ChapterEditor
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.shell import Shell

if TYPE_CHECKING:
    from journal_tui.rules.interface.state import GameState

T = TypeVar("T")

PLACE = "local/place"
"""Where the writer left off. Settings under "local/" belong to this copy of the campaign alone."""
PLAYER_SAFE = "local/player-safe"
WATCH_EVERY = 0.5
_DOCUMENTS_KEPT = 20


class Desk:
    def __init__(
        self, shell: Shell, editor: ChapterEditor, campaign: Campaign, chapter: int | None = None
    ) -> None:
        """At the end of `chapter`; without one, where the writer left off."""
        self.shell, self.editor, self.campaign = shell, editor, campaign
        self.closed = False
        campaign.audience.players, campaign.audience.seat = PLAYER_SAFE in campaign.settings, None
        self.text = ChapterText(campaign, campaign.chapter(chapter))
        self.events = shell.events.branch()
        self.autosave = Autosave(shell, self.events)
        self.editors = Editors(self.events, self.autosave, editor)
        self.notices = Notices(self.events)
        self.words_today = WordsToday(self.text, self.events)
        self.game = GameWatch(self.text, shell, self.events, self.editors)
        self._documents: dict[int, Document] = {}
        place: dict[str, Any] = campaign.settings.get(PLACE, {})
        self.actor = place.get("actor")
        if chapter is None and place.get("chapter") == self.chapter.id:
            self.document.go_to(*place["cursor"])
        self.events.on(TextSaved, self._saved)
        self._bind()

    def start(self) -> None:
        """What can wait until the text is on screen."""
        self.words_today.count()
        self.game.start()
        self.shell.later(WATCH_EVERY, self._watch)

    def close(self) -> None:
        """Raises `StorageError`, and stays open, if the text can't be saved."""
        self.autosave.save()
        self.remember_place()
        self.closed = True
        self.events.send(DeskClosed())

    # Short ways to what nearly every feature uses

    async def show(self, dialog: Dialog[T], follow: Callable[[], object] | None = None) -> T | None:
        """`follow` brings it up to date, or closes it, when the campaign changes while it is open."""
        if follow is None:
            return await self.shell.show(dialog)
        meanwhile = self.events.branch()
        meanwhile.after(CampaignChanged, follow)
        meanwhile.after(CampaignChanged, self.shell.redraw)
        try:
            return await self.shell.show(dialog)
        finally:
            meanwhile.end()

    def say(self, text: str, look: str = "") -> None:
        self.shell.say(text, look)

    def say_done(self, text: str) -> None:
        """Of something that can be undone."""
        self.say(f"{text} {self.key_for('undo_play')} undoes it.")

    def key_for(self, command: str) -> str:
        return self.shell.key_for(command)

    @property
    def chapter(self) -> Chapter:
        return self.text.chapter

    @property
    def draft(self) -> Draft:
        return self.text.draft

    @property
    def document(self) -> Document:
        return self.text.document

    @property
    def actor(self) -> str | None:
        return self.game.actor

    @actor.setter
    def actor(self, who: str | None) -> None:
        self.game.actor = who

    def spot(self) -> Spot:
        return self.text.spot()

    def state(self) -> "GameState":
        return self.text.state()

    # Going places

    def open_chapter(self, chapter: int) -> None:
        if chapter != self.chapter.id:
            self.autosave.save()
            if (row := self.campaign.chapter(chapter)).shelf:  # a list may be older than a friend's change
                fate = "put in the trash" if row.shelf == Shelf.TRASH else "merged or removed"
                raise Refusal(f"“{row.title}” has been {fate}.")
            self._turn_to(row)

    def go_to(self, spot: Spot, length: int = 0) -> None:
        """To a card or a place in a passage, in any chapter, selecting `length` characters."""
        self.open_chapter(spot.chapter)
        self.reload(lambda: self.document.go_to(*self.draft.place(spot), length))
        self.redraw()

    def go_after(self, card: Entry) -> None:
        """Ready to type under a card."""
        self.open_chapter(card.chapter)
        self.reload(lambda: self.document.go_after_card(card.id))
        self.redraw()

    def remember_place(self) -> None:
        place = {"chapter": self.chapter.id, "cursor": self.document.cursor_place(), "actor": self.actor}
        self.remember(PLACE, place, chapter=self.chapter.id, opened=time.time())

    def remember(self, key: str, value: object, **of_campaign: Any) -> None:
        """Stores a "local/" setting if that is quick: it isn't worth stopping the writer for."""
        try:
            with self.campaign.edit(patience=0.1) as edit:
                if self.text.displaced():
                    return
                self.campaign.set_setting(key, value)
                edit.update(self.campaign.row, **of_campaign)
        except JournalError:
            return
        for text in self.autosave.texts:
            text.pass_over_own_write()

    def _turn_to(self, chapter: Chapter) -> None:
        """A chapter's document is kept for a while, and its cursor and typing undo with it."""
        text = ChapterText(self.campaign, chapter, self._documents.pop(chapter.id, None))
        self._documents[self.chapter.id], self.text = self.document, text
        if len(self._documents) > _DOCUMENTS_KEPT:
            del self._documents[next(iter(self._documents))]
        self._bind()
        self.notices.set_prompt("")
        self.events.send(ChapterOpened(text))
        self.remember_place()

    def _bind(self) -> None:
        self.editor.face = partial(self.game.face, self.text)
        self.editor.placeholder = f"Write your story here. {self.key_for('move')} plays a move."
        self.editors.bind(self.editor, self.text)

    # Keeping in step

    def reload(self, place_cursor: Callable[[], None] = lambda: None) -> None:
        """Shows whatever has changed in the campaign. It runs before and after every command.

        The cursor is placed before the panes hear of it, or they would work out the old place too.
        """
        self.autosave.save()
        self.campaign.refresh()
        changed = self._catch_up()
        place_cursor()
        if changed:
            self.events.send(CampaignChanged(only_typing=False))

    def redraw(self) -> None:
        """After a command has moved the cursor or edited the document."""
        self.editors.follow_edit(self.text)

    def _catch_up(self, only_typing: bool = False) -> bool:
        was_open = self.chapter.id
        by_another = [self.text] if self.text.stale and not self.text.pending else []
        if by_another:
            self._follow_the_cursor()
        changed = [*by_another, *(text for text in self.autosave.texts if text.catch_up())]
        if self.chapter.shelf and self.text in changed:
            self._turn_to(self.campaign.chapter())
        if self.chapter.id != was_open and self.campaign.chapter(was_open).shelf:
            self.events.send(ChapterLost(was_open))
        for text in changed:
            self.editors.repaint(text, same_marks=only_typing)
        return bool(changed)

    def _follow_the_cursor(self) -> None:
        """Somebody else may have moved its paragraph, even to another chapter."""
        from journal_tui.journal.bearings import Bearings

        bearings, left = Bearings(self.document), self.chapter
        chapter = bearings.chapter(self.campaign, left.id, self.text.version)
        if chapter == left.id:
            self.text.catch_up()
        else:
            self._turn_to(self.campaign.chapter(chapter))
            self.say(f"Your place is now in “{self.chapter.title}”.")
        if bearings.restore(self.document, newly_opened=chapter != left.id):
            self.redraw()

    def _saved(self, event: TextSaved) -> None:
        if event.text.conflict:
            self.say(
                "This passage was changed in another window too. Both versions are here, marked.", "warning"
            )
        if self.text.stale or event.text.stale:
            self.reload()
        else:
            only_typing = not event.text.behind
            for other in self.autosave.texts if only_typing else ():
                if other is not self.text and not other.overlaps(event.text):
                    other.pass_over_own_write()
            self._catch_up(only_typing)
            self.events.send(CampaignChanged(only_typing))

    def _watch(self) -> None:
        """Notices other windows and commands."""
        if self.closed:
            return
        self.shell.later(WATCH_EVERY, self._watch)
        if self._lost_footing():
            self.events.send(FootingLost())
        elif not self.autosave.pending and self.text.stale:
            self.reload()

    def _lost_footing(self) -> bool:
        self.campaign.store.lost_log()  # at once, so that what was saved before is safe from a kill
        try:
            self.campaign.refresh()
            return any(text.displaced() for text in self.autosave.texts)
        except Refusal:
            return True
