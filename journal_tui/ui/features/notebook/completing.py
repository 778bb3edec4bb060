"""Completing a link to a page, someone in the cast or a chapter."""

from collections.abc import Iterable
from functools import cached_property

from journal_tui.journal.notebook.links import Links
from journal_tui.prose.links import CLOSING, OPENING, linkable, written
from journal_tui.prose.terms import folded
from journal_tui.ui.features.cast.completing import MOST_CHOICES, Completion


class LinkCompletion(Completion):
    sign = OPENING
    longest = 120
    invitation = "links to the title that you type"

    @cached_property
    def _links(self) -> Links:
        return Links(self._desk.campaign)

    @cached_property
    def _titles(self) -> dict[str, str]:
        """A page comes before a chapter, and a short title first."""
        links = self._links
        aliases = (alias for page in links.pages if page.person for alias in page.person.aliases)
        pages = sorted([*(page.title for page in links.pages), *aliases], key=len)
        titles = map(linkable, [*pages, *(chapter.title for chapter in links.chapters.values())])
        return _with_words(titles)

    @cached_property
    def _unwritten(self) -> dict[str, str]:
        """Finding them reads every link, so it waits until nothing else matches."""
        return _with_words(self._links.unwritten())

    def _offer(self, typed: str) -> None:
        if not typed.isprintable() or any(mark in typed for mark in "[]|"):
            self.end()
            return
        name = " ".join(typed.split())
        self._choices = _matching(self._titles, name) or _matching(self._unwritten, name)
        self._stranger = "" if name.casefold() in map(str.casefold, self._choices) else name
        self._choices += [self._stranger] if self._stranger else []

    def _take(self, choice: str, known: bool) -> None:
        closed = self._document.tape.startswith(CLOSING, self._document.cursor)
        self._put(written(choice), len(CLOSING) if closed else 0)
        if choice not in self._titles:
            self._desk.say(f"{self._desk.key_for('page')} on the link makes the page.")

    def _as_new(self, name: str) -> str:
        return f"“{name}” (no page yet)"


def _with_words(titles: Iterable[str]) -> dict[str, str]:
    """As search sees them."""
    return {title: f" {folded(title)}" for title in titles if title}


def _matching(titles: dict[str, str], typed: str) -> list[str]:
    wanted = f" {folded(typed)}"
    found = list(titles) if wanted.strip() else [title for title in titles if typed in title]
    for word in (f" {word}" for word in wanted.split()):
        found = [title for title in found if word in titles[title]]
    found.sort(key=lambda title: (titles[title] != wanted, not titles[title].startswith(wanted)))
    return found[:MOST_CHOICES]
