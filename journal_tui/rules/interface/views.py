"""What a rule system tells the panes, which name no game. All text may hold mentions."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "good", "bad", "quiet", "accent"]


class Offer(Struct, frozen=True, kw_only=True):
    """An action in the move picker."""

    action: str
    title: str
    standing: Literal["next", "owed", "may", "plain", "more"] = "plain"
    """The picker sorts in this order. "more" is bookkeeping, which the side pane leaves out."""
    modifier: str = ""
    """A few characters: "+2", "d8+d4"."""
    odds: tuple[tuple[str, Fraction], ...] = ()
    """Each result's name and exact chance, best first."""
    misses: tuple[str, ...] = ()
    """The results that don't count as success; without any, the last."""
    blocked: str = ""
    """Why it can't be played now, as a sentence."""
    summary: str = ""
    """One line: what it is for, or where its modifier comes from."""
    other: str | None = None
    settings: dict[str, str] = {}
    """With `other`, what taking this offer puts in the request."""
    in_app: dict[str, str] = {}
    """Further settings, which change only how the app asks."""
    solo: bool = False
    """It has no other party, so a name typed after it says who plays it."""
    actor: str | None = None
    """Who plays it, if not whoever the offers were asked for."""
    command: str = ""
    """The app runs this command with the action, and plays nothing."""

    @property
    def chance(self) -> Fraction | None:
        if not self.odds:
            return None
        return 1 - sum((dict(self.odds)[key] for key in self.misses or [self.odds[-1][0]]), Fraction(0))


class SheetRow(Struct, frozen=True):
    """A line of a sheet, which is 22 to 30 columns wide. A row with only a label is a heading."""

    label: str
    value: str = ""
    key: str = ""
    """The field behind it, for editing it and for "why is this 4?"."""
    meter: tuple[int, int] | None = None
    """Filled and total, drawn as pips or a bar."""
    tone: Tone = "plain"
    secret: bool = False
    key_figure: bool = False
    """Also shown in the party overview and, where the side panes are folded away, above the text."""
    ticks: int | None = None
    """Where each pip of the meter is a box of four ticks."""

    @property
    def text(self) -> str:
        """The row as plain words."""
        value = self.value or (f"{self.meter[0]}/{self.meter[1]}" if self.meter else "")
        return f"{self.label}: {value}" if self.label and value else self.label or value


class TieRow(Struct, frozen=True):
    other: str
    text: str
    tone: Tone = "plain"
    secret: bool = False


class LooseEnd(Struct, frozen=True):
    who: str
    kind: str
    """A word or two: "goal", "owed move", "favor", "enemy", "vow"."""
    text: str
    other: str | None = None


Span = tuple[str, Tone]


class View(Struct, frozen=True):
    """A system's own picture, such as a board or a contest tracker."""

    title: str
    rows: list[list[Span]]
