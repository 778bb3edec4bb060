"""Completing a link to a page, someone in the cast or a chapter."""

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
    def _titles(self) -> dict[str, str]:
        """With their words as search sees them. A page comes before a chapter, and a short title first."""
        links = Links(self._desk.campaign)
        aliases = (alias for page in links.pages if page.person for alias in page.person.aliases)
        pages = sorted([*(page.title for page in links.pages), *aliases], key=len)
        titles = map(linkable, [*pages, *(chapter.title for chapter in links.chapters.values())])
        return {title: f" {folded(title)}" for title in titles if title}

    def _offer(self, typed: str) -> None:
        if not typed.isprintable() or any(mark in typed for mark in "[]|"):
            self.end()
            return
        wanted, name, titles = f" {folded(typed)}", " ".join(typed.split()), self._titles
        found = list(titles) if wanted.strip() else [title for title in titles if name in title]
        for word in (f" {word}" for word in wanted.split()):
            found = [title for title in found if word in titles[title]]
        found.sort(key=lambda title: (titles[title] != wanted, not titles[title].startswith(wanted)))
        self._choices = found[:MOST_CHOICES]
        self._stranger = "" if name.casefold() in map(str.casefold, self._choices) else name
        self._choices += [self._stranger] if self._stranger else []

    def _take(self, choice: str, known: bool) -> None:
        closed = self._document.tape.startswith(CLOSING, self._document.cursor)
        self._put(written(choice), len(CLOSING) if closed else 0)
        if not known:
            self._desk.say(f"{self._desk.key_for('page')} on the link makes the page.")

    def _as_new(self, name: str) -> str:
        return f"“{name}” (no page yet)"
