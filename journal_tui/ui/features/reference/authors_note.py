"""The author's note as the reference."""

from collections.abc import Iterator
from functools import partial

from journal_tui.journal.exports.export_options import publishing, type_authors_note
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.field_text import FieldText
from journal_tui.ui.panes.subject import Listing, Subject

_TITLE = "Author's note"


class AuthorsNoteSubject(Subject):
    kind = "authors note"
    placeholder = "A word to your readers. It follows the last chapter in a book."

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        campaign = desk.campaign
        write = partial(type_authors_note, campaign)
        self.text = FieldText(campaign, lambda: _TITLE, lambda: publishing(campaign).authors_note, write)

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        if publishing(desk.campaign).authors_note:
            yield Listing("", _TITLE, "book")

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return True

    @property
    def title(self) -> str:
        return _TITLE
