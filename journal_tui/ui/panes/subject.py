"""What the reference pane can show: lines to read or act on, a text to write in, or one above the other."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.texts import OpenText
from journal_tui.ui.drawing.rows import StyledRow

Deed = Callable[[], Awaitable[object]]
"""It may show dialogs. If it returns True, it has gone to the chapter, which then keeps the keyboard."""


class SubjectLine(NamedTuple):
    row: StyledRow
    deed: Deed | None = None
    verb: str = "edit"
    """What the footer says that Enter does."""


class Listing(NamedTuple):
    """A subject, in the list to choose one from."""

    key: str
    title: str
    note: str = ""
    also: str = ""
    """Other words to find it by."""


class Subject(ABC):
    """A new kind is a subclass, and a line in `features/reference/kinds.py`."""

    kind: ClassVar[str]
    remembered: ClassVar[bool] = True
    """It comes back by itself at the next start."""
    lines_first: ClassVar[bool] = False
    """The lines get the keyboard and the room, rather than the text."""
    text_title: ClassVar[str] = ""
    """For the text's frame, when there are lines above it."""
    placeholder: ClassVar[str] = ""

    def __init__(self, desk: Desk, key: str) -> None:
        self.desk, self.key = desk, key
        self.text: OpenText | None = None
        self.redraw: Callable[[], None] = lambda: None
        """For lines that it works out after they were asked for."""

    @classmethod
    def listed(cls, desk: Desk) -> Iterable[Listing]:
        return ()

    @classmethod
    @abstractmethod
    def exists(cls, desk: Desk, key: str) -> bool: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def address(self) -> tuple[str, str]:
        return self.kind, self.key

    def lines(self, width: int) -> Sequence[SubjectLine]:
        """Asked again after each change to the campaign or the game at the cursor, but not for typing."""
        return ()
