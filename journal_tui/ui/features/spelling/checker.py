"""Marks a desk's misspelt words as they come into view."""

import re
from collections.abc import Iterable
from functools import cached_property

from journal_tui.journal.campaign import PACK
from journal_tui.prose.blocks import Mark
from journal_tui.prose.spelling import root_of, words_to_check
from journal_tui.story.rows import encode
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, CursorMoved, DeskClosed
from journal_tui.ui.desk.texts import OpenText
from journal_tui.ui.features.spelling.link import SpellingProcess
from journal_tui.ui.shell.events import PreferencesChanged

DICTIONARY = "dictionary"
"""The campaign's setting that lists the writer's own words."""
_GATHERING = 0.2
"""Seconds for which new words are collected before the process is asked."""

_checkers: "dict[Desk, Checker]" = {}


def checker_of(desk: Desk) -> "Checker":
    if desk not in _checkers:
        _checkers[desk] = Checker(desk)
    return _checkers[desk]


class Checker:
    def __init__(self, desk: Desk) -> None:
        self.link = SpellingProcess(desk.shell.preferences.language)
        self.own: dict[str, str] = {}
        """The cast's names and the campaign's dictionary, by their roots."""
        self.ignored: set[str] = set()
        self._desk = desk
        self._sources: list[str] = []
        self._unknown: dict[str, bool] = {}
        self._waiting: set[str] = set()
        self._asking = False
        self._typing: OpenText = desk.text
        self._edits = desk.document.edits
        self._typed_at: int | None = None
        desk.editors.markers.append(self._marks)
        desk.events.on(CursorMoved, self._follow_cursor)
        desk.events.after(CampaignChanged, self.learn)
        desk.events.after(PreferencesChanged, self._follow_preferences)
        desk.events.after(DeskClosed, self._close)
        self.learn()

    def is_wrong(self, word: str) -> bool:
        """As far as is known: see `look_up`."""
        if not self._unknown.get(word):
            return False
        root = root_of(word)
        roots = {root, root.removesuffix("s")}
        return not any(
            each in known for known in (self.own, self.ignored, self._game_words) for each in roots
        )

    @cached_property
    def _game_words(self) -> set[str]:
        """The names that the rules bring with them: houses, spells, places."""
        pack = encode(self._desk.campaign.settings[PACK])
        return {name.casefold() for name in set(re.findall("[A-Z][a-z]{2,}", pack))}

    async def look_up(self, words: Iterable[str]) -> bool:
        """Says whether any that were new are wrong."""
        link, new = self.link, list({word for word in words if word not in self._unknown})
        unknown = set(await link.unknown(new)) if new else set()
        if link is self.link:
            self._unknown |= {word: word in unknown for word in new}
        return bool(unknown)

    def learn(self) -> None:
        campaign = self._desk.campaign
        sources = [campaign.name, *campaign.settings.get(DICTIONARY, ())]
        for person in campaign.cast.values():
            sources += () if person.shelf else (person.name, *person.aliases)
        if sources != self._sources:
            self._sources = sources
            names = " ".join(sources)
            self.own = {root_of(word): word for *_, word in words_to_check(f" {names.lower()} {names}")}
            self._desk.editors.repaint()

    def _marks(self, paragraph: str) -> list[Mark]:
        desk, document = self._desk, self._typing.document
        if not desk.shell.preferences.spelling:
            return []
        typing = document.edits != self._edits or document.cursor == self._typed_at
        cursor = (
            document.cursor - document.line().start if typing and paragraph == document.current_line() else -2
        )
        marks = []
        for start, end, word in words_to_check(paragraph):
            unknown = self._unknown.get(word)
            if unknown is False or start < cursor <= end + paragraph.startswith(("'", "’"), end):
                continue
            if unknown is None:
                self._waiting.add(word)
            elif self.is_wrong(word):
                marks.append((start, end, "misspelt"))
        if self._waiting and not self._asking:
            self._asking = True
            desk.shell.later(_GATHERING, lambda: desk.shell.spawn(self._ask))
        return marks

    async def _ask(self) -> None:
        """If the process fails for good, `_asking` stays set, so the writer is told only once."""
        while self._waiting:
            words, self._waiting = self._waiting, set()
            if await self.look_up(words) and not self._desk.closed:
                self._desk.editors.repaint()
        self._asking = False

    def _follow_cursor(self, event: CursorMoved) -> None:
        """The word being typed is spared until the cursor leaves it."""
        document = event.text.document
        if event.text is not self._typing:
            self._typing, self._edits = event.text, -1
        if document.edits != self._edits:
            self._edits, self._typed_at = document.edits, document.cursor
        elif self._typed_at not in (None, document.cursor):
            self._typed_at = None
            self._desk.editors.repaint()

    def _follow_preferences(self) -> None:
        preferences = self._desk.shell.preferences
        if preferences.language != self.link.language or not preferences.spelling:
            self.link.close()
            self.link, self._unknown, self._asking = SpellingProcess(preferences.language), {}, False
        self._desk.editors.repaint()

    def _close(self) -> None:
        self.link.close()
        del _checkers[self._desk]
