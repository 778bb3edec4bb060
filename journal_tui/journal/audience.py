"""Who can see the screen. Every secret passes through here on its way to it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from journal_tui.story.records import Record, mention

if TYPE_CHECKING:
    from journal_tui.rules.interface.views import SheetRow, TieRow

R = TypeVar("R", "SheetRow", "TieRow")


class Audience:
    """At first it is the writer alone, from whom nothing is hidden. Only the app changes that."""

    def __init__(self) -> None:
        self.rivals = False
        """People who play against each other share the screen."""
        self.seat: str | None = None
        """The one of them who has taken the keyboard, and may see their own secrets."""
        self.own: str | None = None
        """The one of them whose computer this is, if they sync. They needn't ask for the keyboard."""
        self.players = False
        """A game master is showing the screen to the players."""

    @property
    def restricted(self) -> bool:
        return self.rivals or self.players

    def sees_secrets_of(self, who: str | None) -> bool:
        return not self.players and (not self.rivals or (who is not None and who == self.seat))

    def rows(self, rows: Iterable[R], who: str) -> list[R]:
        """Of someone's sheet or ties."""
        return [row for row in rows if not row.secret or self.sees_secrets_of(who)]

    def record(self, record: Record) -> Record:
        """To show, and never to store. A secret line belongs to whoever it begins with."""
        if not self.restricted:
            return record
        own = (mention(self.seat),) if self.seat and not self.players else ()
        return replace(
            record, lines=[line for line in record.lines if not line.secret or line.text.startswith(own)]
        )
