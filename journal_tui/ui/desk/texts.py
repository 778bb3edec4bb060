"""Text that is open in an editor, and how it reaches the journal."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.draft import Draft
from journal_tui.journal.folding import Spot
from journal_tui.prose.document import Document
from journal_tui.story.rows import Chapter, Entry

if TYPE_CHECKING:
    from journal_tui.rules.interface.state import GameState

_SEEN_AT_ONCE = 400
"""Characters."""


class OpenText(ABC):
    """Bound to an editor with `desk.editors.bind`, it is autosaved, rescued and kept up to date."""

    def __init__(self, campaign: Campaign, document: Document) -> None:
        self.campaign, self.document = campaign, document
        self.conflict = False
        """The last save found the same lines changed elsewhere, and kept both versions."""
        self._saved_edits = document.edits
        self.version = campaign.row.version
        """The campaign's clock as of what is on screen."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def pending(self) -> bool:
        return self.document.edits != self._saved_edits

    @property
    def stale(self) -> bool:
        """It must be read again, whatever the campaign's clock says."""
        return False

    @property
    def behind(self) -> bool:
        return self.stale or self.version != self.campaign.row.version

    def overlaps(self, other: "OpenText") -> bool:
        """Typing in that one may change this one."""
        return other is self

    def open_for_reading_or_adding(self) -> None:
        """A long text opens at its start, and a short one at its end."""
        self.document.move(len(self.document.tape) if len(self.document.tape) < _SEEN_AT_ONCE else 0)

    def plain(self) -> str:
        return "\n\n".join(block for block in self.document.blocks() if isinstance(block, str)) + "\n"

    def save(self, patience: float) -> None:
        self._store(patience)
        self.mark_saved()
        self.pass_over_own_write()

    def mark_saved(self) -> None:
        self._saved_edits = self.document.edits

    def pass_over_own_write(self) -> None:
        """After a write that leaves nothing new to show."""
        if not self.stale and self.version == self.campaign.row.version - 1:
            self.version += 1

    def catch_up(self) -> bool:
        """Takes in what has changed in the campaign, and says whether anything may have."""
        if self.pending or not self.behind:
            return False
        self.version = self.campaign.row.version
        self._read_again()
        return True

    @abstractmethod
    def displaced(self) -> bool:
        """The rows that it came from are gone, as after the restore of an earlier backup."""

    @abstractmethod
    def _store(self, patience: float) -> None: ...

    @abstractmethod
    def _read_again(self) -> None: ...


class ChapterText(OpenText):
    def __init__(self, campaign: Campaign, chapter: Chapter, document: Document | None = None) -> None:
        """A `document` from an earlier visit keeps its cursor and its typing undo."""
        self.chapter, self.draft = chapter, Draft(campaign, chapter.id)
        if document is not None:
            document.sync(self.draft.blocks())
        else:
            document = Document(self.draft.blocks(), self.draft.words)
            document.go_to_end()
        super().__init__(campaign, document)

    @property
    def title(self) -> str:
        return self.chapter.title

    @property
    def stale(self) -> bool:
        return self.draft.stale

    def spot(self) -> Spot:
        """Where a move made now would land. The text must be saved, as it is whenever a command starts."""
        block, offset = self.document.cursor_place()
        return self.draft.spot(block + 1) if self.document.on_card else self.draft.spot(block, offset)

    def state(self) -> "GameState":
        """The game at the cursor."""
        from journal_tui.journal.play.sheets import state_at

        return state_at(self.campaign, Spot(self.chapter.id, self.document.next_card()))

    def card_at_cursor(self) -> Entry | None:
        return self.draft.cards.get(self.document.card_at_cursor() or 0)

    def overlaps(self, other: OpenText) -> bool:
        return isinstance(other, ChapterText) and other.chapter.id == self.chapter.id

    def displaced(self) -> bool:
        return self.draft.displaced()

    def _store(self, patience: float) -> None:
        self.draft.save(self.document.blocks(), patience)
        self.conflict = self.draft.conflict

    def _read_again(self) -> None:
        self.chapter = self.campaign.chapter(self.chapter.id)
        if not self.chapter.shelf:
            by_another = self.draft.stale
            self.draft.reload()
            self.document.sync(self.draft.blocks(), by_another)
