"""Something that is rolled line by line, and isn't in the story until it is kept."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from journal_tui.journal.folding import Spot
from journal_tui.story.rows import Person

REGION = "region"


class RolledPart(NamedTuple):
    key: str
    label: str
    text: str
    is_switch: bool = False
    """It isn't rolled: a reroll turns it to its next setting."""


class Rollable(ABC):
    title = ""

    @property
    @abstractmethod
    def name(self) -> str:
        """As it has been rolled, if it has."""

    @abstractmethod
    def results(self) -> list[RolledPart]: ...

    @abstractmethod
    def reroll(self, key: str | None = None) -> None:
        """One result, and any that hang on it; or all of them."""

    @abstractmethod
    def reword(self, key: str, text: str) -> None: ...

    def part(self, key: str) -> "Rollable | None":
        """Where a result has lines of its own."""
        return None

    @abstractmethod
    def keep(self, spot: Spot, name: str) -> Person:
        """As a page in the cast."""


def region_result(region: str, regions: Sequence[str]) -> list[RolledPart]:
    return [RolledPart(REGION, "Region", region, is_switch=True)] if regions else []


def next_region(region: str, regions: Sequence[str]) -> str:
    return regions[(regions.index(region) + 1) % len(regions)]
