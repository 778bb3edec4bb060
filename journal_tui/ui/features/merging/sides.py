"""A conflict's sides as rows, with what differs marked and, where room is short, little else."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, groupby

from journal_tui.journal.merging.conflicts import BOTH, Conflict
from journal_tui.prose.diff import difference
from journal_tui.prose.matching import UNSPACED
from journal_tui.prose.phrases import capital
from journal_tui.ui.drawing.rows import Styled, StyledRow, at_most, wrapped, wrapped_row

MOST_SIDES = 9

_PIECE = re.compile(rf"{UNSPACED}|(?:(?!{UNSPACED})\S)+|\s")
_CONTEXTS = (40, 20, 12, 6, 2)
"""Pieces that are kept on each side of a difference. A word and a space are one each."""
_MOST_PIECES = 8000
_DIFFERS = "warning bold underline"
_GAP: Styled = ("…", "quiet")


class Sides:
    def __init__(self, conflict: Conflict) -> None:
        self._about, self._choices = conflict.about, conflict.choices[:MOST_SIDES]
        texts = [choice.text.replace("\t", " ") for choice in self._choices if choice.writer != BOTH]
        self._sides = [_Side(text, texts) for text in texts]

    def verbs(self) -> list[str]:
        """For each choice's key: whose it is or, if that tells nothing, how it reads."""
        writers = [choice.writer for choice in self._choices]
        verbs = [
            side.first_difference() if writers.count(writer) > 1 else ""
            for writer, side in zip(writers, self._sides, strict=False)
        ]
        verbs += [""] * (len(writers) - len(verbs))
        return [
            verb or ("all" if who == BOTH else who[:12]) for verb, who in zip(verbs, writers, strict=True)
        ]

    def whole(self, width: int) -> list[StyledRow]:
        return self._rows([side.rows(width - 3) for side in self._sides], width)

    def within(self, height: int, width: int) -> list[StyledRow]:
        room = height - len(self._rows([], width))
        for context in (None, *_CONTEXTS):
            bodies = [side.rows(width - 3, context) for side in self._sides]
            if sum(map(len, bodies)) <= room:
                return self._rows(bodies, width)
        share = next((n for n in range(room, 0, -1) if sum(min(n, len(b)) for b in bodies) <= room), 1)
        return self._rows([at_most(body, share, width - 3) for body in bodies], width)

    def _rows(self, bodies: list[list[StyledRow]], width: int) -> list[StyledRow]:
        rows = wrapped(f"{capital(self._about)}:", width, "quiet")
        for at, choice in enumerate(self._choices):
            rows += [[], [(f"{at + 1}  ", "key"), (choice.writer, "bold")]]
            rows += [[("   ", ""), *row] for body in bodies[at : at + 1] for row in body]
        return rows


class _Side:
    def __init__(self, text: str, every: list[str]) -> None:
        self._pieces: list[str] = _PIECE.findall(text)
        starts = list(accumulate(map(len, self._pieces), initial=0))
        self._own: set[int] = set()
        """The pieces that some other side lacks."""
        self._changes: list[range] = []
        """Those, and the places where another has more."""
        for start, end, _ in (splice for other in every for splice in difference(text, other)):
            self._changes.append(range(bisect_right(starts, start) - 1, bisect_left(starts, end)))
            self._own.update(self._changes[-1])

    def first_difference(self) -> str:
        words = [self._pieces[at] for at in sorted(self._own) if self._pieces[at].strip()]
        return f"“{words[0][:12]}”" if words else ""

    def rows(self, width: int, context: int | None = None) -> list[StyledRow]:
        lines = groupby(self._shown(context)[:_MOST_PIECES], key=lambda span: span[0] == "\n")
        return [row for is_break, line in lines if not is_break for row in wrapped_row(list(line), width)]

    def _shown(self, context: int | None) -> list[Styled]:
        spans = [(p, _DIFFERS if at in self._own and p.strip() else "") for at, p in enumerate(self._pieces)]
        if context is None:
            return spans
        near = {at for each in self._changes for at in range(each.start - context, each.stop + context)}
        shown: list[Styled] = []
        for is_near, places in groupby(range(len(spans)), key=near.__contains__):
            run = [spans[at] for at in places]
            shown += run if is_near or len(run) <= _CONTEXTS[-1] * 2 else _elided(run)
        return shown


def _elided(run: list[Styled]) -> list[Styled]:
    before, after = ([edge] if edge[0].isspace() else [] for edge in (run[0], run[-1]))
    return [*before, _GAP, *after]
