"""The chapter tree in reading order: numbered, searched, and narrowed to a storyline."""

import re
import unicodedata
from functools import cached_property

from journal_tui.journal.campaign import Campaign
from journal_tui.storage import headings

_ACCENTS = re.compile("[\u0300-\u036f]")


class Outline:
    """As the campaign stood when it was made."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.tree = tree = campaign.tree
        self.depths = dict(tree.walk())
        """How many branchings from the main line each chapter is, in reading order."""
        self.numbers: dict[int | None, int] = {None: 0}
        for chapter in self.depths:
            self.numbers[chapter] = self.numbers[tree.parents[chapter]] + 1

    def starts_branch(self, chapter: int) -> bool:
        return self.tree.children(self.tree.parents[chapter])[0] != chapter

    def chapters(self, query: str = "", pov: str | None = None) -> list[int]:
        """Those with every word in their title, status, synopsis or points of view, or with that number."""
        found = list(self.depths)
        if pov is not None:
            found = [chapter for chapter in found if pov in self._headings[chapter][1]]
        for word in _plain(query).split():
            texts, numbers = self._texts, self.numbers
            found = [each for each in found if word in texts[each] or word == str(numbers[each])]
        if query.strip().isdecimal():
            found.sort(key=lambda chapter: str(self.numbers[chapter]) != query.strip())
        return found

    def totals(self, pov: str | None = None) -> tuple[int, int]:
        """Chapters and words, on every branch."""
        if pov is None:
            return self.campaign.read.totals()
        words = [words for _, povs, words in self._headings.values() if pov in povs]
        return len(words), sum(words)

    def storylines(self) -> list[str]:
        """Everyone from whose point of view a chapter is told."""
        told = "".join({povs for _, povs, _ in self._headings.values()})
        return [who for who in self.campaign.cast if who in told]

    @cached_property
    def _headings(self) -> dict[int, tuple[str, str, int]]:
        return {row[0]: row[1:] for row in headings.searchable(self.campaign.read)}

    @cached_property
    def _texts(self) -> dict[int, str]:
        told = self.storylines()
        names = {
            povs: " ".join(self.campaign.name_of(who) for who in told if who in povs)
            for povs in {povs for _, povs, _ in self._headings.values()}
        }
        return {key: _plain(f"{text} {names[povs]}") for key, (text, povs, _) in self._headings.items()}


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))
