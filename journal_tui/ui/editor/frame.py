"""What each row of the editor shows, as plain values. Rows that compare equal aren't repainted."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from journal_tui.prose.blocks import Mark
from journal_tui.prose.document import Document
from journal_tui.prose.graphemes import next_boundary, shown
from journal_tui.prose.tape import TapeLine
from journal_tui.prose.viewport import RowSpot, Viewport
from journal_tui.prose.wrapping import wrap

Marker = Callable[[str], Iterable[Mark]]

_GRADE_MARKS = {"hit": "✓", "weak": "~", "miss": "✗"}
_CACHE_SIZE = 256
_CACHED_CHARACTERS = 20_000_000


class RowPicture(NamedTuple):
    """A row's text and the kinds of style over it. Later spans lie on top."""

    text: str = ""
    spans: tuple[Mark, ...] = ()

    def with_notes_covered(self) -> "RowPicture":
        """Each letter keeps its place, so the cursor does too."""
        text = self.text
        for start, end in (span[:2] for span in self.spans if span[2] == "note"):
            text = text[:start] + "·" * (end - start) + text[end:]
        return self._replace(text=text)

    def pieces(self) -> list[tuple[str, tuple[str, ...]]]:
        """The text as it goes to the terminal, cut wherever its style changes."""
        edges = {0, len(self.text), *(edge for span in self.spans for edge in span[:2])}
        return [
            (shown(self.text[low:high]), tuple(kind for start, end, kind in self.spans if start <= low < end))
            for low, high in pairwise(sorted(edge for edge in edges if 0 <= edge <= len(self.text)))
        ]


class Painter:
    def __init__(self) -> None:
        self._markers: list[Marker] = []
        self._marked: dict[str, list[Mark]] = {}

    def use(self, markers: list[Marker]) -> None:
        """Style with these from now on, and ask them afresh."""
        self._markers = markers
        self._marked.clear()

    def pictures(self, view: Viewport, spots: list[RowSpot], cursor: RowSpot | None) -> list[RowPicture]:
        """One for each of `spots`. `cursor` is the row to draw the cursor in."""
        document, selection = view.document, view.document.selection()
        pictures: list[RowPicture] = []
        line, spans, caption = None, list[Mark](), ""
        for spot in spots:
            if spot.row.role == "gap":
                pictures.append(RowPicture())
            elif spot.line.card is not None:
                pictures.append(_card(view, spot, spot.line.card, cursor))
            else:
                if spot.line != line:
                    line, spans = spot.line, self._spans(view, spot.line, selection)
                    caption = _as_caption(document, line)
                place = document.cursor if spot == cursor else None
                if caption:
                    start, text = spot.row.start, spot.row.text
                    spot = spot._replace(row=spot.row._replace(text=caption[start : start + len(text)]))
                pictures.append(_prose(spot, spans, place))
        return pictures

    def _spans(self, view: Viewport, line: TapeLine, selection: tuple[int, int] | None) -> list[Mark]:
        text = view.document.tape[line.start : line.end]
        if text not in self._marked:
            if len(self._marked) >= _CACHE_SIZE or sum(map(len, self._marked)) > _CACHED_CHARACTERS:
                self._marked.clear()
            self._marked[text] = [span for marker in self._markers for span in marker(text)] if text else []
        notes = view.document.tally.notes_within(line.start, line.end)
        spans = self._marked[text] + [(start, end, "note") for start, end in notes]
        if selection:  # a selected match must stand out from the other matches, with or without color
            start, end = selection[0] - line.start, selection[1] - line.start
            spans.append((start, end, "cursor" if (start, end, "match") in spans else "selection"))
        return spans


def _as_caption(document: Document, line: TapeLine) -> str:
    """A picture's line without its markup, unless that is being edited. Each letter keeps its place."""
    if not document.tape.startswith("![", line.start):
        return ""
    from journal_tui.prose.pictures import alone_on

    text = document.tape[line.start : line.end]
    if (found := alone_on(text)) is None:
        return ""
    low, high = document.selection() or (document.cursor, document.cursor)
    words_end = line.start + len("![") + len(found.caption)
    if low == line.start + 1 or (high > words_end and low <= line.end):
        return ""
    return found.label.ljust(len(text))


def _prose(spot: RowSpot, spans: list[Mark], cursor: int | None) -> RowPicture:
    text, low = spot.row.text, spot.row.start
    if spot.line.start + low + len(text) == spot.line.end:
        text += " "  # the end of the paragraph, which the cursor or a selection can cover
    high = low + len(text)
    own = [
        (max(start, low) - low, min(end, high) - low, kind)
        for start, end, kind in spans
        if start < high and end > low
    ]
    if cursor is not None:
        offset = max(0, cursor - spot.line.start - low)
        own.append((offset, next_boundary(text, offset), "cursor"))
    if indent := spot.row.indent:
        text, own = " " * indent + text, [(start + indent, end + indent, kind) for start, end, kind in own]
    return RowPicture(text, tuple(own))


def _card(view: Viewport, spot: RowSpot, card: int, cursor: RowSpot | None) -> RowPicture:
    face, selection = view.face(card), view.document.selection()
    bar, kind = ("!", "problem") if face.problem else ("┋", "prompt") if face.open else ("┃", "bar")
    if face.grade and not face.problem and spot.nth == view.first_row(spot.line):
        bar, kind = _GRADE_MARKS[face.grade], face.grade
    text = f"{bar} {spot.row.text}"
    spans = [(0, 1, f"card-{kind}"), (2, len(text), f"card-{spot.row.role}")]
    if selection and selection[0] <= spot.line.start < selection[1]:
        spans.append((0, len(text), "selection"))
    elif cursor and cursor.line == spot.line and view.document.on_card:
        text = f"{'▶' if spot == cursor else bar}{text[1:]}".ljust(view.width)
        spans.append((0, len(text), "card-current"))
    return RowPicture(text, tuple(spans))


def placeholder_pictures(text: str, width: int, with_cursor: bool) -> list[RowPicture]:
    rows = [line[start:end] or " " for line in text.split("\n") for start, end in wrap(line, width)]
    pictures = [RowPicture(row, ((0, len(row), "placeholder"),)) for row in rows]
    if with_cursor:
        pictures[0] = RowPicture(rows[0], (*pictures[0].spans, (0, next_boundary(rows[0], 0), "cursor")))
    return pictures


def thumb(view: Viewport, spots: list[RowSpot]) -> range:
    """The rows of the scroll indicator: none if all is in sight. It goes by characters, not rows."""
    first, last, size = spots[0], spots[-1], len(view.document.tape)
    at_top = view.starts_at_top(first)
    end = last.line.start + last.row.start + len(last.row.text) if last.line.card is None else last.line.end
    at_end = last.line.card is None and end == size
    if at_top and at_end:
        return range(0)
    start = first.line.start + first.row.start
    length = max(1, min(view.height - 1, round(view.height * (end - start) / max(1, size))))
    room = view.height - length
    top = 0 if at_top else room if at_end else round(room * start / max(1, size - (end - start)))
    return range(top, top + length)
