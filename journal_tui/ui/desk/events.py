"""What happens at a desk. Listen with `desk.events.on(Kind, listener)`; listeners go when the desk does."""

from typing import NamedTuple

from journal_tui.ui.desk.texts import ChapterText, OpenText


class ChapterOpened(NamedTuple):
    """Another chapter is now the one being written."""

    text: ChapterText


class ChapterLost(NamedTuple):
    """The one that was open is out of the story, and the desk has turned to another."""

    chapter: int


class KeyPressed:
    """An editor is about to get a key. A listener that uses it sets `taken`, and the rest pass over it."""

    def __init__(self, text: OpenText, key: str, character: str | None) -> None:
        self.text, self.key, self.character = text, key, character
        self.taken = False


class CursorMoved(NamedTuple):
    """After each edit too. It comes with every key, so a listener must be quick."""

    text: OpenText


class RightClicked(NamedTuple):
    """The cursor is under the pointer by now."""

    text: OpenText


class TextSaved(NamedTuple):
    text: OpenText


class SaveFailed:
    pass


class CampaignChanged(NamedTuple):
    """The texts on screen have caught up with a change."""

    only_typing: bool


class MomentChanged:
    """The game at the cursor has been worked out afresh."""


class NoticesChanged:
    pass


class SyncStateChanged:
    pass


class FootingLost:
    """A restore, or a deletion for good, has taken away rows that the desk was showing."""


class DeskClosed:
    """Everything is saved, and the campaign can still be written to."""
