"""A chapter open in the editor: its entries as blocks, and the editor's blocks saved back as entries."""

from bisect import bisect_left
from copy import copy
from itertools import chain, groupby
from operator import attrgetter

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import PASSAGE_BREAK, add_prose, keep_in_sight, position_at, set_prose
from journal_tui.journal.folding import Spot
from journal_tui.journal.revision_timing import Reviser
from journal_tui.prose.blocks import Block
from journal_tui.prose.words import count_words
from journal_tui.storage import tallies
from journal_tui.storage.connection import PATIENCE
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Entry, Shelf

WORTH_KEEPING = 3
"""Words that a deleted passage must have to go to the trash."""

_FEW = 100
_ESSENCE = attrgetter("id", "position", "body")

Run = list[Entry]
"""One card, or the passages between two cards."""


class Draft:
    def __init__(self, campaign: Campaign, chapter: int) -> None:
        self.campaign = campaign
        self.chapter = chapter
        self.conflict = False
        """The last save found that someone else had changed the same lines, and kept both versions."""
        self.played_line = ""
        """The latest `/move` line to be played. It has become a card, so it is not for the trash."""
        self._reviser = Reviser(campaign.read, chapter)
        row = campaign.chapter(chapter)
        self._uid, self._in_story = row.uid, row.kind == "chapter"
        self._seen = self._clock = self._agreed = -1
        self._blocks: list[Block] = []
        self.reload()

    def reload(self) -> None:
        campaign = self.campaign
        # After a move of our own, all but a few of a long chapter's entries are as they were.
        written = None if self.stale else campaign.read.entries_since(self._clock, _FEW)
        if written is None:
            self._take(campaign.read.entries(self.chapter))
        elif written:
            entries = {entry.id: entry for entry in (*self.entries, *written)}.values()
            here = [entry for entry in entries if entry.chapter == self.chapter and not entry.shelf]
            self._take(sorted(here, key=attrgetter("position", "id")))
        self._seen = campaign.outside_changes
        self._clock = self._agreed = campaign.row.version

    @property
    def current(self) -> bool:
        """Its cards are the campaign's."""
        return not self.stale and self.campaign.row.play_version <= self._clock

    @property
    def stale(self) -> bool:
        """Another process has changed the campaign since the last `reload`."""
        return self._seen != self.campaign.outside_changes

    def displaced(self) -> bool:
        """The rows that it was loaded from are gone, as after the restore of an earlier backup."""
        if not self.stale:
            return False
        read = self.campaign.read
        try:
            if self.campaign.chapter(self.chapter).uid != self._uid:
                return True
            here = {entry.uid for entry in read.entries(self.chapter)}
            return any(
                each.uid not in here and read.get(Entry, each.id).uid != each.uid for each in self.entries
            )
        except Refusal:
            return True

    def blocks(self) -> list[Block]:
        return list(self._blocks)

    def neighbours(self, card: int) -> tuple[Entry | None, list[Entry]]:
        """The entry above a card, and the nearest of those below it. Blank passages don't count."""
        entry = self.cards.get(card)
        at = bisect_left(self.entries, entry.position, key=attrgetter("position")) if entry else 0
        above = [each for each in self.entries[max(0, at - _FEW) : at] if each.body.strip()]
        below = [each for each in self.entries[at + 1 : at + _FEW] if each.body.strip()]
        return (above[-1] if above else None), below if entry else []

    def spot(self, block: int, offset: int = 0) -> Spot:
        """The spot at a place in `blocks()`."""
        if block >= len(self._runs):
            return Spot(self.chapter)
        run = self._runs[block]
        for entry in run[:-1]:
            if offset < len(entry.body) + len(PASSAGE_BREAK):
                return Spot(self.chapter, entry.id, offset)
            offset -= len(entry.body) + len(PASSAGE_BREAK)
        return Spot(self.chapter, run[-1].id, offset)

    def place(self, spot: Spot) -> tuple[int, int]:
        """The block and offset of a spot; the chapter's end if its entry isn't here."""
        for block, run in enumerate(self._runs):
            offset = spot.offset
            for entry in run:
                if entry.id == spot.before:
                    return block, offset
                offset += len(entry.body) + len(PASSAGE_BREAK)
        return len(self._runs), 0

    def save(self, blocks: list[Block], patience: float = PATIENCE) -> None:
        """Stores what differs from the entries as last loaded or saved. If `stale` after it, reload."""
        self.conflict = False
        if blocks == self._blocks:
            return
        # If the save fails, its revision goes with it, and the next try must know that one is still due.
        campaign, reviser = self.campaign, copy(self._reviser)
        with campaign.edit(patience=patience) as edit:
            if self.displaced():
                raise Refusal("The journal has been restored from a backup.")
            edit.update(campaign.row, shelf=Shelf.LIVE)
            if self._in_story:
                campaign.work_on(self.chapter)
            if overtaken := self._overtaken():
                self._merge(edit, blocks, reviser)
            else:
                keep_in_sight(campaign, edit, self.chapter)
                retyped = self._retype(edit, blocks)
                runs = retyped or _in_runs(self._store(edit, blocks))
                entries = list(chain.from_iterable(runs))
                self._count(_words(entries) - self.words)
                reviser.follow_save(self.entries, entries)
        self._reviser = reviser
        if overtaken:
            # Until a reload the editor has only these blocks, so a further save must merge again.
            self._blocks, self._seen = list(blocks), -1
        else:
            self._take(entries, runs, list(blocks) if retyped else None)
            self._agreed = campaign.row.version

    def _count(self, words: int) -> None:
        """The day's words are the story's, and not the notebook's."""
        if self._in_story:
            tallies.add(self.campaign.read, words)

    def _overtaken(self) -> bool:
        """Whether the chapter's entries are no longer those that the editor began from."""
        if self._seen < 0:
            return True
        if self._agreed == self.campaign.row.version:
            return False
        stored, own = (
            list(map(_ESSENCE, side)) for side in (self.campaign.read.entries(self.chapter), self.entries)
        )
        return stored != own

    def _merge(self, edit: Edit, blocks: list[Block], reviser: Reviser) -> None:
        from journal_tui.journal.merging.windows import merge_typing

        campaign, read = self.campaign, self.campaign.read
        before = read.entries(self.chapter)
        self.conflict = merge_typing(
            campaign, edit, self.chapter, self._blocks, blocks, self.cards, self._agreed
        )
        was, now = (
            sum(count_words(b) for b in side if isinstance(b, str)) for side in (self._blocks, blocks)
        )
        self._count(now - was)
        reviser.follow_save(before, read.entries(self.chapter))

    def _take(
        self, entries: list[Entry], runs: list[Run] | None = None, blocks: list[Block] | None = None
    ) -> None:
        self.entries, self.words = entries, _words(entries)
        self.cards = {entry.id: entry for entry in entries if entry.kind != "prose"}
        self._runs = runs or _in_runs(entries)
        self._blocks = blocks or [_block(run) for run in self._runs]

    def _retype(self, edit: Edit, blocks: list[Block]) -> list[Run] | None:
        """The usual save, in which one passage has changed and nothing else has. None for any other."""
        if len(blocks) != len(self._blocks):
            return None
        index, *others = (index for index, old in enumerate(self._blocks) if old != blocks[index])
        text, (entry, *more) = blocks[index], self._runs[index]
        if others or more or entry.kind != "prose" or not isinstance(text, str):
            return None
        following = self._runs[index + 1][0] if index + 1 < len(blocks) else None
        return [*self._runs[:index], [self._put(edit, entry, text, following)], *self._runs[index + 1 :]]

    def _store(self, edit: Edit, blocks: list[Block]) -> list[Entry]:
        """Works from the last block back, so that each new or moved entry knows what it stands before."""
        sources, unclaimed = self._match(blocks)
        stored: list[Entry] = []
        for index in reversed(range(len(blocks))):
            block, run = blocks[index], sources.get(index, [])
            if run and block == _block(run):
                parts: list[tuple[Entry | None, str]] = [(entry, entry.body) for entry in run]
            elif isinstance(block, int):
                parts = [(self.campaign.read.get(Entry, block), "")]
            else:
                parts, spare = _share_out(block, run)
                unclaimed += spare
            for entry, text in reversed(parts):
                stored.append(self._put(edit, entry, text, stored[-1] if stored else None))
        for entry in unclaimed:
            self._remove(edit, entry, blocks)
        return stored[::-1]

    def _match(self, blocks: list[Block]) -> tuple[dict[int, Run], list[Entry]]:
        """The run that each block came from: the same card or text, else the one beside the same card."""
        free = dict(enumerate(self._runs))
        sources: dict[int, Run] = {}
        for clue in (_itself_after_card, _itself_in_words, _card_before, _itself, _card_after):
            old = {clue(self._blocks, index): index for index in free}
            for index in range(len(blocks)) if old else ():
                if index not in sources and (found := old.pop(clue(blocks, index), None)) is not None:
                    sources[index] = free.pop(found)
        return sources, [entry for run in free.values() for entry in run]

    def _put(self, edit: Edit, entry: Entry | None, text: str, following: Entry | None) -> Entry:
        spot = Spot(self.chapter, following.id if following else None)
        if entry is None:
            return add_prose(edit, spot, text)
        if entry.kind == "prose" and text != entry.body:
            entry = set_prose(edit, entry, text)
        if entry.chapter != self.chapter or (following and entry.position >= following.position):
            entry = edit.update(entry, chapter=self.chapter, position=position_at(edit, spot))
        return edit.update(entry, shelf=Shelf.LIVE) if entry.shelf else entry

    def _remove(self, edit: Edit, entry: Entry, blocks: list[Block]) -> None:
        if entry.kind == "prose":
            joined = any(isinstance(block, str) and entry.body.strip() in block for block in blocks)
            if joined or entry.words < WORTH_KEEPING or entry.body.strip() == self.played_line.strip():
                edit.update(entry, shelf=Shelf.GONE)
                return
        edit.update(entry, shelf=Shelf.TRASH)


