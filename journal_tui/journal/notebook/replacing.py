"""Finding text in the prose of chapters and pages, and replacing it as one action that can be undone."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import set_prose
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook.pages import every_page
from journal_tui.prose.finding import pattern_for
from journal_tui.prose.phrases import capital, counted
from journal_tui.prose.splices import Splice, apply
from journal_tui.prose.text import clean_text
from journal_tui.storage import revisions
from journal_tui.story.rows import Entry


class Match(NamedTuple):
    entry: Entry
    """The passage as it was when searched."""
    start: int
    end: int

    @property
    def chapter(self) -> int:
        return self.entry.chapter

    @property
    def spot(self) -> Spot:
        return Spot(self.entry.chapter, self.entry.id, self.start)

    @property
    def text(self) -> str:
        return self.entry.body[self.start : self.end]

    def replacement(self, new_text: str, keep_capital: bool) -> str:
        if not keep_capital:
            return new_text
        if self.text.isupper() and sum(map(str.isalpha, self.text)) > 1:
            return new_text.upper()
        if len(words := self.text.split()) > 1 and all(word[0].isupper() for word in words):
            return " ".join(map(capital, new_text.split(" ")))
        first = next(filter(str.isalpha, self.text), "")
        at = next((at for at, each in enumerate(new_text) if each.isalpha()), 0)
        return new_text[:at] + capital(new_text[at:]) if first.isupper() else new_text

    def context(self, reach: int = 30) -> tuple[str, str]:
        """Up to `reach` characters of its paragraph on either side."""
        body = self.entry.body
        before = body[max(0, self.start - reach) : self.start].rpartition("\n")[2]
        return before, body[self.end : self.end + reach].partition("\n")[0]


def passages(campaign: Campaign, chapters: Iterable[int] | None = None) -> Iterator[Entry]:
    """The prose of those chapters, or of every branch in reading order and then of every page by title."""
    if chapters is not None:
        return (
            entry for chapter in chapters for entry in campaign.read.entries(chapter) if entry.kind == "prose"
        )
    order = campaign.tree.reading_order()
    for page in sorted(every_page(campaign), key=lambda page: page.title.casefold()):
        if page.row is not None:
            order[page.row] = len(order)
    found = [entry for entry in campaign.read.entries_of_kind("prose") if entry.chapter in order]
    return iter(sorted(found, key=lambda entry: (order[entry.chapter], entry.position)))


def find(
    campaign: Campaign,
    text: str,
    chapters: Iterable[int] | None = None,
    whole_word: bool = False,
    match_case: bool = False,
) -> list[Match]:
    """Every match, in reading order."""
    return list(matches_in(passages(campaign, chapters), pattern_for(text, whole_word, match_case)))


def matches_in(prose: Iterable[Entry], pattern: re.Pattern[str]) -> Iterator[Match]:
    return (Match(entry, *found.span()) for entry in prose for found in pattern.finditer(entry.body))


def replace(campaign: Campaign, matches: Iterable[Match], new_text: str, keep_capitals: bool = False) -> int:
    """Says how many it replaced. If a passage has changed since it was searched, nothing is."""
    new_text = clean_text(new_text)
    return replace_each(campaign, [(match, match.replacement(new_text, keep_capitals)) for match in matches])


def replace_each(campaign: Campaign, changes: list[tuple[Match, str]]) -> int:
    """The same, with a text for each match."""
    if not changes:
        return 0
    matches, new_text = [match for match, _ in changes], changes[0][1]
    by_passage: dict[int, list[tuple[Match, str]]] = {}
    for match, text in changes:
        by_passage.setdefault(match.entry.id, []).append((match, text))
    chapters = list(dict.fromkeys(match.chapter for match in matches))
    label = f"replacing “{matches[0].text}” with “{new_text}” ({counted(len(matches), 'place')})"
    with campaign.edit(label, chapters[0] if len(chapters) == 1 else None) as edit:
        for chapter in chapters:
            revisions.cut(campaign.read, chapter, "before a replacement")
        for own in by_passage.values():
            entry = campaign.read.get(Entry, own[0][0].entry.id)
            if entry.shelf or entry.body != own[0][0].entry.body:
                raise Refusal("The text has changed since it was searched, so nothing was replaced.")
            change = _apart(sorted(Splice(match.start, match.end, text) for match, text in own))
            set_prose(edit, entry, apply(entry.body, change)[0])
    return len(matches)


def _apart(splices: list[Splice]) -> list[Splice]:
    """Matches of several searches may overlap. Of those that start together, the longest is kept."""
    kept: list[Splice] = []
    for splice in splices:
        if kept and splice.start == kept[-1].start:
            kept[-1] = splice
        elif not kept or splice.start >= kept[-1].end:
            kept.append(splice)
    return kept
