"""A chapter being edited: prose and cards under one cursor, one selection and one typing undo."""

from collections import Counter
from collections.abc import Iterable
from weakref import WeakSet

from journal_tui.prose import tape as tapes
from journal_tui.prose.blocks import Block
from journal_tui.prose.history import History
from journal_tui.prose.splices import Splice, Splices, apply, moved
from journal_tui.prose.tally import Tally
from journal_tui.prose.tape import CARD, CLOSE, OPEN, TapeLine
from journal_tui.prose.text import clean_text


class Bookmark:
    """A place that stays with its words through every edit, for as long as anyone holds it."""

    def __init__(self, document: "Document") -> None:
        self.document, self.place, self.on_card = document, document.cursor, document.on_card
        document.bookmarks.add(self)


class Document:
    """Places are offsets in `tape`. On a card, `cursor` is the card's start and `on_card` is set."""

    def __init__(self, blocks: Iterable[Block] = (), words: int | None = None) -> None:
        """Giving the `words` spares counting them."""
        self.tape = tapes.encode(blocks)
        self.cursor = 0
        self.on_card = False
        self.anchor: int | None = None
        self.view_start = 0  # the top of the screen, which must stay with its text
        self.bookmarks: WeakSet[Bookmark] = WeakSet()
        self.edits = 0
        self.cards_locked = False
        self.takes_cards = True  # only a chapter does
        self.history = History()
        self.tally = Tally(self.tape, words)
        self._line_made_at = -1
        self._departed: set[int] = set()  # cards that are no longer ours to bring back

    def blocks(self) -> list[Block]:
        return tapes.decode(self.tape)

    @property
    def words(self) -> int:
        return self.tally.words

    # Where the cursor is

    def line(self) -> TapeLine:
        """The paragraph or card under the cursor."""
        card = tapes.card_from(self.tape, self.cursor) if self.on_card else None
        return card or tapes.line_at(self.tape, self.cursor)

    def current_line(self) -> str:
        line = self.line()
        return "" if self.on_card else self.tape[line.start : line.end]

    def cursor_place(self) -> tuple[int, int]:
        """The cursor as (index in `blocks()`, offset in that run)."""
        start = self.cursor if self.on_card else self.tape.rfind(CLOSE, 0, self.cursor) + 1
        return len(tapes.decode(self.tape[:start])), self.cursor - start

    def card_at_cursor(self) -> int | None:
        return self.line().card if self.on_card else None

    def next_card(self) -> int | None:
        """The first card after the cursor, and so never the one that it rests on."""
        start = self.tape.find(OPEN, self.cursor + self.on_card)
        card = tapes.card_from(self.tape, start) if start >= 0 else None
        return card.card if card else None

    def selection(self) -> tuple[int, int] | None:
        if self.anchor is None or self.anchor == self.cursor:
            return None
        return min(self.anchor, self.cursor), max(self.anchor, self.cursor)

    def selected_tape(self) -> str:
        start, end = self.selection() or (0, 0)
        return self.tape[start:end]

    def selected_text(self) -> str:
        return "\n".join(tapes.runs_in(self.selected_tape()))

    # Moving it

    def move(self, place: int, *, select: bool = False, on_card: bool = False) -> None:
        """Go to `place`, or onto the card that starts there. A selection takes cards whole."""
        if not select:
            self.anchor = None
        else:
            if self.anchor is None:
                self.anchor = self.line().end if self.on_card and place <= self.cursor else self.cursor
            card = tapes.card_from(self.tape, place) if on_card else None
            if card and place >= self.anchor:
                place = card.end
        self.cursor, self.on_card = place, on_card and not select
        self.history.end_streak()

    def select(self, start: int, end: int) -> None:
        self.move(start)
        self.move(end, select=start != end)

    def go_to(self, block_index: int, offset: int = 0, length: int = 0) -> None:
        """Go to a card, or to a place in a run, and select `length` characters from there."""
        blocks, block_index = self.blocks(), max(0, block_index)
        if block_index >= len(blocks):
            self.go_to_end()
            return
        start, block = len(tapes.encode(blocks[:block_index])), blocks[block_index]
        if isinstance(block, int):
            self.move(start, on_card=True)
        else:
            low, high = (min(max(0, edge), len(block)) for edge in (offset, offset + length))
            self.select(start + low, start + high)

    def go_to_bookmark(self, bookmark: Bookmark) -> None:
        """It may be from an earlier document of the same text."""
        if (earlier := bookmark.document) is not self:
            earlier.sync(self.blocks())
        place = min(bookmark.place, len(self.tape))
        self.move(place, on_card=bookmark.on_card and self.tape[place : place + 1] == OPEN)

    def go_to_end(self) -> None:
        self.move(len(self.tape))

    def go_after_card(self, card: int) -> None:
        """Go to an empty line right after a card. Making one counts in `edits`, but isn't undone."""
        found = self._find_card(card)
        if found is None:
            return
        if parting := self._parting_from_text_at(found.end):
            self._take_in([Splice(found.end, found.end, parting)])
            self.edits += 1
        self.move(found.end)

    # Editing

    def insert(self, text: str) -> None:
        """Put text at the cursor, in place of the selection, as one step of undo."""
        self.put(clean_text(text))

    def put(self, piece: str, streak: str = "") -> None:
        """Insert a piece of tape. On a card, it goes on a line of its own after the card."""
        if self.on_card:
            place = self.line().end
            piece = "" if piece == "\n" else piece
            parting = "" if piece.endswith(CLOSE) else self._parting_from_text_at(place)
            self.edit([Splice(place, place, piece + parting)], place + len(piece), streak)
        else:
            start, end = self.selection() or (self.cursor, self.cursor)
            self.replace(start, end, piece, streak)

    def replace(self, start: int, end: int, piece: str = "", streak: str = "") -> None:
        """Replace a stretch of tape, and leave the cursor after the new piece."""
        kept = CARD.finditer(self.tape, start, end) if self.cards_locked else ()
        edges = [start, *(edge for card in kept for edge in card.span()), end]
        change = [Splice(low, high) for low, high in zip(edges[::2], edges[1::2], strict=True)]
        change[0] = change[0]._replace(text=piece)
        self.edit(change, start + len(piece), streak)

    def clear_line(self) -> None:
        if not self.on_card:
            line = self.line()
            self.replace(line.start, line.end)

    def edit(self, change: Splices, cursor: int, streak: str = "") -> None:
        """Make a change as the writer: it counts in `edits`, and can be undone."""
        change = [splice for splice in change if splice.text or splice.start < splice.end]
        if change:
            self.history.record(self._apply(change), streak)
            self.edits += 1
        self.cursor, self.anchor, self.on_card = cursor, None, False

    def undo(self) -> bool:
        return self._step(self.history.undos, self.history.redos)

    def redo(self) -> bool:
        return self._step(self.history.redos, self.history.undos)

    def _step(self, source: list[Splices], target: list[Splices]) -> bool:
        if not source or (self.cards_locked and self._moves_cards(source[-1])):
            return False
        inverse = self._apply(source.pop())
        target.append(inverse)
        self.edits += 1
        self.move(inverse[-1].end)
        self._drop_strays(inverse)
        return True

    def _moves_cards(self, change: Splices) -> bool:
        return any(OPEN in text or OPEN in self.tape[start:end] for start, end, text in change)

    def _drop_strays(self, inverse: Splices) -> None:
        """Of the cards that a step brought back, remove those that now stand somewhere else."""
        restored = [card for start, end, _ in inverse for card in CARD.finditer(self.tape, start, end)]
        standing = Counter(tapes.cards_in(self.tape) if restored else ())
        strays = [card for card in restored if int(card[1]) in self._departed or standing[int(card[1])] > 1]
        if strays:
            self._take_in([Splice(*card.span(), self._parting(*card.span())) for card in strays])

    def _parting(self, start: int, end: int) -> str:
        """What must take a card's place, so that two paragraphs don't run together."""
        return "\n" if tapes.line_at(self.tape, start).start < start and end < len(self.tape) else ""

    # Cards that travel by the clipboard

    def hand_over(self, cards: Iterable[int], to: "Document") -> set[int]:
        """Give up those of `cards` that were cut from here and stand nowhere, and say which."""
        free = set(cards) - self._departed - {*tapes.cards_in(self.tape), *tapes.cards_in(to.tape)}
        self._departed |= free
        to._departed -= free
        return free

    # Changes from outside

    def sync(self, blocks: Iterable[Block], by_another: bool = False) -> None:
        """Become `blocks`, while the cursor, the selection and the undo stay with their words.

        If another's words arrive on the empty line that the writer is at, they get a new one below those.
        """
        tape = tapes.encode(blocks)
        if tape == self.tape:
            return
        from journal_tui.prose.diff import difference

        self._departed = self._departed.union(tapes.cards_in(self.tape)).difference(tapes.cards_in(tape))
        change = difference(self.tape, tape)
        waiting = not (self.on_card or self.selection() or self.current_line())
        below = moved(self.cursor, change, after=True)
        self._take_in(change)
        if waiting and (by_another or self._line_made_at == self.edits):
            self.open_line_at(below)

    def open_line_at(self, place: int) -> None:
        """Go to an empty line there. Making one is no edit, and is stored only once it has been typed on."""
        start, end, _ = tapes.line_at(self.tape, place)
        if start < end:
            at = start if place == start else end
            self._take_in([Splice(at, at, "\n\n")])
            place, self._line_made_at = at if place == start else at + 2, self.edits
        self.cursor = place

    def _take_in(self, change: Splices) -> None:
        card = self.card_at_cursor()
        self._apply(change)
        self.history.make_way_for(change)
        selection = self.selection()
        if self.anchor is not None:
            self.anchor = moved(self.anchor, change, after=self.anchor < self.cursor)
        self.cursor = moved(self.cursor, change, after=selection is not None and self.cursor == selection[0])
        found = None if card is None else self._find_card(card)
        self.on_card = found is not None
        if found:
            self.cursor = found.start

    def _apply(self, change: Splices) -> Splices:
        self.tape, inverse = apply(self.tape, change)
        self.tally.follow(change, self.tape)
        self.view_start = moved(self.view_start, change)
        for bookmark in self.bookmarks:
            bookmark.place = moved(bookmark.place, change)
        return inverse

    def _find_card(self, card: int) -> TapeLine | None:
        start = self.tape.find(tapes.card_mark(card))
        return tapes.card_from(self.tape, start) if start >= 0 else None

    def _parting_from_text_at(self, place: int) -> str:
        """What it takes for a line typed here to have a blank one under it, if prose follows."""
        following = self.tape[place : place + 2]
        text = following.lstrip("\n")
        return "\n" * (2 - len(following) + len(text)) if text[:1] not in ("", OPEN) else ""
