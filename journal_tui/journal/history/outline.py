"""The chapter tree in reading order: numbered, searched, and narrowed to a storyline."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.history.parts import chapters_in
from journal_tui.prose.scene_marks import labels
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

    @cached_property
    def parts(self) -> dict[int, str]:
        """The title of each part, by the chapter that it begins at."""
        return headings.parts(self.campaign.read)

    @cached_property
    def titles(self) -> dict[int, str]:
        return headings.titles(self.campaign.read)

    @cached_property
    def synopses(self) -> dict[int, str]:
        """Of those that have one."""
        return headings.synopses(self.campaign.read)

    @cached_property
    def with_plans(self) -> set[int]:
        return headings.planned(self.campaign.read)

    def part(self, first: int) -> list[int]:
        return chapters_in(self.tree, self.parts, first)

    def words_in(self, chapters: Iterable[int]) -> int:
        return sum(self._headings[chapter][2] for chapter in chapters)

    def chapters(self, query: str = "", pov: str | None = None) -> list[int]:
        """Those that are called so, or have every word in the titles and summaries of their scenes."""
        found = list(self.depths)
        if pov is not None:
            found = [chapter for chapter in found if pov in self._headings[chapter][1]]
        if words := _plain(query).split():
            inside = self._scene_texts
            found = [
                each
                for each in found
                if self._has(each, words) or all(word in inside.get(each, "") for word in words)
            ]
        if query.strip().isdecimal():
            found.sort(key=lambda chapter: str(self.numbers[chapter]) != query.strip())
        return found

    def is_called(self, chapter: int, query: str) -> bool:
        """Whether each word is its number, or is in its title, part, status, synopsis or points of view."""
        return self._has(chapter, _plain(query).split())

    def _has(self, chapter: int, words: list[str]) -> bool:
        return all(word in self._texts[chapter] or word == str(self.numbers[chapter]) for word in words)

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

    @cached_property
    def _scene_texts(self) -> dict[int, str]:
        found: dict[int, list[str]] = {}
        for chapter, text in headings.passages_with_labels(self.campaign.read):
            found.setdefault(chapter, []).extend(labels(text))
        return {chapter: _plain(" ".join(texts)) for chapter, texts in found.items()}


def says(text: str, query: str) -> bool:
    text = _plain(text)
    return all(word in text for word in _plain(query).split())


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))