def _words(entries: list[Entry]) -> int:
    return sum(map(attrgetter("words"), entries))


def _in_runs(entries: list[Entry]) -> list[Run]:
    return [
        list(run) for _, run in groupby(entries, lambda entry: None if entry.kind == "prose" else entry.id)
    ]


def _block(run: Run) -> Block:
    if run[0].kind != "prose":
        return run[0].id
    return run[0].body if len(run) == 1 else PASSAGE_BREAK.join(entry.body for entry in run)


def _share_out(text: str, run: Run) -> tuple[list[tuple[Entry | None, str]], Run]:
    """Gives edited text to the passages that it came from, and returns those left over too.

    Those at either end that weren't touched stay as they are, so an undone card can return between them.
    """
    head: list[tuple[Entry | None, str]] = []
    tail: list[tuple[Entry | None, str]] = []
    rest = list(run)
    while len(rest) > 1 and text.startswith(prefix := rest[0].body + PASSAGE_BREAK) and text != prefix:
        head.append((rest[0], rest.pop(0).body))
        text = text[len(prefix) :]
    while len(rest) > 1 and text.endswith(suffix := PASSAGE_BREAK + rest[-1].body) and text != suffix:
        tail.insert(0, (rest[-1], rest.pop().body))
        text = text[: -len(suffix)]
    # A passage that was deleted must be left over, to go to the trash, rather than take its neighbour's text.
    heir = next(
        (entry for entry in rest if entry.body.strip() and entry.body in text), rest[0] if rest else None
    )
    return [*head, (heir, text), *tail], [entry for entry in rest if entry is not heir]


def _itself(blocks: list[Block], index: int) -> object:
    return blocks[index]


def _itself_in_words(blocks: list[Block], index: int) -> object:
    """Text that can't be mistaken for other text, as an empty line can."""
    block = blocks[index]
    return block if isinstance(block, int) or block.strip() else object()


def _card_before(blocks: list[Block], index: int) -> object:
    block = blocks[index]
    return block if isinstance(block, int) else ("after", *blocks[max(index - 1, 0) : index])


def _card_after(blocks: list[Block], index: int) -> object:
    block = blocks[index]
    return block if isinstance(block, int) else ("before", *blocks[index + 1 : index + 2])


def _itself_after_card(blocks: list[Block], index: int) -> object:
    return blocks[index], _card_before(blocks, index)
