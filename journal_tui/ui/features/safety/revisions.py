"""A chapter's earlier revisions: what has changed since each, and getting any of it back."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

from journal_tui.journal.safety.comparing import Comparison, Difference, Stretch, revisions_of
from journal_tui.journal.safety.revising import Revision
from journal_tui.prose.phrases import counted
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.dates import when
from journal_tui.ui.drawing.rows import Styled, StyledRow, rule, spread, wrapped_row
from journal_tui.ui.features.safety.keeping import row_in_use
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_MARKS = {"same": ("", "", ""), "then": ("[-", "-]", "warning bold"), "now": ("{+", "+}", "good")}
_LEGEND: StyledRow = [("[-only then-]", "warning bold"), ("  ", ""), ("{+only now+}", "good")]
_PREVIEWED = 6
_CONTEXT = 40
_PREVIEWED_PIECE = 1500


async def show_revisions(desk: Desk, row: Chapter | None = None) -> None:
    """By default, of the chapter or page that has the keyboard."""
    row = row or row_in_use(desk)
    campaign, chapter = desk.campaign, row.id

    @cache
    def compared(revision: Revision) -> Comparison:
        return Comparison(campaign, chapter, revision.id)

    listed = revisions_of(campaign, chapter)
    picker = Picker(
        f"Revisions of “{row.title}”",
        [
            ListItem(
                each,
                " · ".join(filter(None, (when(each.made), each.writer, each.reason))),
                counted(each.words, "word"),
            )
            for each in listed
        ],
        search=None,
        numbered=False,
        enter="compare",
        preview=lambda revision, width: _preview(compared(revision).differences, width),
        preview_rows=10,
        empty=f"None yet. One is kept at each pause, before a deletion, and by {desk.key_for('save')}.",
        width=110,
    )
    while (picked := await desk.show(picker)) and picked.value:
        if not compared(picked.value).differences:
            desk.say("That revision is the same as the text now.")
        elif await _compare(desk, chapter, picked.value):
            return


async def _compare(desk: Desk, chapter: int, revision: Revision) -> bool:
    """Says whether anything was restored."""
    restored = index = 0
    while (comparison := Comparison(desk.campaign, chapter, revision.id)).differences:
        view = _Differences(f"{when(revision.made)} and now", comparison.differences, index)
        if (chosen := await desk.show(view)) is None:
            break
        comparison.restore(chosen)
        desk.reload()
        restored, index = restored + len(chosen), view.index
        desk.say(f"Restored {counted(restored, 'change')}. {desk.key_for('undo_play')} undoes the last.")
        if chosen == comparison.differences:
            break
    return restored > 0


class _Differences(Dialog[list[Difference]]):
    """One at a time, so that it is plain what Enter would bring back."""

    def __init__(self, title: str, differences: list[Difference], index: int) -> None:
        super().__init__(title, width=90)
        self.index = min(index, len(differences) - 1)
        self.cancel_hint = "back"
        self._differences = differences
        self._rows = cache(lambda index, width: _woven(differences[index].pieces(), width))
        self._top, self._page = 0, 1

    def height(self, width: int) -> int:
        return 3 + max(10, len(self._rows(self.index, width)))

    def draw(self, width: int, height: int) -> list[StyledRow]:
        rows, self._page = self._rows(self.index, width), max(1, height - 3)
        self._top = max(0, min(self._top, len(rows) - self._page))
        below = len(rows) - self._top - self._page
        head = spread([(f"Change {self.index + 1} of {len(self._differences)}", "bold")], _LEGEND, width)
        more: list[StyledRow] = [[(f"↓ {counted(below, 'more line')}", "quiet")]] if below > 0 else []
        return [head, rule(width), *rows[self._top : self._top + self._page], *more]

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("enter", "restore this"),
            ("ctrl+a", "restore all"),
            ("←→", "other changes"),
            ("↑↓", "scroll"),
        ]

    def key(self, key: str, character: str | None) -> bool:
        scrolls = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        steps = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
        if key in scrolls:
            self._top += scrolls[key]
        elif key in steps:
            self.index, self._top = (self.index + steps[key]) % len(self._differences), 0
        elif key in ("enter", "ctrl+a"):
            self.close(self._differences if key == "ctrl+a" else [self._differences[self.index]])
        else:
            return False
        return True


def _preview(differences: Sequence[Difference], width: int) -> list[StyledRow]:
    if not differences:
        return [[("The same as the text now.", "quiet")]]
    rows: list[StyledRow] = [spread([(counted(len(differences), "change"), "bold")], _LEGEND, width)]
    for difference in differences[:_PREVIEWED]:
        rows += [*_woven(map(_shortened, islice(difference.pieces(), 60)), width), []]
    return rows


def _shortened(piece: Stretch) -> Stretch:
    text, side = piece
    if side == "same" and len(text) > 3 * _CONTEXT:
        return f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}", side
    return text[:_PREVIEWED_PIECE], side


def _woven(pieces: Iterable[Stretch], width: int) -> list[StyledRow]:
    paragraphs: list[list[Styled]] = [[]]
    for text, side in pieces:
        before, after, look = _MARKS[side]
        for index, part in enumerate(f"{before}{text}{after}".replace("\t", " ").split("\n") if text else ()):
            paragraphs += [[], []] if index else []
            paragraphs[-1].append((part, look))
    return [row for spans in paragraphs for row in wrapped_row(spans, width) or [[]]]
